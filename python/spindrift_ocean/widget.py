"""The notebook's widget. Its other half is `web/standalone/widget.ts`."""

import itertools
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple, get_args

import anywidget
import numpy as np
import traitlets
from numpy.typing import ArrayLike

from . import markup
from .answer import Answer
from .assets import held_assets
from .engine import DIST, SCRIPT, Quality, packed_files
from .errors import OceanError
from .record import Record
from .scenes import SceneSource, open_scene, to_json

_MAX_READINGS = 2_000_000


class _Edit(NamedTuple):
    serial: int
    pointer: str
    json: str | None

    def is_overwritten_by(self, later: "_Edit") -> bool:
        return self.pointer == later.pointer and "/-" not in self.pointer and None not in (self.json, later.json)


class _Question(NamedTuple):
    asked: dict[str, Any]
    answer: "Future[Any]"
    read: Callable[[dict[str, Any], list[bytes]], Any]


class Ocean(anywidget.AnyWidget):
    """A sea in a notebook.

    `scene` is a dict, a preset's name, a file, JSON text or a link. The other arguments are the element's attributes.
    """

    _esm = (DIST / "widget.js").read_text("utf-8")

    paused = traitlets.Bool(False).tag(sync=True)
    quality = traitlets.Enum(get_args(Quality), "auto").tag(sync=True)
    error = traitlets.Unicode(None, allow_none=True, help="Why the browser refused the scene, or the last edit it did.")

    _files: Any = traitlets.Dict().tag(sync=True)
    _attributes: Any = traitlets.Dict().tag(sync=True)
    _opening = traitlets.Unicode().tag(sync=True)
    _edits: Any = traitlets.List().tag(sync=True)
    _questions: Any = traitlets.List().tag(sync=True)

    def __init__(
        self,
        scene: SceneSource = "open-sea",
        *,
        expose: str | Sequence[str] = (),
        labels: str | Sequence[str] = (),
        gauge: str = "",
        alt: str = "",
        controls: bool = True,
        reset: bool = False,
        paused: bool = False,
        quality: Quality = "auto",
    ) -> None:
        lists = {"expose": expose, "labels": labels}
        texts = {name: value if isinstance(value, str) else ",".join(value) for name, value in lists.items()}
        self._settings: markup.Attributes = {**texts, "gauge": gauge, "alt": alt, "controls": controls, "reset": reset}
        attributes = {name: "" if value is True else value for name, value in self._settings.items() if value}
        self._serials = itertools.count(1)
        self._history: list[_Edit] = []
        self._waiting: dict[int, _Question] = {}
        self._poster: str | None = None
        super().__init__(paused=paused, quality=quality, _attributes=attributes)
        self.on_msg(self._hear)
        self.set_scene(scene)

    def __repr__(self) -> str:
        return f"Ocean({self._scene.title!r})"

    def set_scene(self, scene: SceneSource) -> None:
        """Starts over with another scene."""
        self._scene = open_scene(scene, Path.cwd(), Path.cwd())
        self._history, self._poster, self.error = [], None, None
        self._refuse_all("The scene was replaced.")
        with self.hold_sync():
            self._has_assets = self._scene.has_assets
            self._files = packed_files(SCRIPT, with_importer=self._has_assets)
            # White space tells a scene that is opened again from the one that is there.
            self._opening = self._scene.text + (" " if self._opening == self._scene.text else "")
            self._publish()

    def set(self, pointer: str, value: object) -> None:
        """Edits the running scene by JSON Pointer. `None` removes the field.

        The browser checks the edit. If it refuses, the scene stays as it was, and the cause shows under the picture
        and in `error`.
        """
        if not pointer.startswith("/"):
            raise OceanError(f'"{pointer}" is not a JSON Pointer, which looks like /sky/haze.')
        edits = [(place, None if part is None else to_json(part)) for place, part in _with_files(pointer, value)]
        self._history += [_Edit(next(self._serials), *edit) for edit in edits]
        self._poster = None
        with self.hold_sync():
            if pointer.startswith("/assets"):
                self._has_assets = True
                self._files = packed_files(SCRIPT, with_importer=True)
            self._publish()

    def get_scene(self) -> Answer[dict[str, Any]]:
        """The scene with its edits, those of its sliders too. The widget must be on screen to answer."""
        return self._ask({}, lambda message, _: message["scene"])

    def record(self, seconds: float, points: ArrayLike | None = None, *, rate: float = 4) -> Answer[Record]:
        """The water's height from now on, `rate` times a second, at each `(x, z)` or else at the scene's gauges.

        This runs as fast as the GPU can, and leaves the sea at the record's end. The widget must be on screen.
        """
        places = None if points is None else np.atleast_2d(np.asarray(points, dtype=np.float64))
        if places is not None and (places.shape[1:] != (2,) or not places.size or not np.isfinite(places).all()):
            raise OceanError("Expected points as pairs of finite x and z, like [(0, 0), (10, 0)].")
        if not 0 < rate <= 60:
            raise OceanError(f"A record has more than 0 and at most 60 samples a second, and not {rate}.")
        if not 1 <= seconds * rate * (1 if places is None else len(places)) <= _MAX_READINGS:
            raise OceanError(f"A record holds from 1 to {_MAX_READINGS:,} readings. Change its seconds or its rate.")

        def read(message: dict[str, Any], buffers: list[bytes]) -> Record:
            heights = np.frombuffer(buffers[0], "<f4").reshape(-1, len(message["names"])).copy()
            times = np.frombuffer(buffers[1], "<f8").copy()
            return Record(message["names"], np.array(message["points"], dtype=np.float64), times, heights)

        request = {
            "seconds": float(seconds),
            "rate": float(rate),
            "points": None if places is None else places.tolist(),
        }
        return self._ask({"record": request}, read)

    def save_html(self, path: str | os.PathLike[str], *, poster: str | os.PathLike[str] | None = None) -> Path:
        """Writes one file that shows the edited scene, from disk and with no network.

        Without a `poster`, it has the picture that the widget last sent, if the scene has not changed since.
        """
        attributes: markup.Attributes = {
            **self._settings,
            "alt": self._settings["alt"] or self._scene.title,
            "paused": self.paused,
            "quality": self.quality,
            "poster": self._poster if poster is None else markup.data_url(Path(poster)),
            "scene": self._scene.text,
            "data-edits": to_json(self._edits) if self._edits else None,
        }
        file = Path(path)
        files = packed_files(with_importer=self._has_assets)
        file.write_text(markup.page(self._scene.title, attributes, files), "utf-8")
        return file

    def _ask(self, asked: dict[str, Any], read: Callable[[dict[str, Any], list[bytes]], Any]) -> Answer[Any]:
        serial = next(self._serials)
        question = self._waiting[serial] = _Question({"serial": serial, **asked}, Future(), read)
        question.answer.set_running_or_notify_cancel()
        self._publish()
        return Answer(question.answer)

    def _publish(self) -> None:
        """Requests are state and not messages, so that a view that opens later catches up."""
        waiting = list(self._waiting)

        def is_needless(edit: _Edit, later: _Edit) -> bool:
            return edit.is_overwritten_by(later) and not any(edit.serial < asked < later.serial for asked in waiting)

        kept = [edit for edit, later in itertools.pairwise(self._history) if not is_needless(edit, later)]
        with self.hold_sync():
            self._edits = kept + self._history[-1:]
            self._questions = [question.asked for question in list(self._waiting.values())]

    def _refuse_all(self, cause: str) -> None:
        while self._waiting:
            self._waiting.popitem()[1].answer.set_exception(OceanError(cause))

    def _hear(self, _: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        kind, serial = message["kind"], message.get("serial", 0)
        question = self._waiting.pop(serial, None)
        if kind == "poster":
            self._poster = message["poster"]
        elif kind == "failed":
            self.error = message["message"]
            self._refuse_all(message["message"])
        elif kind == "refused" and question:
            question.answer.set_exception(OceanError(message["message"]))
        elif kind == "refused":
            self.error = message["message"]
            self._history = [edit for edit in self._history if edit.serial != serial]
        elif question:
            question.answer.set_result(question.read(message, buffers))
        self._publish()


def _with_files(pointer: str, value: object) -> list[tuple[str, object]]:
    """An edit that names a local file becomes those that hold it, and the files that it refers to."""
    match pointer.split("/")[1:]:
        case ["assets"] if isinstance(value, Mapping):
            return [(pointer, held_assets(value, Path.cwd(), Path.cwd())[0])]
        case ["assets", name, "url"] if value is not None:
            return _with_files(f"/assets/{name}", {"url": value})
        case ["assets", _]:
            held, _ = held_assets({"": value}, Path.cwd(), Path.cwd())
            # The mesh comes last, when what it refers to is there.
            return [(pointer + key.replace("~", "~0").replace("/", "~1"), held[key]) for key in reversed(held)]
    return [(pointer, value)]
