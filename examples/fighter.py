"""A short fight, written to fighter.gif with the collision overlay on.

The punch is a second animation that runs in front of the body, and each punch lands once.
"""

from PIL import Image, ImageDraw

import spritecore as sc
from spritecore import hcge, overlay

FLOOR, SKIN, GLOVE = 88, "#f0c090", "#f8e058"
Line = tuple[tuple[int, ...], str, int]


def drawn(*lines: Line) -> sc.Image:
    """Thick lines with round joints, on a 96x64 image whose feet are at (48, 64)."""
    picture = Image.new("RGBA", (96, 64))
    pen = ImageDraw.Draw(picture)
    for numbers, colour, width in lines:
        points = [(x + 48, y + 64) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        pen.line(points, colour, width)
        for point in points:
            pen.circle(point, width // 2, colour)
    return sc.Image.from_pil(picture)


def body(suit: str, stride: int, lean: int = 0) -> hcge.Sprite:
    image = drawn(
        ((-stride, -3, 1 - stride // 2, -13, 0, -24, stride, -14, stride, -3), suit, 6),
        ((0, -25, lean, -39), suit, 13),
        ((lean * 3 // 2 + 1, -51), SKIN, 13),
        ((lean * 3 // 2 + 4, -52), "#202020", 2),
        ((lean, -39, lean + 5, -32, lean + 10, -39), SKIN, 4),
    )
    return hcge.Sprite(
        image,
        (-48, -64),
        main_bounds=(-13, -60, 12, -1),
        hurt=[(lean - 8, -58, lean + 8, -23)],
        hotspots=[(lean + 10, -39)],
    )


def arm(reach: int) -> hcge.Sprite:
    image = drawn(((2, -41, reach, -43), SKIN, 5), ((reach, -43), GLOVE, 9))
    fist = sc.Box(reach - 5, -48, 11, 11, {"damage": 12})
    return hcge.Sprite(image, (-48, -64), attack=[fist] if reach > 30 else [])


def character(name: str, suit: str) -> hcge.CharacterDef:
    bodies = [body(suit, 8), body(suit, 5), body(suit, 2), body(suit, 8, lean=-6)]
    sprites = hcge.SpriteSet(name, [*bodies, arm(14), arm(24), arm(32)])
    sprites.set_animation("stand", [0])
    sprites.set_animation("walk", [0, 1, 2], 4, "pingpong")
    sprites.set_animation("reel", [3, 0], [12, 1], "once")
    sprites.set_animation("punch", [4, 5, 6, 5, 4], [4, 2, 8, 2, 4], "once")
    return hcge.CharacterDef(name, sprites)


def main() -> None:
    game, contacts = hcge.Game(), sc.Contacts()
    left = hcge.Player(game, game.load(character("white", "#e8e8f0")), 25, FLOOR)
    right = hcge.Player(game, game.load(character("amber", "#d08030")), 135, FLOOR, flip_x=True)
    fighters = {left.id: left, right.id: right}
    health = dict.fromkeys(fighters, 60)
    punches = {50: left, 85: right, 120: left, 145: left}
    for fighter in fighters.values():
        fighter.play("walk")

    canvas, screen, pictures = sc.Canvas(160, 100), sc.Canvas(480, 300), []
    for tick in range(180):
        for fighter in fighters.values():
            if tick < 38:
                fighter.move(-1 if fighter.flip_x else 1, 0)
            elif tick == 38:
                fighter.switch("stand")
        if tick in punches:
            punches[tick].play("punch", hold=False)
        game.advance()

        for attacker, victim in contacts.update(game.box_hits("attack", "hurt").pairs).began:
            health[victim] -= fighters[attacker].boxes("attack")[0].data["damage"]
            fighters[victim].switch("reel")
            print(f"tick {tick}: {fighters[victim].sprites.name} is down to {health[victim]}")

        if tick % 2 == 0:
            canvas.clear((72, 80, 104))
            canvas.fill((0, FLOOR, 160, 12), (44, 44, 56))
            canvas.fill((8, 8, health[left.id], 4), (248, 224, 88))
            canvas.fill((152 - health[right.id], 8, health[right.id], 4), (248, 224, 88))
            game.draw(canvas)
            overlay.draw(game, canvas, time=tick)
            screen.blit(canvas, scale=3)
            pictures.append(screen.to_image())
    sc.save_animation("fighter.gif", pictures, 1000 / 30)
    print("wrote fighter.gif")


if __name__ == "__main__":
    main()
