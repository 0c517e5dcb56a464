# move is called on each turn, and returns "up", "right", "down" or "left". Both
# snakes move at once. state["board"]["cells"] is the map, as rows with "#" for a
# wall. state["board"]["snakes"][state["seat"]] is you, head first.
# print writes to your log. Variables outside move last for the whole game.

import random

STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


def move(state):
    cells, snakes = state["board"]["cells"], state["board"]["snakes"]

    def is_free(cell):
        is_wall = cells[cell["row"]][cell["col"]] == "#"
        return not is_wall and cell not in snakes[0] + snakes[1]

    def score(way):
        # Go where there are most ways on.
        # Can you count all the space that each move leaves you?
        cell = step(snakes[state["seat"]][0], way)
        if not is_free(cell):
            return -1
        return sum(is_free(step(cell, then)) for then in STEPS) + random.random()

    best = max(state["legal_moves"], key=score)
    print("going", best)
    return best


def step(cell, way):
    down, across = STEPS[way]
    return {"row": cell["row"] + down, "col": cell["col"] + across}
