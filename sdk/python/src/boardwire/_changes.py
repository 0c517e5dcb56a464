import asyncio
from collections.abc import Callable
from typing import TypeVar

from ._errors import BoardwireError

T = TypeVar("T")


class Changes:
    """Lets tasks wait for a condition on something that changes, until it can change no more."""

    def __init__(self) -> None:
        self._changed = asyncio.Event()
        self._end: BoardwireError | None = None

    def notify(self) -> None:
        self._changed.set()
        self._changed.clear()

    def end(self, error: BoardwireError) -> None:
        self._end = error
        self.notify()

    async def until(self, test: Callable[[], T | None]) -> T:
        while not (found := test()):
            if self._end:
                raise self._end
            await self._changed.wait()
        return found
