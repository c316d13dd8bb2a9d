"""A scene, from whatever names it, as one text that needs no other file of this machine."""

import base64
import json
import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import pyjson5

from .assets import held_assets
from .engine import DIST
from .errors import OceanError, read_bytes

SceneSource = Mapping[str, Any] | str | os.PathLike[str]

_LINK = re.compile(r"(?:^|#s=)(1\.([\w-]+))\.([0-9a-f]{8})\b")
_MAX_LINK_BYTES = 8 * 2**20


@dataclass(frozen=True)
class OpenScene:
    text: str
    title: str
    has_assets: bool
    files: tuple[Path, ...]
    """Those that were read for it."""


def preset_names() -> list[str]:
    return sorted(path.stem for path in (DIST / "scenes").glob("*.json"))


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise OceanError(f"A scene cannot hold a {type(value).__name__}.")


def to_json(value: object) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    except OceanError:
        raise
    except ValueError as error:
        raise OceanError(f"A scene holds only plain data and finite numbers: {error}.") from error


def _parse(text: str | bytes, name: str) -> Any:
    try:
        # The engine allows comments and trailing commas, and files in UTF-16.
        return pyjson5.decode(text if isinstance(text, str) else text.decode(json.detect_encoding(text)))
    except (pyjson5.Json5Exception, UnicodeDecodeError) as error:
        raise OceanError(f"{name} is not JSON: {getattr(error, 'message', error)}.") from error


def _unpack_link(text: str) -> bytes:
    """As docs/links.md has it."""
    link = _LINK.search(re.sub(r"\s", "", unquote(text)))
    if not link or zlib.crc32(link[1].encode()) != int(link[3], 16):
        raise OceanError("The link was cut short or changed, or is from a newer release.")
    packed, inflater = base64.urlsafe_b64decode(link[2] + "=="), zlib.decompressobj(-15)
    unpacked = inflater.decompress(packed, _MAX_LINK_BYTES + 16 * len(packed))
    if not inflater.eof:
        raise OceanError("The link unpacks to more than a link may hold.")
    return unpacked


def _find(source: SceneSource, folder: Path) -> tuple[Any, Path | None]:
    """The scene, and its file if it has one."""
    if isinstance(source, Mapping):
        return source, None
    if isinstance(source, str):
        if source in preset_names():
            return _parse((DIST / "scenes" / f"{source}.json").read_bytes(), source), None
        if re.match(r"\s*(\{|//|/\*)", source):
            return _parse(source, "The scene"), None
        if re.search(r"#s=|^\d+\.[\w-]{16,}", source):
            return _parse(_unpack_link(source), "The link"), None
    path = folder / source
    if not path.suffix and not path.exists():
        raise OceanError(f'There is no preset or file "{source}". The presets are {", ".join(preset_names())}.')
    return _parse(read_bytes(path), path.name), path


def open_scene(source: SceneSource, folder: Path, root: Path) -> OpenScene:
    """Relative names start from `folder`. Assets must lie within `root`, or beside a scene file that is outside it."""
    found, file = _find(source, folder)
    if not isinstance(found, Mapping):
        raise OceanError(f"A scene is a JSON object, and this is a {type(found).__name__}.")
    scene, files = dict(found), [file] if file else []
    if isinstance(scene.get("assets"), Mapping):
        start = file.parent if file else folder
        within = root if start.resolve().is_relative_to(root.resolve()) else start
        scene["assets"], read = held_assets(scene["assets"], start, within)
        files += read
    return OpenScene(to_json(scene), str(scene.get("title") or "An animated ocean"), "assets" in scene, tuple(files))
