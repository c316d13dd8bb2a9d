"""Puts a scene's local files into the scene, since the reader's browser cannot reach this machine's disk."""

import base64
import json
import os
import re
import warnings
from collections.abc import Iterator, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

from .errors import OceanError, read_bytes

# The line by which each text format names other files. A map's options come before its name.
_REFERENCES = {
    ".obj": rb"^[ \t]*mtllib[ \t]+(.*\S)",
    ".mtl": rb"^[ \t]*map_(?:Kd|d)[ \t]+(?:-\w+(?:[ \t]+(?:[-+.\d]+|on|off)(?=[ \t]))+[ \t]+)*(.*\S)",
    ".ply": rb"^comment[ \t]+TextureFile[ \t]+(.*\S)",
}


def _gltf_references(path: Path, text: bytes) -> list[str]:
    try:
        gltf = json.loads(text)
    except ValueError as error:
        raise OceanError(f"{path.name} is damaged: {error}.") from error
    addresses = (part.get("uri", "data:") for part in gltf.get("buffers", []) + gltf.get("images", []))
    return [unquote(address) for address in addresses if not address.startswith("data:")]


def _references(path: Path, data: bytes) -> list[str]:
    suffix = path.suffix.lower()
    if suffix in (".gltf", ".glb"):
        is_binary = data.startswith(b"glTF")
        return _gltf_references(path, data[20 : 20 + int.from_bytes(data[12:16], "little")] if is_binary else data)
    if suffix not in _REFERENCES:
        return []
    lines = re.findall(_REFERENCES[suffix], data.removeprefix(b"\xef\xbb\xbf"), re.MULTILINE | re.IGNORECASE)
    return [os.fsdecode(line).strip('"') for line in lines]


def _neighbours(path: Path, data: bytes, root: Path) -> Iterator[tuple[Path, bytes]]:
    """The buffers, materials and textures that a mesh names, and those that they name."""
    for reference in dict.fromkeys(_references(path, data)):
        # It may be a path on its author's machine, of which only the last part means anything here.
        written = PureWindowsPath(reference)
        places = (path.parent.joinpath(*written.parts), path.parent / written.name)
        found = next((place for place in places if place.is_file() and _is_within(place, root)), None)
        if found is None:
            warnings.warn(f"{path.name} asks for {reference}, which is missing.", stacklevel=2)
            continue
        content = read_bytes(found)
        yield found, content
        if (path.suffix.lower(), found.suffix.lower()) == (".obj", ".mtl"):
            yield from _neighbours(found, content, root)


def _is_within(path: Path, root: Path) -> bool:
    return path.resolve().is_relative_to(root.resolve())


def _local_path(asset: Any, folder: Path, root: Path) -> Path | None:
    address = asset.get("url") if isinstance(asset, Mapping) else None
    if isinstance(address, os.PathLike):
        return folder / address
    if not isinstance(address, str) or re.match(r"\s*(https?:|//)", address, re.IGNORECASE):
        return None
    path = folder / unquote(address)
    # A scene may be a stranger's, and must not put just any file of this machine into a page.
    if not _is_within(path, root):
        raise OceanError(f'The asset "{address}" lies outside {root}. Move it there, or give its `url` as a Path.')
    return path


def held_assets(assets: Mapping[str, Any], folder: Path, root: Path) -> tuple[dict[str, Any], list[Path]]:
    """The assets with data in place of local addresses, and the files that were read."""
    held, read = dict(assets), []
    for name, asset in assets.items():
        path = _local_path(asset, folder, root)
        if path is None:
            continue
        data = read_bytes(path)
        beside = _neighbours(path, data, root if _is_within(path, root) else path.parent)
        files = {f"{name}/{other.name}": (other, content) for other, content in beside}
        files = {name: (path, data)} | {key: file for key, file in files.items() if key not in assets}
        for key, (source, content) in files.items():
            held[key] = {"data": base64.b64encode(content).decode()}
            read.append(source)
        # A heightmap's may tell a tile's place or a raw file's shape.
        held[name]["path"] = re.findall(r"(?:\d+/\d+/)?[^/]*$", path.as_posix())[0]
    return held, read
