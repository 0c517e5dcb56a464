# move is called on each of your turns, and returns one of state["legal_moves"],
# such as {"row": 7, "col": 7}. state["board"]["cells"] is the board, as rows like
# "..xo...". You are x if state["seat"] is 0, and otherwise o.
# print writes to your log. Variables outside move last for the whole game.

import random

LINES = [(0, 1), (1, 0), (1, 1), (1, -1)]


def move(state):
    cells = state["board"]["cells"]
    mine, theirs = "xo" if state["seat"] == 0 else "ox"
    marks = {(r, c): mark for r, row in enumerate(cells) for c, mark in enumerate(row)}
    centre = len(cells) // 2

    def score(cell):
        # Extend our longest run or block theirs, near the centre.
        # Can you tell open runs from blocked ones?
        attack = longest_run(marks, cell, mine) + 0.5
        defence = longest_run(marks, cell, theirs)
        distance = abs(cell["row"] - centre) + abs(cell["col"] - centre)
        return max(attack, defence) - distance / 100 + random.random() / 50

    best = max(state["legal_moves"], key=score)
    print("playing", best)
    return best


def longest_run(marks, cell, mark):
    """The most stones of this mark that the cell would join in one line."""
    longest = 0
    for down, across in LINES:
        stones = 0
        for way in (1, -1):
            row, col = cell["row"] + way * down, cell["col"] + way * across
            while marks.get((row, col)) == mark:
                row, col, stones = row + way * down, col + way * across, stones + 1
        longest = max(longest, stones)
    return longest
