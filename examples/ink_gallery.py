"""Draw one cast member with each of Director's twenty inks, into inks.png."""

from PIL import Image, ImageDraw

import spritecore as sc
from spritecore.director import Ink, Member, Stage

COLUMNS, WIDTH, HEIGHT, CAPTION = 5, 150, 116, 18
STRIPES = ["black", "#777777", "white", "#e0a030", "#2878c8"]
SIDE = 84


def badge() -> sc.Image:
    """Art on white. It encloses some white, which Matte keeps and Background Transparent drops."""
    picture = Image.new("RGB", (SIDE + 40, SIDE), "white")
    pen = ImageDraw.Draw(picture)
    box = (4, 4, SIDE + 35, SIDE - 5)
    for turn, colour in enumerate(["#e03030", "#30b050", "#4050e0", "#b0b0b0"]):
        pen.pieslice(box, 90 * turn, 90 * turn + 90, colour)
    pen.ellipse(box, outline="black", width=4)
    pen.ellipse((30, 28, SIDE + 9, SIDE - 29), "white", "black", 3)
    return sc.Image.from_pil(picture)


def corner_of(index: int) -> tuple[int, int]:
    return index % COLUMNS * WIDTH, index // COLUMNS * HEIGHT


def backdrop() -> sc.Image:
    picture = Image.new("RGB", (COLUMNS * WIDTH, len(Ink) // COLUMNS * HEIGHT), "#202020")
    pen = ImageDraw.Draw(picture)
    pen.fontmode = "1"
    stripe = (WIDTH - 10) // len(STRIPES)
    for index, ink in enumerate(Ink):
        x, y = corner_of(index)
        pen.text((x + 5, y + 4), f"{ink.value} {ink.name.replace('_', ' ').title()}", "white")
        for place, colour in enumerate(STRIPES):
            left = x + 5 + place * stripe
            pen.rectangle((left, y + CAPTION, left + stripe - 1, y + HEIGHT - 5), colour)
    return sc.Image.from_pil(picture)


def main() -> None:
    ground = backdrop()
    stage = Stage(*ground.size)
    art = stage.cast.add(Member(badge()))
    # Mask ink uses the next member of the cast: black shows, and white hides.
    fade = Image.linear_gradient("L").resize(art.size)
    stage.cast.add(Member(sc.Image.from_pil(fade)))
    stage.score.add(1, 1, 1, member=Member(ground, reg_point=(0, 0)))
    for index, ink in enumerate(Ink):
        x, y = corner_of(index)
        loc = x + WIDTH // 2, y + (HEIGHT + CAPTION) // 2 - 2
        span = stage.score.add(index + 2, 1, 1, member=art, ink=ink, loc=loc)
        if ink == Ink.BLEND:
            span.keyframe(1, blend=50)
        if ink in (Ink.LIGHTEN, Ink.DARKEN):  # With the default colours they change nothing.
            span.keyframe(1, color=(40, 20, 0), bg_color=(128, 128, 128))
    canvas = sc.Canvas(stage.width, stage.height)
    stage.go(1, canvas)
    canvas.save("inks.png")


if __name__ == "__main__":
    main()
