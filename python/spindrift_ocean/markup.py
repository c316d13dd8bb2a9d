"""The element's tag, and a page of one file around it."""

import base64
import mimetypes
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template

from .engine import DIST, SCRIPT
from .errors import OceanError, read_bytes

Attributes = Mapping[str, str | bool | None]


def _escaped(text: str) -> str:
    """Enough for text, and for a value between single quotes, where JSON takes the least room."""
    return re.sub(r"[&'<]", lambda sign: f"&#{ord(sign[0])};", text)


def element(attributes: Attributes) -> str:
    """`True` is an attribute with no value, and what is false or empty is left out."""
    written = (name if value is True else f"{name}='{_escaped(value)}'" for name, value in attributes.items() if value)
    return f"<spindrift-ocean {' '.join(written)}></spindrift-ocean>"


def data_url(picture: Path) -> str:
    kind = "image/webp" if picture.suffix.lower() == ".webp" else mimetypes.guess_type(picture)[0]
    if not kind or not kind.startswith("image/"):
        raise OceanError(f"A poster is a picture, such as a .jpg, and {picture.name} is none.")
    return f"data:{kind};base64,{base64.b64encode(read_bytes(picture)).decode()}"


def page(title: str, attributes: Attributes, files: Mapping[str, bytes]) -> str:
    """As `web/standalone/page.ts` writes it. `files` are gzipped."""
    carried = (
        f'<script type="application/gzip" data-spindrift-file="{name}">{base64.b64encode(packed).decode()}</script>'
        for name, packed in files.items()
    )
    script = f'<script type="module">{(DIST / SCRIPT).read_text("utf-8")}</script>'
    body = "\n  ".join([element({"no-open": True, **attributes}), *carried, script])
    return Template((DIST / "page.template").read_text("utf-8")).substitute(title=_escaped(title), body=body)
