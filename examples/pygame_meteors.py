"""A small pygame-ce game: spritecore collides and draws, and pygame does the window and the text.

    python pygame_meteors.py --play

Arrow keys steer, space fires, holding R winds time back, and escape ends it. Without --play it
plays itself for a moment, with no window, and writes meteors.png.
"""

import os
import sys
from collections import deque
from typing import NamedTuple

import numpy as np
import pygame

import spritecore as sc

WIDTH, HEIGHT = 640, 480
SHIP, SHOT, METEOR = 1, 2, 4


def polygon(points: list[tuple[float, float]], size: int, colour: str) -> sc.Frame:
    surface = pygame.Surface((size, size), pygame.SRCALPHA)
    corners = [((x + 1) * (size - 1) / 2, (y + 1) * (size - 1) / 2) for x, y in points]
    pygame.draw.polygon(surface, colour, corners)
    pygame.draw.polygon(surface, "white", corners, 1)
    return sc.Frame.centred(sc.Image.from_surface(surface))


def rock(seed: int) -> sc.Frame:
    radii = np.random.default_rng(seed).uniform(0.55, 1, 11)
    points = radii * np.exp(2j * np.pi * np.arange(11) / 11)
    return polygon([(point.real, point.imag) for point in points], 28 + 9 * seed, "#8a7360")


class Tally(NamedTuple):
    """All of the game that is not in the world."""

    tick: int = 0
    score: int = 0
    lives: int = 3


class Game:
    def __init__(self) -> None:
        self.world, self.tally = sc.World(), Tally()
        self.rocks = sc.FrameSet(map(rock, range(6)))
        self.shot = polygon([(0, -1), (0.4, 1), (-0.4, 1)], 10, "#ffd040")
        hull = polygon([(0, -1), (1, 1), (0, 0.4), (-1, 1)], 32, "#40b0ff")
        self.ship = self.world.spawn(hull, WIDTH / 2, HEIGHT - 50, layer=SHIP, z=1)
        self.history: deque[tuple[sc.Snapshot, Tally]] = deque(maxlen=600)
        self.font = pygame.font.Font(None, 26)

    def on(self, layer: int) -> np.typing.NDArray[np.int64]:
        ids = self.world.ids
        return np.extract(self.world.get(ids, "layer") == layer, ids)

    def step(self, keys: set[int]) -> None:
        if pygame.K_r in keys and self.history:
            snapshot, self.tally = self.history.pop()
            self.world.restore(snapshot)
        elif pygame.K_r not in keys and self.ship.alive:
            self.history.append((self.world.snapshot(), self.tally))
            self.move(keys)
            self.collide()

    def move(self, keys: set[int]) -> None:
        world, ship, tick = self.world, self.ship, self.tally.tick
        across = (pygame.K_RIGHT in keys) - (pygame.K_LEFT in keys)
        down = (pygame.K_DOWN in keys) - (pygame.K_UP in keys)
        ship.xy = np.clip((ship.x + 5 * across, ship.y + 5 * down), 0, (WIDTH, HEIGHT))
        ship.rotation = 12 * across
        if pygame.K_SPACE in keys and tick % 8 == 0:
            world.spawn(self.shot, ship.x, ship.y - 20, layer=SHOT)
        if tick % 7 == 0:
            rng = np.random.default_rng(tick)  # Seeded by the tick, so that it winds back too.
            world.spawn(self.rocks, rng.uniform(0, WIDTH), -40, frame=tick % 6, layer=METEOR)
        meteors = self.on(METEOR)
        world.move(meteors, np.outer(1.5 + meteors % 4 / 2, (0, 1)))
        world.update(meteors, rotation=tick * (meteors % 5 - 2))
        world.move(self.on(SHOT), (0, -9))
        world.remove(np.setdiff1d(world.ids, world.query_box((0, -80, WIDTH + 1, 700), "bounds")))

    def collide(self) -> None:
        hits = self.world.pairs(between=(SHOT, METEOR))
        self.world.remove(hits.ravel())
        crashes = self.ship.overlapping(layer=METEOR)
        self.world.remove(crashes)
        tick, score, lives = self.tally
        self.tally = Tally(tick + 1, score + len(set(hits[:, 1])), max(lives - len(crashes), 0))
        if not self.tally.lives:
            self.ship.remove()

    def draw(self, screen: pygame.Surface) -> None:
        screen.fill("#0a0c20")
        self.world.draw(sc.Canvas.from_surface(screen))
        state = f"Lives {self.tally.lives}" if self.ship.alive else "Hold R to wind back"
        screen.blit(self.font.render(f"Score {self.tally.score}   {state}", True, "white"), (8, 8))


def play(game: Game, screen: pygame.Surface) -> None:
    clock, keys = pygame.time.Clock(), set[int]()
    while pygame.K_ESCAPE not in keys:
        for event in pygame.event.get():
            if event.type in (pygame.KEYDOWN, pygame.QUIT):
                keys.add(getattr(event, "key", pygame.K_ESCAPE))
            elif event.type == pygame.KEYUP:
                keys.discard(event.key)
        game.step(keys)
        game.draw(screen)
        pygame.display.flip()
        clock.tick(60)


def main() -> None:
    if "--play" not in sys.argv:
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()
    pygame.font.init()
    screen, game = pygame.display.set_mode((WIDTH, HEIGHT), depth=32), Game()
    if "--play" in sys.argv:
        play(game, screen)
    else:
        for tick in range(180):
            game.step({pygame.K_SPACE, (pygame.K_LEFT, pygame.K_RIGHT)[(tick + 20) // 40 % 2]})
        game.draw(screen)
        pygame.image.save(screen, "meteors.png")
        print(f"Scored {game.tally.score} and wrote meteors.png. Add --play to take the controls.")
    pygame.quit()


if __name__ == "__main__":
    main()
