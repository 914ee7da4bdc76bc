"""Text files as people save them load the same as clean ones, whatever their format."""

import json
import os
import re
import unicodedata
from pathlib import Path

import pytest

import spritecore as sc
from fuzz.seeds import ART, MAK
from spritecore import hud, verge
from tests.verge.builders import map_bytes, vsp_bytes

SCRIPT = "% Pièce d'or\nLoop\nSetIcon ( 1 ~ImageIcon:coin )\nRestart\n"
INDEX = """<?xml version="1.0" encoding="UTF-8"?>
<!-- Pièce d'or -->
<HudScripts>
<Item><Script name="Coin" offset="5BE4C"/></Item>
</HudScripts>
"""
ASSETS = """<?xml version="1.0" encoding="UTF-8"?>
<ImageAssets>
<Image name="héros" fmt="CI-4"/>
</ImageAssets>
"""
FRAMES = {"épée": {"frame": {"x": 1, "y": 2, "w": 3, "h": 4}}}
SHEET = json.dumps({"frames": FRAMES, "meta": {"image": "héros.png"}}, indent=0, ensure_ascii=False)


def read_assets(path):
    library = hud.load(path.parent)
    return library.assets, library.image("héros")


FORMATS = {
    "a.mak": ("// Pièce d'or\n" + MAK.replace("Art", "Héros"), verge.load_mak),
    "a.hs": (SCRIPT, hud.load_script),
    "HudScripts.xml": (INDEX, lambda path: hud.load(path.parent).addresses),
    "ImageAssets.xml": (ASSETS, read_assets),
    "a.json": (SHEET, sc.sheets.load),
}
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "tabs": lambda text: re.sub("(?m)^| ", "\t", text).encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
}


@pytest.fixture
def folder(tmp_path):
    place = tmp_path / "Mes jeux [été]"
    (place / "assets").mkdir(parents=True)
    for parent in (place, place / "assets"):
        ART.save(parent / "héros.png")
    return place


@pytest.fixture
def read(folder):
    def write_and_read(name, data=None):
        text, reader = FORMATS[name]
        (folder / name).write_bytes(text.encode() if data is None else data)
        return reader(folder / name)

    return write_and_read


@pytest.mark.parametrize("way", SAVED)
@pytest.mark.parametrize("name", FORMATS)
def test_however_it_is_saved(read, name, way):
    assert read(name, SAVED[way](FORMATS[name][0])) == read(name)


@pytest.mark.parametrize("name", ["a.mak", "a.hs", "HudScripts.xml"])
def test_a_windows_code_page(read, name):
    assert read(name, FORMATS[name][0].encode("cp1252")) == read(name)


@pytest.mark.parametrize("name", ["ImageAssets.xml", "a.json"])
def test_a_name_in_an_unknown_code_page_is_not_guessed(read, name):
    with pytest.raises(sc.FormatError, match=f"(?i){name}.*utf-8"):
        read(name, FORMATS[name][0].encode("cp1252"))


def test_xml_may_declare_its_code_page(read):
    declared = ASSETS.replace("UTF-8", "windows-1252").encode("cp1252")
    assert read("ImageAssets.xml", declared) == read("ImageAssets.xml")


def test_other_letter_case(read):
    assert read("a.mak", FORMATS["a.mak"][0].upper().encode()).frames == read("a.mak").frames
    assert read("a.hs", SCRIPT.upper().replace("COIN", "coin").encode()) == read("a.hs")
    shouted = re.sub(r"\b(Item|Script|name|offset)\b", lambda word: word[0].upper(), INDEX)
    assert read("HudScripts.xml", shouted.encode()) == read("HudScripts.xml")


@pytest.mark.parametrize("name", ["a.mak", "ImageAssets.xml", "a.json"])
def test_an_image_whose_name_went_through_another_system(read, folder, name):
    expected = read(name)
    for path in list(folder.rglob("*.png")):
        path.rename(path.with_name(unicodedata.normalize("NFD", path.name.upper())))
    assert read(name) == expected


@pytest.mark.parametrize("odd", ["x" * 5000, "../" * 5000 + "x", "a/" * 5000, "."])
@pytest.mark.parametrize("name", ["a.mak", "ImageAssets.xml", "a.json"])
def test_a_name_that_no_file_can_have_is_a_missing_file(folder, name, odd):
    text, reader = FORMATS[name]
    (folder / name).write_text(re.sub("(?i)héros(.png)?", odd, text), "utf-8")
    with pytest.raises((sc.FormatError, FileNotFoundError), match=r"beside|is listed"):
        hud.load(folder).image(odd) if name.endswith("xml") else reader(folder / name)


@pytest.mark.parametrize("declaration", ['<!ENTITY a "b">', '<!ATTLIST Image a CDATA "b">'])
def test_xml_cannot_multiply_itself(read, declaration):
    text = ASSETS.replace("<ImageAssets>", f"<!DOCTYPE ImageAssets [{declaration}]><ImageAssets>")
    with pytest.raises(sc.FormatError, match=f"line 2: {declaration.split()[0]}"):
        read("ImageAssets.xml", text.encode())


@pytest.fixture
def listed(monkeypatch):
    """Each folder that is listed, as often as it is."""
    folders, listdir = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: folders.append(Path(path)) or listdir(path))
    return folders


def test_a_mod_lists_each_folder_once(folder, listed):
    names = [f"Icon{number}" for number in range(5)]
    entries = "".join(f'<Image name="{name}" fmt="CI-4"/>' for name in names)
    (folder / "ImageAssets.xml").write_text(f"<ImageAssets>{entries}</ImageAssets>")
    for name in names:
        ART.save(folder / f"assets/{name.lower()}.png")
    library = hud.load(folder)
    assert {library.image(name).size for name in names} == {ART.size}
    assert listed.count(folder / "assets") == 1


def test_a_map_lists_its_folder_once_for_all_entities(folder, listed):
    head, entity = map_bytes()[:-1058], map_bytes()[-1054:-4]
    entities = [entity.replace(b"A.chr", b"%d.chr" % number) for number in range(5)]
    (folder / "a.map").write_bytes(b"".join([head, b"\5\0\0\0", *entities, bytes(4)]))
    (folder / "t.vsp").write_bytes(vsp_bytes())
    with pytest.warns(UserWarning, match="4.chr not found"):
        verge.load_map(folder / "a.map")
    assert listed == [folder]
