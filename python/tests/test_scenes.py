import base64
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

from spindrift_ocean import OceanError, bed, preset_names, spectrum
from spindrift_ocean.scenes import open_scene

SCENE = {"title": "Nazaré", "water": [{"level": 1.5}]}
TEXT = json.dumps(SCENE, ensure_ascii=False)


def opened(source):
    return json.loads(open_scene(source, Path.cwd(), Path.cwd()).text)


def held(scene):
    return {name: base64.b64decode(asset["data"]).decode() for name, asset in scene["assets"].items()}


def link_to(text):
    packer = zlib.compressobj(9, wbits=-15)
    content = "1." + base64.urlsafe_b64encode(packer.compress(text.encode()) + packer.flush()).decode().rstrip("=")
    return f"{content}.{zlib.crc32(content.encode()):08x}"


def test_a_scene_is_a_dict_text_a_file_a_link_or_a_preset(folder):
    folder({"sea.json": TEXT})
    for source in (SCENE, TEXT, "sea.json", Path("sea.json"), link_to(TEXT), f"https://example.org/#s={link_to(TEXT)}"):
        assert opened(source) == SCENE
    assert opened({"time": np.float32(2), "wind": np.arange(2)}) == {"time": 2, "wind": [0, 1]}
    assert "storm" in preset_names()
    assert opened("storm")["title"] == "Storm"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_reads_as_people_save_it(folder, encoding):
    folder({"sea.json": f"// Mine\r\n{TEXT[:-1]},\r\n}}\r\n".encode(encoding)})
    assert opened("sea.json") == SCENE


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("strom", "The presets are .*storm"),
        ("none.json", "Could not read .*none.json"),
        ('{"water": [', "is not JSON"),
        (link_to(TEXT)[:-3], "cut short"),
        (link_to(" " * 2**24 + TEXT), "unpacks to more"),
        (link_to("[1, 2, 3, 4, 5, 6, 7, 8]"), "this is a list"),
        ({"time": float("nan")}, "finite"),
        ({"time": {1}}, "cannot hold a set"),
        ({"assets": {"boat": {"url": "boat.glb"}}}, "Could not read .*boat.glb"),
    ],
    ids=range(9),
)
def test_bad_input_is_refused_with_its_cause(source, cause):
    with pytest.raises(OceanError, match=cause):
        opened(source)


def test_a_mesh_brings_the_files_that_it_names(folder):
    files = {
        "boat.obj": "mtllib my paint.mtl\r\n",
        "my paint.mtl": "map_Kd -s 2 2 1 C:\\Art\\wood.png\nmap_d lost.png\n",
        "wood.png": "wood",
        "buoy.gltf": json.dumps({"buffers": [{"uri": "parts/a%20b.bin"}], "images": [{"uri": "data:,"}, {}]}),
        "parts/a b.bin": "numbers",
    }
    folder({f"models/{name}": text for name, text in files.items()})
    assets = {"boat": {"url": "../models/boat.obj"}, "buoy": {"url": "../models/buoy.gltf"}}
    folder({"seas/sea.json": json.dumps({"assets": assets})})
    with pytest.warns(UserWarning, match="lost.png"):
        scene = opened("seas/sea.json")
    names = ["boat", "boat/my paint.mtl", "boat/wood.png", "buoy", "buoy/a b.bin"]
    assert held(scene) == dict(zip(names, files.values(), strict=True))


def test_a_tile_keeps_its_place_and_an_address_stays_one(folder):
    folder({"tiles/11/385/803.png": "tile"})
    scene = opened({"terrain": {"asset": "land"}, "assets": {"land": {"url": "tiles/11/385/803.png"}}})
    assert (scene["assets"]["land"]["path"], held(scene)) == ("11/385/803.png", {"land": "tile"})
    remote = {"terrain": {"asset": "land"}, "assets": {"land": {"url": "https://example.org/land.tif"}}}
    assert opened(remote) == remote


def test_only_a_path_reaches_outside_the_folder(folder):
    folder({"../private.stl": "private"})
    with pytest.raises(OceanError, match="lies outside"):
        opened({"assets": {"a": {"url": "../private.stl"}}})
    assert held(opened({"assets": {"a": {"url": Path("../private.stl")}}})) == {"a": "private"}


def test_a_spectrum_is_sorted_and_loses_its_mean():
    expected = {"frequencies": [0.1, 0.2], "densities": [3, 1], "directions": [90, 90]}
    assert spectrum(np.array([0.2, 0, 0.1]), [1, 9, 3], directions=90) == expected
    with pytest.raises(OceanError, match="2 frequencies, and 1 densities"):
        spectrum([0.1, 0.2], [1])


def test_a_bed_is_centred_and_runs_row_by_row():
    grid = {"type": "grid", "origin": [-4, -2], "cell": 4, "columns": 3, "heights": [0, 1, 2, 3, 4, 5]}
    assert bed(np.asfortranarray(np.arange(6).reshape(2, 3)), cell=4) == grid
    with pytest.raises(OceanError, match=r"missing or infinite value at \[1, 0\]"):
        bed(np.ma.masked_equal([[0, 1], [-9999, 3]], -9999), cell=1)
