# move is called on each of your turns, and returns one of state["legal_moves"],
# such as {"action": "3"}, or just its text. state["view"] is what your seat may
# know of the game. You are seat state["seat"], which is 0 or 1.
# print writes to your log. Variables outside move last for the whole game.

import random


def move(state: dict) -> dict:
    actions = [legal["action"] for legal in state["legal_moves"]]
    # The log shows what this game's view and moves look like.
    print("view:", str(state["view"])[:500])
    print("actions:", actions[:20])

    # Can you do better than chance? Look in the view for a move that wins, or that
    # stops the other seat from winning.
    return {"action": random.choice(actions)}
