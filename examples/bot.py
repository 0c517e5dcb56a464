"""A bot for every Boardwire game. Change `move` to make it your own.

boardwire arena tictactoe examples/bot.py easy
boardwire arena tictactoe "json:python3 examples/bot.py" easy
boardwire bot snake --exec "python3 examples/bot.py"

The same `move` can play from your own program, with the Python package (docs/sdk-python.md):
boardwire.play("localhost:8080", move, "gomoku")
"""

import json
import sys
from typing import Any

State = dict[str, Any]
Cell = dict[str, int]

STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
LINES = [(0, 1), (1, 0), (1, 1), (1, -1)]


def move(state: State) -> Any:
    """Returns one of state["legal_moves"]."""
    if "snakes" in state["board"]:
        return max(state["legal_moves"], key=lambda way: is_free(state, way))
    return max(state["legal_moves"], key=lambda cell: worth(state, cell))


def is_free(state: State, way: str) -> bool:
    snakes = state["board"]["snakes"]
    head = snakes[state["seat"]][0]
    row, col = head["row"] + STEPS[way][0], head["col"] + STEPS[way][1]
    is_wall = state["board"]["cells"][row][col] == "#"
    return not is_wall and {"row": row, "col": col} not in snakes[0] + snakes[1]


def worth(state: State, cell: Cell) -> float:
    """Favours making a long run, then blocking one, then the centre."""
    rows = state["board"]["cells"]
    mine, theirs = "xo" if state["seat"] == 0 else "ox"
    centre = len(rows) // 2
    distance = abs(cell["row"] - centre) + abs(cell["col"] - centre)
    run = max(longest_run(rows, cell, mine) + 0.5, longest_run(rows, cell, theirs))
    return run - distance / 100


def longest_run(rows: list[str], cell: Cell, mark: str) -> int:
    def count(down: int, across: int) -> int:
        row, col, stones = cell["row"] + down, cell["col"] + across, 0
        while 0 <= row < len(rows) and 0 <= col < len(rows) and rows[row][col] == mark:
            row, col, stones = row + down, col + across, stones + 1
        return stones

    return max(count(down, across) + count(-down, -across) for down, across in LINES)


if __name__ == "__main__":
    # The sandbox calls `move` itself. Outside it, standard output is for moves only:
    # print anything else to sys.stderr.
    for line in sys.stdin:
        state = json.loads(line)
        print(json.dumps({"turn": state["turn"], "move": move(state)}), flush=True)
