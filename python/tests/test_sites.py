"""What the directive and the plugin write. tests/notebook opens their recipes in a browser."""

import json
import re
import subprocess
import sys
from pathlib import Path

SCENE = '{"title": "Swell"}'
SPHINX = {
    "conf.py": 'extensions = ["spindrift_ocean.sphinx"]',
    "index.rst": "Top\n===\n\n.. toctree::\n\n   deep/sea\n",
}
MKDOCS = {"mkdocs.yml": "site_name: Waves\nplugins: [spindrift-ocean]", "docs/index.md": "`<spindrift-ocean>`"}


def run(command):
    return subprocess.run([sys.executable, "-m", *command.split()], capture_output=True, text=True)


def addresses_in(page):
    """The scene and the poster of a page's first ocean."""
    text = Path(page).read_text("utf-8")
    names = re.findall(r"""(?:src|poster)=["']([^"']+)""", text[text.index("<spindrift-ocean ") :])
    return [Path(page).parent / name for name in names[:2]]


def test_sphinx_finds_files_from_the_page_and_has_text_for_paper(folder):
    directive = "Sea\n===\n\n.. ocean:: swell.json\n   :poster: swell.png\n\n.. ocean::\n\n   " + SCENE
    folder({**SPHINX, "deep/sea.rst": directive, "deep/swell.json": SCENE, "deep/swell.png": "picture"})
    for builder in ("html", "text"):
        built = run(f"sphinx -W -b {builder} . _build/{builder}")
        assert built.returncode == 0, built.stderr
    scene, poster = addresses_in("_build/html/deep/sea.html")
    assert (json.loads(scene.read_text()), poster.read_text()) == (json.loads(SCENE), "picture")
    assert 'src="../_static/spindrift/spindrift-ocean.js"' in Path("_build/html/deep/sea.html").read_text("utf-8")
    assert "spindrift" not in Path("_build/html/index.html").read_text("utf-8")
    assert "\nSwell\n" in Path("_build/text/deep/sea.txt").read_text()


def test_sphinx_names_the_line_of_a_missing_scene(folder):
    folder({**SPHINX, "deep/sea.rst": "Sea\n===\n\n.. ocean:: lost.json\n"})
    assert re.search(r"sea.rst:4: ERROR: Could not read .*lost.json", run("sphinx --no-color . _build").stderr)


def test_mkdocs_finds_files_from_the_page(folder):
    tag = """<spindrift-ocean alt="a > *b* src='c'" src="swell.json"\n  poster='../swell.png'></spindrift-ocean>"""
    folder({**MKDOCS, "docs/deep/sea.md": tag, "docs/deep/swell.json": SCENE})
    assert "there is no swell.png" in run("mkdocs build --strict").stderr
    folder({"docs/swell.png": "picture"})
    assert run("mkdocs build --strict").returncode == 0
    page = Path("site/deep/sea/index.html").read_text("utf-8")
    assert """alt="a > *b* src='c'" src="../swell.json"\n  poster="../../swell.png">""" in page
    assert 'src="../../spindrift/spindrift-ocean.js"' in page
    assert "spindrift-ocean.js" not in Path("site/index.html").read_text("utf-8")
