"""The engine's files, which the wheel carries."""

import gzip
from functools import cache
from pathlib import Path
from typing import Literal

DIST = Path(__file__).with_name("dist")
MODULE = "spindrift-ocean.js"
SCRIPT = "standalone.js"
# Where a site has them.
FOLDER = "spindrift"

Quality = Literal["auto", "low", "medium", "high", "ultra"]

_ONLY_CARRIED = {SCRIPT, "widget.js", "page.js", "page.template"}


@cache
def _packed(name: str) -> bytes:
    return gzip.compress((DIST / name).read_bytes(), mtime=0)


def packed_files(*names: str, with_importer: bool) -> dict[str, bytes]:
    """The engine's wasm and the named files, gzipped. Only a scene with assets needs the importer."""
    readers = {path.name for path in DIST.glob("spindrift-*.wasm")} - {"spindrift-sea.wasm"}
    importer = ["spindrift-import.js", *sorted(readers)]
    return {name: _packed(name) for name in (*names, "spindrift.wasm", *(importer if with_importer else []))}


def site_files() -> dict[str, Path]:
    """What a site serves, by its path within the engine's folder. The playground is among it."""
    paths = (path for path in sorted(DIST.rglob("*")) if path.is_file() and path.name not in _ONLY_CARRIED)
    return {path.relative_to(DIST).as_posix(): path for path in paths}
