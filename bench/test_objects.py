"""Calls that no other package has. Each has a budget, in microseconds, of about twice its time."""

from functools import cache

import pytest

import spritecore as sc
from bench.values import data_folder, race_code
from spritecore import director, doom, hcge, hud, verge

# The statement, what must then be true, and the budget.
CALLS = {
    "Palette of 256": ("made = sc.Palette(colours)", "made == image.palette", 4),
    "Frame with boxes": (
        "made = sc.Frame(image, (1, 2), boxes={'hurt': [(0, 0, 3, 3), (1, 1, 2, 2)]})",
        "made.boxes['hurt'][1] == (1, 1, 2, 2)",
        6,
    ),
    "Animation of 8 frames": ("made = sc.Animation(frames[:8], 4)", "made.length == 32", 10),
    "Director: write loc": ("sprite.loc = 3, 4", "sprite.loc == (3, 4)", 0.5),
    "Director: write member": ("sprite.member = member", "sprite.width == image.width", 3),
    "Director: read rect": ("rect = sprite.rect", "rect.height == image.height", 0.6),
    "VERGE: read an entity's frame": ("shown = entity.frame", "shown == darin.idle['down']", 0.5),
    "VERGE: load a CHR": ("made = verge.load_chr(chr_path)", "made.size == darin.size", 400),
    "HCGE: switch sprites": ("player.switch(1)", "player.frame.image == frames[1].image", 4),
    "HCGE: open 20 sprites": (
        "made = hcge.SpriteFile.open(sprite_path)",
        "made.sets[0][19].image == frames[19].image",
        8000,
    ),
    "HUD: load a mod's index": ("made = hud.load(mod)", "'EasyFlee' in made.script_names", 20_000),
    "HUD: spawn and remove": ("screen.spawn('EasyFlee', 5, 5).remove()", "not len(screen)", 25),
}


@cache
def names_for(freedoom, folder):
    frames, data = doom.load(freedoom / "freedoom1.wad")["TROO"].frames, data_folder()
    image, game = frames[0].image, hcge.Game()
    sprites = hcge.SpriteSet("all", [hcge.Sprite.centred(frame.image) for frame in frames[:20]])
    file = hcge.SpriteFile.open(folder / "imp.sprites", create=True)
    file.add(sprites)
    file.remove(file.sets[0].name)
    file.save()
    sprite = director.Stage(640, 480).sprite(1)
    sprite.member = director.Member(image)
    darin = verge.load_chr(chr_path := data / "verge" / "verge3" / "darin.chr")
    mod = data / "hud" / "magicbird9803+pm64mod1"
    return {"sc": sc, "hcge": hcge, "hud": hud, "verge": verge} | {
        "frames": frames,
        "image": image,
        "colours": image.palette.to_array(),
        "sprite": sprite,
        "member": sprite.member,
        "darin": darin,
        "chr_path": chr_path,
        "entity": verge.load_map(data / "verge" / "sully" / "testmap.map").spawn(darin, 32, 32),
        "player": hcge.Player(game, game.load(hcge.CharacterDef("imp", sprites))),
        "sprite_path": folder / "imp.sprites",
        "mod": mod,
        "screen": hud.Hud(hud.load(mod)),
    }


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("call", CALLS)
def test_call(race, freedoom, tmp_path_factory, call):
    statement, check, microseconds = CALLS[call]
    names = dict(names_for(freedoom, tmp_path_factory.getbasetemp()))
    exec(f"{statement}\nassert {check}", names)  # noqa: S102
    race_code(race, call, names, statement, {}, None, budget=microseconds * 1e-6)
