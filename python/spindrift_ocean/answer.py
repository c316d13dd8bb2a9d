"""What the browser will send back."""

import asyncio
import sys
from collections.abc import Generator
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from .errors import OceanError

T = TypeVar("T")
# An earlier ipykernel hears the browser only between cells.
_LEAST_KERNEL = (7, 4)


class Answer(Generic[T]):
    """Await it, or call `result()` in a later cell. A kernel does not hear the browser while a cell blocks."""

    def __init__(self, future: "Future[T]") -> None:
        self._future = future

    def __await__(self) -> Generator[Any, None, T]:
        kernel = getattr(sys.modules.get("ipykernel"), "version_info", _LEAST_KERNEL)
        if kernel[:2] < _LEAST_KERNEL and not self.done():
            raise OceanError(
                "`await` needs ipykernel 7.4 or later. Upgrade it, or store this answer and call its `result()` in a "
                "later cell."
            )
        return asyncio.wrap_future(self._future).__await__()

    def done(self) -> bool:
        return self._future.done()

    def result(self) -> T:
        if not self.done():
            raise OceanError("The browser has not answered yet. Show the widget, and `await` this or ask again later.")
        return self._future.result()
