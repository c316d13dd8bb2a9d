"""The `spindrift-ocean` plugin. It serves the engine, and loads it on the pages that have the tag."""

import html
import posixpath
import re
from urllib.parse import unquote, urlsplit

from markdown import Extension, Markdown
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from .engine import FOLDER, MODULE, site_files

_TAG = re.compile(r"""<spindrift-ocean\b(?:"[^"]*"|'[^']*'|[^'">])*>""")
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")

_log = get_plugin_logger(__name__)


class _BlockTag(Extension):
    """Keeps Markdown's hands off the tag."""

    def extendMarkdown(self, md: Markdown) -> None:
        md.block_level_elements.append("spindrift-ocean")


def _from_built_page(attribute: re.Match[str], page: Page, files: Files) -> str:
    """An address starts from the Markdown file, as a link's does."""
    name, address = attribute[1], html.unescape(attribute[2].strip("\"'"))
    if name not in ("src", "poster") or urlsplit(address).scheme or address.startswith("/"):
        return attribute[0]
    path = posixpath.normpath(posixpath.join(posixpath.dirname(page.file.src_uri), unquote(address)))
    file = files.get_file_from_path(path)
    if file is None:
        _log.warning(f"{page.file.src_uri} has an ocean whose {name} is {address}, and there is no {path}.")
        return attribute[0]
    return f'{name}="{file.url_relative_to(page.file)}"'


class _Options(Config):  # type: ignore[no-untyped-call]
    """There are none."""


class OceanPlugin(BasePlugin[_Options]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        config.markdown_extensions.append(_BlockTag())  # type: ignore[arg-type]

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for name, path in site_files().items():
            if f"{FOLDER}/{name}" not in files.src_uris:
                files.append(File.generated(config, f"{FOLDER}/{name}", abs_src_path=str(path)))

    def on_page_content(self, content: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        def rewritten(tag: re.Match[str]) -> str:
            return _ATTRIBUTE.sub(lambda attribute: _from_built_page(attribute, page, files), tag[0])

        content, count = _TAG.subn(rewritten, content)
        address = get_relative_url(f"{FOLDER}/{MODULE}", page.url)
        return f'{content}<script type="module" src="{address}"></script>' if count else content
