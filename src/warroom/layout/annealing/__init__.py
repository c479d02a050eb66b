"""The inner loop of simulated annealing: moving boxes about a grid until their lines fit.

A move shifts one box by a few cells and redraws its lines. It is kept if the picture becomes
cheaper, or only a little more expensive, and is otherwise undone. The cost of a picture is the
length of its lines, plus a penalty for each clash: boxes and lines may overlap on the way to a
solution, but they pay for it.

`moves` makes the moves, and `lines` finds the cheapest line for an edge. They use `clashes` and
`costs`, and all of them work on the arrays in `workspace`.

Plain Python is far too slow for this, so Numba compiles the functions. A seed gives the same
picture only as long as the floating-point operations stay in the same order.
"""
