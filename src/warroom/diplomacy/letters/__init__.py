"""Reading orders as people type them, and the letters that they come in.

A letter goes through these modules, from the whole text down to a single word:

    letter         reads a letter line by line, and decides whose orders it holds
    mail_layout    blanks out an old mail below a reply, and joins lines that were wrapped
    pasted         knows the layout of orders that were pasted from Backstabbr
    headings       finds the power or the season that a heading or a label names
    order_finder   splits a line into its orders
    prose          tells an order from an ordinary sentence
    meaning        decides what one order means in the position
    words          parses one order into keywords and names, without a position
    names          matches a word to the provinces and powers of the board
    plain_text     reduces text to lower-case ASCII
"""
