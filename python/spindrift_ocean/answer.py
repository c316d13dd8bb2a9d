"""What the browser will send back."""

import asyncio
from collections.abc import Generator
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from .errors import OceanError

T = TypeVar("T")


class Answer(Generic[T]):
    """Await it, or call `result()` in a later cell. A kernel does not hear the browser while a cell blocks."""

    def __init__(self, future: "Future[T]") -> None:
        self._future = future

    def __await__(self) -> Generator[Any, None, T]:
        return asyncio.wrap_future(self._future).__await__()

    def done(self) -> bool:
        return self._future.done()

    def result(self) -> T:
        if not self.done():
            raise OceanError("The browser has not answered yet. Show the widget, and `await` this or ask again later.")
        return self._future.result()
