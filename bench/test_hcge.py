import numpy as np
import pygame
import pytest

import spritecore as sc
from bench.values import race_code
from spritecore import hcge


@pytest.mark.parametrize(("outcome", "distance"), [("hit", 45), ("miss", 70)])
def test_one_overlap_test(race, outcome, distance):
    """Each fighter runs three animations, with two attack and three hurt boxes between them.

    Both sides are mostly the cost of calls and their arguments, so the target is 1.
    """
    image = sc.Image.from_array(np.full((48, 36, 3), 255))
    sprites = [
        hcge.Sprite.centred(image, hurt=[(-8, -24, 8, -9), (-10, -8, 10, 23)], hotspots=[(9, 0)]),
        hcge.Sprite.centred(image, hurt=[(8, 5, 12, 9)], attack=[(12, 15, 20, 23)]),
        hcge.Sprite.centred(image, attack=[(14, -6, 40, -2)]),
    ]
    game = hcge.Game()
    character = game.load(hcge.CharacterDef("fighter", hcge.SpriteSet("all", sprites)))
    hero, foe = hcge.Player(game, character), hcge.Player(game, character, distance, flip_x=True)
    for index in range(3):
        hero.play(index)
        foe.play(index)

    # The peer is given its boxes already gathered and mirrored, and only has to place them.
    attacks = [pygame.Rect(box) for box in hero.boxes("attack")]
    hurts = [pygame.Rect(box.moved(-distance, 0)) for box in foe.boxes("hurt")]

    def peer(dx):
        for box in attacks:  # noqa: SIM110
            if box.move(dx, 0).collidelist(hurts) >= 0:
                return True
        return False

    assert hero.box_hit(foe, "attack", "hurt") == (outcome == "hit")
    names = {"hero": hero, "foe": foe, "peer": peer, "dx": -distance}
    case = f"One HCGE overlap test, 3 animations each, {outcome}"
    ours, peers = "hero.box_hit(foe, 'attack', 'hurt')", {"pygame-ce Rect": "peer(dx)"}
    race_code(race, case, names, ours, peers, 1, repeats=100, budget=200e-9)
