"""The `ocean` directive. Add "spindrift_ocean.sphinx" to `extensions`."""

import hashlib
import shutil
from importlib.metadata import version
from pathlib import Path
from typing import Any, ClassVar, get_args

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata, OptionSpec

from . import markup
from .engine import FOLDER, MODULE, Quality, site_files
from .errors import OceanError
from .scenes import open_scene

_FLAGS = ("controls", "paused", "reset", "no-open")
_TEXTS = ("expose", "labels", "gauge", "alt")


class OceanNode(nodes.General, nodes.Element):
    """Its one child is what stands for it on paper: the poster, or the description."""


class OceanDirective(SphinxDirective):
    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec: ClassVar[OptionSpec] = {
        **dict.fromkeys(_FLAGS, directives.flag),
        **dict.fromkeys(_TEXTS, directives.unchanged_required),
        "poster": directives.path,
        "quality": lambda text: directives.choice(text, get_args(Quality)),
    }

    def run(self) -> list[nodes.Node]:
        if bool(self.arguments) == bool(self.content):
            raise self.error("Give either a preset, a scene file or a link as the argument, or JSON as the content.")
        root, page = Path(self.env.srcdir), Path(self.env.doc2path(self.env.docname))
        source = self.arguments[0] if self.arguments else "\n".join(self.content)
        # As with images, a path that starts with a slash is from the top of the sources.
        is_from_root = bool(self.arguments) and source.startswith("/")
        try:
            scene = open_scene(source[is_from_root:], root if is_from_root else page.parent, root)
        except OceanError as error:
            raise self.error(str(error)) from error
        for file in scene.files:
            self.env.note_dependency(str(file))
        settings = {name: value is None or " ".join(value.split()) for name, value in self.options.items()}
        alt = settings.setdefault("alt", scene.title)
        poster = settings.pop("poster", None)
        stand_in = nodes.image(uri=poster, alt=alt) if poster else nodes.paragraph(text=str(alt))
        return [OceanNode("", stand_in, scene=scene.text, settings=settings)]


def _write(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    has_scripts = app.builder.format == "html" and not getattr(app.builder, "embedded", False)
    for node in list(doctree.findall(OceanNode)):
        if not has_scripts:
            node.replace_self(node.children)
            continue
        # A file of its own is fetched only when the reader comes near.
        name = f"_static/{FOLDER}/scenes/{hashlib.sha256(node['scene'].encode()).hexdigest()[:16]}.json"
        file = Path(app.outdir, name)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(node["scene"], "utf-8")
        tag = markup.element({**node["settings"], "src": relative_uri(app.builder.get_target_uri(docname), name)})
        start, end = tag[: tag.rindex("<")], tag[tag.rindex("<") :]
        poster = [child for child in node.children if isinstance(child, nodes.image)]
        raw = [nodes.raw("", text, format="html") for text in (start, end)]
        node.replace_self(nodes.container("", raw[0], *poster, raw[1], classes=["spindrift-ocean"]))


def _add_script(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object) -> None:
    if "<spindrift-ocean" in context.get("body", ""):
        # `add_js_file` would put a checksum in the address, and the module's own parts import it without one.
        address = context["pathto"](f"_static/{FOLDER}/{MODULE}", True)
        context["body"] += f'<script type="module" src="{address}"></script>'


def _copy_engine(app: Sphinx, failure: Exception | None) -> None:
    if failure or app.builder.format != "html":
        return
    for name, file in site_files().items():
        target = Path(app.outdir, "_static", FOLDER, name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_directive("ocean", OceanDirective)
    app.connect("doctree-resolved", _write)
    app.connect("html-page-context", _add_script)
    app.connect("build-finished", _copy_engine)
    return {"version": version("spindrift-ocean"), "parallel_read_safe": True, "parallel_write_safe": True}
