"""A runner who crosses hills and blasts through what is too steep, saved as platformer.gif."""

import numpy as np

import spritecore as sc

WIDTH, HEIGHT = 320, 160
GRAVITY, RUN, JUMP = 0.25, 1.25, -4.8
BODY, CRUMB = (8, 14), (2, 2)
BLAST = sc.Mask.from_array(np.hypot(*np.mgrid[-14:15, -14:15]) <= 14)


def landscape() -> tuple[sc.Terrain, sc.Terrain]:
    """The ground, with a cliff in the way, and a ledge that can be jumped through."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    ground = sc.Terrain.from_array(y > 118 + 12 * np.sin(x / 22), outside="solid")
    ground.fill((170, 40, 60, 100))
    ledges = sc.Terrain.from_array(sc.Mask(WIDTH, HEIGHT))
    ledges.fill((48, 92, 44, 3))
    return ground, ledges


def paint(canvas: sc.Canvas, terrain: sc.Terrain, colour: tuple[int, int, int]) -> None:
    solid = terrain.to_array().view(np.uint8)
    canvas.blit(sc.Image.from_indexed(solid, [colour, colour], key=0))


def main() -> None:
    ground, ledges = landscape()
    walker = sc.Mover(ground, platforms=ledges, step_up=2, snap_down=2)
    faller = sc.Mover(ground)
    crumb = sc.Frame(sc.Image.from_array(np.full((*CRUMB, 3), (190, 140, 80))))
    rng, canvas, pictures = np.random.default_rng(0), sc.Canvas(WIDTH, HEIGHT), []
    x, y, fall = 4.0, 90.0, 0.0
    crumbs, speeds = np.empty((0, 2)), np.empty((0, 2))

    for tick in range(255):
        x, y, contacts = walker.move((x, y, *BODY), RUN, fall)
        fall = 0 if contacts & (sc.Touch.DOWN | sc.Touch.UP) else fall + GRAVITY
        if contacts & sc.Touch.DOWN and tick == 24:
            fall = JUMP

        # When the way is barred, blast what lies ahead into crumbs.
        hit = ground.sweep((x, y, *BODY), 1, 0) if contacts & sc.Touch.RIGHT else None
        if hit and hit.point[0] < WIDTH:
            ground.carve(BLAST, hit.point[0] - 10, y - 15)
            crumbs = np.vstack([crumbs, np.add((x + 12, y), rng.uniform(-7, 7, (40, 2)))])
            speeds = np.vstack([speeds, rng.uniform((-4, -4), (1, 1), (40, 2))])

        crumbs, touches = faller.move_many(crumbs, CRUMB, speeds)
        speeds[touches & (sc.Touch.LEFT | sc.Touch.RIGHT) > 0, 0] *= -0.5
        speeds[touches & (sc.Touch.UP | sc.Touch.DOWN) > 0] *= (0.7, -0.4)
        speeds[:, 1] += GRAVITY

        if tick % 3 == 0:
            canvas.clear((150, 200, 240, 255))
            paint(canvas, ground, (110, 75, 45))
            paint(canvas, ledges, (60, 60, 70))
            canvas.blit_many(crumb, crumbs)
            canvas.fill((x, y, *BODY), (210, 40, 40))
            pictures.append(canvas.to_image())
    sc.save_animation("platformer.gif", pictures, 50)
    print(f"the runner reached x = {x:.0f}, leaving {len(crumbs)} crumbs")


if __name__ == "__main__":
    main()
