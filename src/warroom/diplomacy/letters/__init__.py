"""Reading orders as people type them, and the letters that they come in.

A letter goes through four stages, with plain data between them. `letter` runs the last three.

    Stage      Module       Makes                          With the help of
    Envelope   `envelope`   a Message for each mail        the modules for mail, chat and markup
    Sections   `sections`   a Passage for each line        `wrapping`, `labels`, `headings`
    Grammar    `grammar`    a Statement for each order     `tokens`, `words`, `order_finder`
    Meaning    `passages`   a WrittenOrder for each unit   `meaning`, `timing`, `requests`

What is not followed gets its diagnostic from `flaws` (a statement), `unfollowed` (a passage),
`reminders` (a quote, press or another phase) or `unread` (a long line or an attachment).

To accept a new word, add it to `vocabulary`. To accept a new word order, add it to `forms`.
"""
