"""The manual's "Sprites" page, rule by rule."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spritecore as sc
from spritecore import hcge
from spritecore.hcge import ATTACK, HURT, MAIN_BOUNDS

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def load(game, kind, *sprites, scope="game"):
    return game.load(kind("def", hcge.SpriteSet("set", sprites)), scope)


def player(game, *sprites, x=0, y=0, **properties):
    """A player that shows all these sprites at once."""
    result = hcge.Player(game, load(game, hcge.CharacterDef, *sprites), x, y, **properties)
    for index in range(len(sprites)):
        result.play(index)
    return result


def picture(game, camera=(-64, -64)):
    canvas = sc.Canvas(128, 128)
    game.draw(canvas, camera)
    return canvas.to_array()


def colour_at(game, x, y):
    return tuple(picture(game)[y + 64, x + 64, :3])


def drawn_box(game, shift=-64):
    box = sc.Mask.from_array(picture(game)[..., 3]).bounds()
    return box and box.moved(shift, shift)


class TestSetsAndDefs:
    def test_sprites_show_players_objects_and_status_objects(self, game, sprite):
        player(game, sprite(colour=RED))
        hcge.GameObject(game, load(game, hcge.ObjectDef, sprite(colour=GREEN))[0], 10).play(0)
        hcge.StatusObject(game, load(game, hcge.StatusScript, sprite(colour=BLUE))[0]).play(0)
        assert [colour_at(game, *at) for at in [(0, 0), (10, 0), (-64, -64)]] == [RED, GREEN, BLUE]

    def test_a_set_gives_the_order_that_animations_refer_to(self, game, sprite):
        sprites = hcge.SpriteSet("crab", [sprite(1), sprite(2), sprite(3)])
        sprites.set_animation("go", [2, 0], [1, 2])
        crab = hcge.GameObject(game, game.load(hcge.ObjectDef("foes", sprites))["crab"])
        crab.play("go")
        widths = []
        for _ in range(4):
            widths.append(crab.primary_sprite.image.width)
            game.advance()
        assert widths == [3, 1, 1, 3]

    @pytest.mark.parametrize("kind", [hcge.CharacterDef, hcge.ObjectDef])
    def test_loading_a_missing_file_gives_one_blank_frame_to_save(self, tmp_path, kind):
        path = tmp_path / "new.sprites"
        with pytest.raises(FileNotFoundError):
            kind("new", path)
        definition = kind("new", path, create=True)
        assert [[each.mask.count() for each in sprites] for sprites in definition.sets] == [[0]]
        assert not path.exists()
        definition.edit().save()
        assert kind("new", str(path)).sets == definition.sets

    @pytest.mark.parametrize("count", [0, 2])
    def test_a_character_has_exactly_one_set(self, count):
        with pytest.raises(ValueError, match=f"exactly one set, got {count}"):
            hcge.CharacterDef("hero", [hcge.SpriteSet(str(i)) for i in range(count)])

    def test_object_sets_take_their_scope_from_where_they_are_loaded(self, game):
        for scope in ("game", "zone", "act"):
            sets = [hcge.SpriteSet(f"{scope} {i}") for i in range(2)]
            game.load(hcge.ObjectDef(scope, sets), scope)
        assert [each.name for each in game.object_sets("zone")] == ["zone 0", "zone 1"]
        game.end_act()
        assert [each.name for each in game.loaded()] == ["game", "zone"]
        game.load(hcge.ObjectDef("next act", []), "act")
        game.end_zone()
        assert [each.name for each in game.loaded()] == ["game"]
        with pytest.raises(ValueError, match="loaded already"):
            game.load(game.loaded()[0], "act")
        with pytest.raises(ValueError, match="scope must be"):
            game.load(hcge.ObjectDef("level", []), "level")

    def test_unloading_takes_a_defs_sprites_off_the_screen(self, game, sprite):
        lasting = load(game, hcge.ObjectDef, sprite(colour=RED))
        passing = load(game, hcge.ObjectDef, sprite(9, 9), scope="act")
        native, borrower = hcge.GameObject(game, passing[0]), hcge.GameObject(game, lasting[0])
        icon = hcge.StatusObject(game, lasting[0])
        for owner in (native, borrower, icon):
            owner.play(passing[0][0])
        borrower.play(0)
        game.end_act()
        assert (native.alive, icon.animations, borrower.frame) == (False, (), lasting[0][0])
        assert drawn_box(game) == (0, 0, 4, 4)
        with pytest.raises(ValueError, match="not loaded"):
            borrower.play(passing[0][0])
        with pytest.raises(ValueError, match="not loaded"):
            game.unload(passing)
        game.load(passing, "zone")
        assert borrower.switch(passing[0][0]).frame is passing[0][0]

    def test_a_def_is_not_changed_by_edits(self, sprite):
        sprites = hcge.SpriteSet("set", [sprite()])
        definition = hcge.ObjectDef("def", sprites)
        sprites.remove(0)
        definition.edit()[0].remove(0)
        with pytest.raises(TypeError, match="belongs to a def"):
            definition[0].remove(0)
        assert len(definition[0]) == 1


WAYS = {
    "play": lambda owner, shown: owner.play(shown),
    "switch": lambda owner, shown: owner.switch(shown),
    "replace": lambda owner, shown: owner.animations[0].replace(
        sc.Animation([shown, owner.sprites[0]])
    ),
    "assign": lambda owner, shown: setattr(owner.world.actor(owner.id), "frame", shown),
    "update": lambda owner, shown: owner.world.update([owner.id], frames=sc.FrameSet([shown])),
}


@pytest.mark.parametrize("way", WAYS.values(), ids=WAYS)
@pytest.mark.parametrize(
    ("kind", "allowed"),
    [
        (hcge.Player, {"own"}),
        (hcge.GameObject, {"own", "character", "object"}),
        (hcge.StatusObject, {"own", "character", "object", "status"}),
    ],
)
def test_who_may_show_which_sprite(game, sprite, kind, allowed, way):
    own_kind = {hcge.Player: hcge.CharacterDef, hcge.GameObject: hcge.ObjectDef}
    own = load(game, own_kind.get(kind, hcge.StatusScript), sprite(1), sprite(2))
    sprites = {
        "own": own[0][1],
        "character": load(game, hcge.CharacterDef, sprite(2))[0][0],
        "object": load(game, hcge.ObjectDef, sprite(2))[0][0],
        "status": load(game, hcge.StatusScript, sprite(2))[0][0],
        "unloaded": hcge.ObjectDef("def", own.sets)[0][1],
        "loose": sprite(2),
        "edited": own[0][1].replace(),
        "frame": sc.Frame(own[0][1].image),
    }
    for name, shown in sprites.items():
        owner = kind(game, own if kind is hcge.Player else own[0])
        owner.play(0)
        if name in allowed:
            way(owner, shown)
        else:
            with pytest.raises(ValueError, match="cannot show"):
                way(owner, shown)
        assert owner.animations[-1].frame.image.width == (2 if name in allowed else 1)


def test_an_owner_needs_a_set_that_it_may_show(game, sprite):
    with pytest.raises(ValueError, match="GameObject cannot show sprites of StatusScript 'def'"):
        hcge.GameObject(game, load(game, hcge.StatusScript, sprite())[0])
    with pytest.raises(TypeError, match="must be a CharacterDef"):
        hcge.Player(game, load(game, hcge.ObjectDef, sprite()))
    assert len(game) == 0


class TestSeveralSprites:
    def test_they_are_drawn_in_the_order_started(self, game, sprite):
        player(game, sprite(3, colour=RED), sprite(2, colour=GREEN), sprite(1, colour=BLUE))
        assert [colour_at(game, x, 0) for x in range(3)] == [BLUE, GREEN, RED]

    def test_the_oldest_is_primary(self, game, sprite):
        hero = player(game, sprite(1), sprite(2), sprite(3))
        first = hero.animations[0]
        first.replace(2)
        assert (hero.animations[0], hero.primary_sprite) == (first, hero.sprites[2])
        first.stop()
        hero.play(0).speed = 2
        assert hero.primary_sprite is hero.sprites[1]
        assert [(a.frame.image.width, a.speed) for a in hero.animations] == [(2, 1), (3, 1), (1, 2)]

    def test_attack_and_hurt_come_from_all_and_the_rest_from_the_primary(self, game, sprite):
        sword = sprite(50, attack=[(9, 9, 9, 9), (30, 0, 31, 1)], hotspots=[(7, 7), (8, 8)])
        hero = player(game, sprite(hotspots=[(1, 1)]), sword)
        foe = player(game, sprite(), sprite(hurt=[(0, 0, 0, 0)]), x=31)
        assert hero.box_hit(foe, ATTACK, HURT)
        assert not hero.box_hit(foe, MAIN_BOUNDS, MAIN_BOUNDS)
        assert [game.actor(each) for each in game.box_hits().pairs[0]] == [hero, foe]
        assert game.actor(foe.id) is foe
        assert (hero.main_bounds, hero.hotspot(0)) == ((0, 0, 3, 3), (1, 1))
        with pytest.raises(IndexError):
            hero.hotspot(1)

    def test_with_none_running(self, game, sprite):
        hero = player(game, sprite(attack=[(0, 0, 3, 3)], hotspots=[(0, 0)]))
        foe = player(game, sprite(1, hurt=[(0, 0, 3, 3)]))
        hero.animations[0].stop()
        assert drawn_box(game) == (0, 0, 1, 4)
        assert not (hero.box_hit(foe) or hero.box_hit(foe, MAIN_BOUNDS, MAIN_BOUNDS))
        for query in (
            lambda: hero.main_bounds,
            hero.hotspot,
            lambda: game.sides([foe.id, hero.id]),
        ):
            with pytest.raises(LookupError):
                query()

    def test_each_mirrors_by_its_own_offsets(self, game, sprite):
        player(game, sprite(2, 1, (1, 0)), sprite(1, 1, (0, 0), backward_x=10), flip_x=True)
        assert (np.flatnonzero(picture(game)[64, :, 3]) - 64).tolist() == [-3, -2, 10]


class TestOffsets:
    def test_the_offset_places_the_top_left_corner(self, game, sprite):
        hero = player(game, sprite(3, 2), sprite(1, 1, (-7, -5)), x=10, y=20)
        assert drawn_box(game) == (3, 15, 10, 7)
        hero.animations[1].stop()
        hero.xy = -0.5, 2.9
        assert (drawn_box(game), hero.main_bounds) == ((-1, 2, 3, 2), (-1, 2, 1, 3))

    def test_centring(self, sprite):
        assert sprite(36, 48).with_centred_image().offset == (-18, -24)
        odd = hcge.Sprite.centred(sprite(5, 5).image)
        assert (odd.offset, odd.backward_x, odd.upside_down_y) == ((-2, -2), -3, -3)

    def test_backward_x_and_upside_down_y_replace_the_offsets(self, game, sprite):
        hero = player(game, sprite(3, 2, (1, 2), backward_x=-20, upside_down_y=30))
        for flips, corner in [((1, 0), (-20, 2)), ((0, 1), (1, 30)), ((1, 1), (-20, 30))]:
            hero.flip_x, hero.flip_y = flips
            assert drawn_box(game) == hero.bounds == (*corner, 3, 2)

    def test_they_are_kept_in_step_or_apart(self, sprite):
        moved = sprite(36, 48).replace(offset=(-18, -40))
        assert (moved.backward_x, moved.upside_down_y) == (-18, -8)
        assert moved.apart().replace(offset=(0, 0)).flipped_offset == (-18, -8)
        assert moved.apart().in_step().replace(offset=(0, 0)).flipped_offset == (-36, -48)
        assert moved.replace(backward_x=0).replace(offset=(1, 1)).flipped_offset == (0, -49)

    @pytest.mark.parametrize(
        ("backward_x", "ends", "spot"),
        [
            (None, (-21, -5), -18),
            (-18, (-21, -5), -18),
            (-10, (-13, 3), -10),
            (-17, (-20, -4), -17),
        ],
    )
    def test_boxes_and_hotspots_are_mirrored_for_us(self, game, sprite, backward_x, ends, spot):
        box = (4, 0, 20, 0)
        marks = {"main_bounds": box, "attack": [box], "hurt": [box], "hotspots": [(17, 0)]}
        hero = player(game, sprite(36, 1, (-18, 0), backward_x=backward_x, **marks), flip_x=True)
        assert hero.main_bounds[::2] == ends
        assert hero.boxes(ATTACK) == hero.boxes(HURT) == [hero.bounds]
        assert hero.hotspot(0) == (spot, 0)

    def test_and_flipped(self, game, sprite):
        hero = player(game, sprite(2, 48, (-1, -40), main_bounds=(-9, -30, 9, 5)))
        hero.flip_x = hero.flip_y = True
        assert hero.main_bounds == (-10, -6, 8, 29)

    @given(
        st.lists(st.integers(-20, 20), min_size=4, max_size=4), st.integers(0, 4), st.integers(0, 2)
    )
    def test_a_mark_stays_on_its_pixel(self, offsets, column, row):
        rgb = np.zeros((3, 5, 3), np.uint8)
        rgb[row, column] = RED
        x, y, backward_x, upside_down_y = offsets
        spot = x + column, y + row
        marked = hcge.Sprite(
            sc.Image.from_array(rgb),
            (x, y),
            backward_x=backward_x,
            upside_down_y=upside_down_y,
            hurt=[spot * 2],
            hotspots=[spot],
        )
        hero = player(hcge.Game(), marked, x=3, y=-2)
        for hero.flip_x, hero.flip_y in [(1, 0), (1, 1), (0, 1), (0, 0)]:
            assert colour_at(hero.game, *hero.hotspot(0)) == RED
            assert hero.boxes(HURT) == [(*hero.hotspot(0), 1, 1)]
        assert hero.hotspot(0) == (spot[0] + 3, spot[1] - 2)


class TestBoxesAndHotspots:
    @pytest.mark.parametrize("ours", range(3))
    @pytest.mark.parametrize("theirs", range(3))
    def test_any_kind_meets_any_kind_when_they_share_a_pixel(self, game, sprite, ours, theirs):
        kinds = MAIN_BOUNDS, ATTACK, HURT
        marked = sprite(main_bounds=(0, 0, 5, 0), attack=[(0, 10, 5, 10)], hurt=[(0, 30, 5, 30)])
        hero = player(game, marked)
        crab = hcge.GameObject(game, hero.sprites, 5, (0, 10, 30)[ours] - (0, 10, 30)[theirs])
        crab.play(0)
        assert hero.box_hit(crab, kinds[ours], kinds[theirs])
        assert crab.box_hit(hero, kinds[theirs], kinds[ours])
        assert not hero.box_hit(crab, kinds[ours], kinds[theirs - 1])
        assert not hero.box_hit(hero, kinds[ours], kinds[ours])
        crab.x = 6
        assert not hero.box_hit(crab, kinds[ours], kinds[theirs])

    def test_corners_are_sorted_and_included(self, sprite):
        marked = sprite(3, 2, (-1, 5), attack=[(5, 2, -5, 2), sc.Box(0, 0, 2, 2)])
        assert marked.attack == ((-5, 2, 5, 2), (0, 0, 1, 1))
        assert (marked.main_bounds, marked.hurt, marked.hotspots) == ((-1, 5, 1, 6), (), ())

    def test_a_change_of_main_bounds_does_not_move_the_owner(self, game, sprite):
        hero = player(game, sprite(main_bounds=(0, -5, 0, 5)), sprite(main_bounds=(0, -1, 0, 3)))
        hero.switch(1)
        assert (hero.y, hero.main_bounds.bottom) == (0, 3)

    @pytest.mark.parametrize(
        ("side", "flip_y", "xy"),
        [("bottom", False, (0, 2.5)), ("bottom", True, (0, 4.5)), ("left", False, (-1, 0.5))],
    )
    def test_keeping_the_feet_down(self, game, sprite, side, flip_y, xy):
        sprites = sprite(main_bounds=(0, -5, 2, 5)), sprite(main_bounds=(1, -1, 2, 3))
        hero = player(game, *sprites, y=0.5, flip_y=flip_y)
        with hero.keeping(side):
            hero.switch(1)
        assert hero.xy == xy
        with hero.keeping(side):
            hero.switch(0)
            hero.move(10, 10)
        assert hero.xy == (10, 10.5)

    def test_the_world_position_of_each_side(self, game, sprite):
        hero = player(game, sprite(main_bounds=(-9, -19, 8, 5)), x=100, y=200)
        sides = hero.main_bounds
        assert (sides.left, sides.top, sides.right, sides.bottom) == (91, 181, 108, 205)
        assert game.sides([hero.id]).tolist() == [list(sides)]

    def test_hotspots_are_numbered_as_added_and_belong_to_their_frame(self, game, sprite):
        frames = [sprite().with_hotspot((0, 9)).with_hotspot((20, bob)) for bob in (-3, -4)]
        sprites = hcge.SpriteSet("hero", frames)
        sprites.set_animation("bob", [0, 1])
        hero = hcge.Player(game, game.load(hcge.CharacterDef("hero", sprites)), 100, 50)
        hero.play("bob")
        assert (hero.hotspot(0), hero.hotspot(1)) == ((100, 59), (120, 47))
        game.advance()
        assert (hero.hotspot(0), hero.hotspot(1)) == ((100, 59), (120, 46))


class TestStatusObjects:
    @pytest.fixture
    def marked(self, sprite):
        marks = {"main_bounds": (0, 0, 50, 50), "hurt": [(0, 0, 1, 1)], "hotspots": [(0, 0)]}
        return sprite(8, 6, (-4, -3), backward_x=-9, **marks)

    def test_their_own_sprites_have_no_properties(self, game, marked):
        script = load(game, hcge.StatusScript, marked)
        icon = hcge.StatusObject(game, script[0], 20, 30)
        icon.play(0)
        for icon.flip_x in (False, True):
            assert drawn_box(game, 0) == (20, 30, 8, 6)
        assert (script[0][0].hurt, script[0][0].hotspots) == ((), ())
        assert script.edit()[0][0] == marked

    def test_a_borrowed_sprite_keeps_only_its_offsets(self, game, marked):
        icon = hcge.StatusObject(game, load(game, hcge.CharacterDef, marked).sprites, 20, 30)
        icon.play(sc.Animation([icon.sprites[0]] * 2))
        assert drawn_box(game, 0) == icon.bounds == (16, 27, 8, 6)
        icon.flip_x = True
        assert drawn_box(game, 0) == (11, 27, 8, 6)
        assert (icon.boxes(HURT), icon.frame.hotspots, len(game)) == ([], (), 0)
        game.advance()
        assert icon.frame_index == 1

    @pytest.mark.parametrize(
        ("horizontal", "vertical", "x", "y"),
        [("left", "top", 10, 20), ("centre", "centre", 56, 42), ("right", "bottom", 102, 64)],
    )
    def test_alignment_ignores_offsets(self, game, marked, horizontal, vertical, x, y):
        sprites = load(game, hcge.ObjectDef, marked)[0]
        icon, other = hcge.StatusObject(game, sprites), hcge.StatusObject(game, sprites)
        icon.play(0)
        icon.align((10, 20, 100, 50), horizontal, vertical)
        assert (icon.xy, drawn_box(game, 0)) == ((x, y), (x - 4, y - 3, 8, 6))
        other.play(0)
        other.align(icon, dx=8)
        assert other.xy == (x + 8, y)
        with pytest.raises(ValueError, match="vertical must be"):
            other.align(icon, "left", "right")


def test_removed_owners_are_forgotten(game, sprite):
    first, second = player(game, sprite()), player(game, sprite())
    first.remove()
    game.remove([second.id])
    assert not game._owners
    for definition in game.loaded():
        game.unload(definition)
    with pytest.raises(KeyError):
        game.actor(first.id)


def test_a_game_pickles_with_its_rules(game, sprite):
    hero, rival = player(game, sprite(colour=RED), sprite(1)), player(game, sprite(), x=9)
    hcge.StatusObject(game, hero.sprites).play(0)
    hero.sword = hero.animations[1]
    twin = pickle.loads(pickle.dumps(hero))
    assert np.array_equal(picture(twin.game), picture(game))
    assert twin.game.actor(hero.id) is twin
    twin.sword.replace(twin.frame)
    with pytest.raises(ValueError, match="cannot show"):
        twin.play(twin.game.actor(rival.id).frame)
    twin.game.unload(twin.game.loaded()[0])
    assert (twin.alive, hero.alive, len(twin.game.status)) == (False, True, 0)


@pytest.mark.parametrize("frames", ["stand", 0])
def test_a_bulk_update_never_looks_a_name_up_in_another_owners_set(frames):
    sprites = hcge.SpriteSet("set", [hcge.Sprite(sc.Image.from_array([[(1, 2, 3)]]))])
    sprites.set_animation("stand", [0])
    game = hcge.Game()
    crab, bee = (game.load(hcge.ObjectDef(name, sprites))[0] for name in ("crab", "bee"))
    owners = [hcge.GameObject(game, each) for each in (crab, crab, bee)]
    with pytest.raises(ValueError, match="different sets"):
        game.update(game.ids, frames=frames)
    assert all(owner.frame is None for owner in owners)
    game.update(game.ids[:2], frames=frames)
    assert owners[1].frame is crab[0]
