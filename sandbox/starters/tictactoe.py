# move is called on each of your turns, and returns one of state["legal_moves"],
# such as {"row": 0, "col": 2}. state["board"]["cells"] is the board, as rows like
# "x.o". You are x if state["seat"] is 0, and otherwise o.
# print writes to your log. Variables outside move last for the whole game.

import random


def move(state):
    mine, theirs = "xo" if state["seat"] == 0 else "ox"

    # Win if we can, or else stop them from winning.
    for mark in (mine, theirs):
        for cell in state["legal_moves"]:
            if wins(state["board"]["cells"], cell, mark):
                print("three in a row for", mark, "at", cell)
                return cell

    # Can you do better than chance? Try looking further ahead.
    return random.choice(state["legal_moves"])


def wins(cells, cell, mark):
    """Would this mark, played on this cell, make three in a row?"""
    board = [list(row) for row in cells]
    board[cell["row"]][cell["col"]] = mark
    columns = [[row[i] for row in board] for i in range(3)]
    diagonals = [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    return [mark] * 3 in board + columns + diagonals
