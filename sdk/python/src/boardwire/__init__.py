"""A client for the Boardwire game server that reconnects, resumes and resends by itself.

`play` runs a `move(state)` function as a bot. `connect` gives an asyncio client for everything else.
"""

from ._bot import BotState, play
from ._client import Client, connect
from ._errors import BoardwireError
from ._room import Room
from ._state import RoomState, count_down

__all__ = ["BoardwireError", "BotState", "Client", "Room", "RoomState", "connect", "count_down", "play"]
