import pickle

import numpy as np
import pytest

import spritecore as sc
from spritecore import hud

INDEX = """<?xml version="1.0" encoding="UTF-8"?>
<HudElements>
  <Item><Script name="Coin" offset="5BE4C"/><Script name="Lost" offset=""/></Item>
  <Global><Script name="Pick"/></Global>
  <Battle><Script name="Broken"/></Battle>
  <Menu/>
</HudElements>"""
ASSETS = """<ImageAssets><!-- A comment -->
  <Image name="ui/coin" fmt="CI-4" palcount="2"/>
  <Image name="ui/three" fmt="ci-4" palcount="3"/>
  <Image name="ui/glow" fmt="IA-8" flip="true" palcount="" offset="E2E00" w="1" h="2"/>
  <Image name="ui/flat" fmt="CI-4"/>
  <Image name="ui/lost" fmt="RGBA-16"/>
  <Image name="../outside" fmt="RGBA-32"/>
</ImageAssets>"""
COIN = "SetTileSize ( .IconSize:8x8 )\nSetIcon ( 1 ~ImageIcon:ui/coin{} )\nEnd"


@pytest.fixture
def mod(tmp_path):
    scripts, assets = tmp_path / "image/hudscripts", tmp_path / "image/assets/ui"
    scripts.mkdir(parents=True)
    assets.mkdir(parents=True)
    (tmp_path / "image/HudElements.xml").write_text(INDEX)
    (tmp_path / "image/ImageAssets.xml").write_text(ASSETS)
    (scripts / "Coin.hs").write_text(COIN.format(""))
    (scripts / "Coin_disabled.hs").write_text(COIN.format("_alt"))
    (scripts / "pick.HS").write_text("RandomBranch ( 80080A4C )")
    (scripts / "Broken.hs").write_text("\nEnf")
    for name, index, colour in [
        ("coin", 1, (248, 128, 9)),
        ("coin_alt1", 0, (0, 0, 255)),
        ("three", 1, (0, 0, 0)),
        ("Three_alt2", 0, (0, 255, 0)),
    ]:
        image = sc.Image.from_indexed(np.full((8, 8), index), [(0, 0, 0, 0), (*colour, 255)])
        image.save(assets / f"{name}.png")
    sc.Image.from_array([[(30, 33, 36, 255)], [(255, 255, 255, 135)]]).save(assets / "glow.png")
    for path in (assets / "flat.png", tmp_path / "image/outside.png"):
        sc.Image.from_array(np.zeros((2, 2, 3), int)).save(path)
    return tmp_path


def colour(library, script):
    return hud.preview(script, library, 1)[0].to_array()[0, 0].tolist()


@pytest.mark.parametrize("index", ["HudElements.xml", "HudScripts.xml", "hudscripts.XML"])
def test_a_mod_previews_with_the_colours_it_would_be_built_with(mod, index):
    (mod / "image/HudElements.xml").rename(mod / "image" / index)
    library = pickle.loads(pickle.dumps(hud.load(mod)))
    groups = {"Global": ("Pick",), "Battle": ("Broken",), "Menu": (), "Item": ("Coin", "Lost")}
    assert library.groups == groups
    assert library.script_names == ("Pick", "Broken", "Coin", "Lost", "Coin_disabled")
    assert colour(library, "Coin") == colour(library, "Pick") == [255, 132, 8, 255]
    assert colour(library, library.disabled("Coin")) == [0, 0, 255, 255]
    assert library.disabled("Pick") == library.script("Pick")


def test_assets(mod):
    library = hud.load(mod / "image")
    assert library.assets["ui/glow"] == ("ui/glow", "ia8", 1, True, 0xE2E00, None, (1, 2))
    assert library.image("ui/glow").to_array().tolist() == [[[255] * 3 + [119]], [[17] * 3 + [255]]]
    assert library.image("ui/three_alt2").to_array()[0, 0].tolist() == [0, 255, 0, 255]


@pytest.mark.parametrize(
    ("kind", "name", "error", "message"),
    [
        ("script", "Lost", FileNotFoundError, "no hudscripts/Lost.hs"),
        ("script", "Coim", KeyError, "did you mean Coin"),
        ("script", "Broken", hud.ScriptError, r"Broken\.hs, line 2, column 1"),
        ("image", "ui/lost", FileNotFoundError, "no assets/ui/lost.png"),
        ("image", "ui/three_alt1", FileNotFoundError, "three_alt1.png"),
        ("image", "ui/three_alt", KeyError, "did you mean ui/three_alt"),
        ("image", "ui/flat", sc.FormatError, r"flat\.png: a ci4 asset must be an indexed PNG"),
        ("image", "../outside", FileNotFoundError, "outside.png"),
    ],
)
def test_faults_show_on_use(mod, kind, name, error, message):
    library = hud.load(mod)
    with pytest.raises(error, match=message):
        getattr(library, kind)(name)


def test_code_comes_before_files_and_groups_can_be_left_out(mod):
    library = hud.load(mod, groups=["item"])
    library.add_image("ui/coin", np.full((8, 8, 3), 7))
    assert colour(library, "Coin") == [7, 7, 7, 255]
    with pytest.raises(KeyError, match="Global, a group that is not loaded"):
        library.script("Pick")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("HudElements.xml", "<Menu/>", "<Menu>", "line 7"),
        ("HudElements.xml", "<Menu/>", "<Shop/>", "<Shop> is not one of the groups"),
        ("HudElements.xml", 'name="Lost"', "", "Script 2: it has no name"),
        ("HudElements.xml", "5BE4C", "0x5", r"Script 1 \(Coin\): offset must be a hex number"),
        ("ImageAssets.xml", "IA-8", "IA-9", r"Image 3 \(ui/glow\): format must be one of"),
        ("ImageAssets.xml", 'palcount="3"', 'palcount="0"', "palcount must be from 1"),
        ("ImageAssets.xml", '"true"', '"up"', "flip must be true or false"),
    ],
)
def test_bad_lists(mod, file, old, new, message):
    path = mod / "image" / file
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(sc.FormatError, match=f"{file}.*{message}"):
        hud.load(mod)


def test_a_folder_that_is_no_mod(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"HudScripts\.xml"):
        hud.load(tmp_path)


def test_real_mods_load_and_their_scripts_run(data):
    total, canvas = 0, sc.Canvas(128, 128)
    for folder in sorted(path for path in (data / "hud").iterdir() if path.is_dir()):
        library = hud.load(folder)
        assert len(library.assets) > 1100
        if any(library.groups.values()):
            assert library.addresses["CoinSparkleE"] == 0x80080EAC
        screen = hud.Hud(library)
        for path in sorted(folder.glob("image/hudscripts/*.hs")):
            script = library.script(path.stem)
            images = {name: (64 * n, n) for n, name in enumerate(script.images)}
            assert hud.disassemble(hud.assemble(script, images=images), images=images) == script
            for number, name in enumerate(script.images):
                library.add_image(name, np.full((8, 8, 3), number))
            screen.spawn(script, 64, 64)
        seen = set()
        for tick in range(1000):
            seen.update(screen.drawing_order().tolist())
            if sc.backend() == "native" or tick % 500 == 0:
                screen.draw(canvas)
            screen.tick()
        assert seen == set(screen.ids.tolist())
        total += len(screen)
    assert total == 72
    assert canvas.to_array()[64, 64, 3] == 255
