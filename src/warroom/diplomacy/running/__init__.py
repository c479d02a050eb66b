"""Running a game from its game file. `formats/game_file.py` reads the file.

playing        plays one phase or several from the players' letters
phase_letters  decides which orders in the letters count for a phase
roster         keeps each message to its sender's power
repeats        recognises a letter that was played before
publishing     makes the report, the map and the picture
document       adds to the history, or takes back its last entry
head           draws the map above the history again, and keeps the lines around it
"""
