"""What a command does at a terminal besides printing: reading stdin, asking, starting a program.

Every run imports these modules, so each one imports anything slow inside its functions.
"""
