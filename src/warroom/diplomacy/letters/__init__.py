"""Reading orders as people type them, and the letters that they come in.

A letter goes through four stages, with plain data between them. `letter` runs the last three, and
`order_list` reads a program's list of orders.

    envelope/   makes a Message for each mail or post
    sections/   makes a Passage for each line
    grammar/    makes a Statement for each order
    meaning/    makes a WrittenOrder for each unit
"""
