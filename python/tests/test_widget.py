"""Python's half of the widget. tests/notebook has it with the browser's."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from spindrift_ocean import Ocean, OceanError


def edits_of(sea):
    return [tuple(edit[1:]) for edit in sea.get_state()["_edits"]]


def hear(sea, buffers=(), **message):
    sea._handle_custom_msg(message, list(buffers))


def test_a_drag_is_one_edit_and_a_refusal_brings_back_the_one_before():
    sea = Ocean()
    for haze in (0.1, 0.2, 99):
        sea.set("/sky/haze", haze)
    assert edits_of(sea) == [("/sky/haze", "99")]
    hear(sea, kind="refused", serial=3, message="Too hazy.")
    assert (edits_of(sea), sea.error) == ([("/sky/haze", "0.2")], "Too hazy.")


def test_additions_removals_and_edits_round_a_record_all_stay():
    sea = Ocean()
    edits = [("/objects/-", {}), ("/objects/-", {}), ("/objects/0", None), ("/objects/0", None), ("/time", 1)]
    for edit in edits:
        sea.set(*edit)
    sea.record(1, (0, 0))
    sea.set("/time", 2)
    assert [pointer for pointer, _ in edits_of(sea)] == [pointer for pointer, _ in edits] + ["/time"]


def test_a_record_has_a_column_for_each_gauge():
    sea = Ocean()
    record = sea.record(1, rate=2)
    with pytest.raises(OceanError, match="not answered yet"):
        record.result()
    buffers = np.array([1, 2, 3, 4], "<f4").tobytes(), np.array([5, 5.5], "<f8").tobytes()
    hear(sea, buffers, kind="record", serial=1, names=["a", "b"], points=[[0, 0], [1, 0]])
    assert (record.result()["b"].tolist(), record.result().times.tolist()) == ([2, 4], [5, 5.5])
    assert sea.get_state()["_questions"] == []


def test_no_record_waits_for_a_sea_that_failed():
    sea = Ocean()
    record = sea.record(1)
    hear(sea, kind="failed", message="There is no WebGPU.")
    with pytest.raises(OceanError, match="no WebGPU"):
        record.result()


def test_only_a_scene_with_assets_carries_the_importer(folder):
    folder({"boat.obj": "mtllib boat.mtl", "boat.mtl": ""})
    sea = Ocean()
    assert sorted(sea.get_state()["_files"]) == ["spindrift.wasm", "standalone.js"]
    sea.set("/assets/boat/url", "boat.obj")
    assert "spindrift-import.wasm" in sea.get_state()["_files"]
    assert [pointer for pointer, _ in edits_of(sea)] == ["/assets/boat~1boat.mtl", "/assets/boat"]


def test_text_stays_text_in_a_saved_page():
    page = Ocean({"title": "</title><b>'$body"}).save_html("sea.html").read_text("utf-8")
    assert "<title>&#60;/title>&#60;b>&#39;$body</title>" in page
    assert "<b>" not in page[: page.index("<script")]


def test_a_tile_that_an_edit_brings_keeps_its_place(folder):
    folder({"tiles/11/385/803.png": "tile"})
    sea = Ocean()
    sea.set("/assets/land/url", "tiles/11/385/803.png")
    assert edits_of(sea) == [("/assets/land", '{"data":"dGlsZQ==","path":"11/385/803.png"}')]


def test_a_kernel_that_would_wait_for_ever_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", SimpleNamespace(version_info=(6, 29, 5)))
    with pytest.raises(OceanError, match=r"result\(\)"):
        Ocean().get_scene().__await__()
