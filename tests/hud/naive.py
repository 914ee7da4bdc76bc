"""The game's interpreter, one element and one command at a time, on names and tuples."""

import numpy as np

from spritecore.hud import SIZES, Flag

F = np.float32


def signed(value, bits):
    return (value + (1 << bits - 1)) % (1 << bits) - (1 << bits - 1)


class Stuck(Exception):
    pass


class Game:
    def __init__(self, scripts, seed):
        self.scripts, self.seed, self.events = scripts, seed, []

    def rand(self, limit):
        limit = abs(limit)
        top = {1: 1000, 100: 1009}.get(limit, limit)
        while limit:
            self.seed = (self.seed * 0x5D588B65 + 1) % 2**32
            if (value := self.seed // (0xFFFFFFFF // (top + 1))) <= top:
                return {1: int(value > 500), 100: value // 10}.get(limit, value)
        return 0


class Element:
    def __init__(self, game, name):
        self.game, self.alive = game, True
        self.flags, self.alpha, self.scale, self.offset, self.image = 1, 255, 1.0, (0, 0), None
        self.tile = self.draw = self.custom = (0, 0)
        self.scaled, self.now, self.growth = None, np.zeros(2, F), np.zeros(2, F)
        self.enter(name)
        self.loop = self.next
        self.run()

    def enter(self, name):
        self.next = (name, 0)
        for command in self.game.scripts[name]:
            if command.name == "End":
                break
            if command.name == "SetCustomSize":
                self.custom = tuple(side % 256 for side in command.args)
                self.flag(Flag.CUSTOM_SIZE)
            elif "Size" in command.name:
                self.tile = self.draw = SIZES[command.args[0]]

    def flag(self, raised=0, cleared=0):
        self.flags = (self.flags & ~int(cleared) | int(raised)) % 2**32

    def sizes(self):
        return (self.custom,) * 2 if self.flags & Flag.CUSTOM_SIZE else (self.tile, self.draw)

    @property
    def size(self):
        if self.flags & Flag.FIXEDSCALE:
            return tuple(int(side) if 0 < side < np.inf else 0 for side in self.now)
        return self.scaled if self.flags & Flag.SCALED and self.scaled else self.sizes()[1]

    def tick(self):
        if not self.alive or not self.flags or self.flags & Flag.DISABLED:
            return
        if self.flags & Flag.DELETE:
            self.alive = False
            self.game.events.append("delete")
            return
        self.timer = (self.timer - 1) % 256
        if self.timer == 0:
            self.run()
        if self.flags & Flag.FIXEDSCALE:
            self.now = self.now + self.growth

    def run(self):
        for _ in range(500):
            name, index = here = self.next
            self.next = (name, index + 1)
            command = self.game.scripts[name][index]
            if command.name in ("End", "Delete"):
                if command.name == "End" and not self.flags & Flag.FINISHED:
                    self.game.events.append("finish")
                self.flag(Flag.FINISHED if command.name == "End" else Flag.DELETE)
                self.next, self.timer = here, 60
                return
            if self.execute(command.name, *command.args):
                return
        raise Stuck

    def execute(self, name, a=None, b=None, *rest):
        scaling = Flag.FIXEDSCALE | Flag.REPEATED
        down = -1 if self.flags & Flag.FLIPY else 1
        x, y = self.offset
        match name:
            case "SetIcon" | "SetCI" | "SetRGBA":
                self.timer, self.image = a % 256, b
                if self.flags & Flag.FIXEDSCALE:
                    start, end = np.array(self.sizes(), F)[:: -1 if self.flags & Flag.PHASE else 1]
                    with np.errstate(all="ignore"):
                        self.now, self.growth = start, (end - start) / F(signed(a, 8))
                    self.flags ^= int(Flag.PHASE)
                return True
            case "RandomDelay":
                self.timer = (a + self.game.rand(b - a)) % 256
                return True
            case "Loop":
                self.loop = self.next
            case "Restart" | "RandomRestart":
                if name == "Restart" or self.game.rand(a) < b:
                    self.next = self.loop
            case "RandomBranch":
                targets = [target for target in (a, b, *rest) if target]
                self.enter(targets[self.game.rand(len(targets) - 1)])
            case "SetTileSize":
                self.tile = self.draw = SIZES[a]
                self.flag(0, scaling)
            case "SetSizesAutoScale":
                self.tile, self.draw = SIZES[a], SIZES[b]
                self.flag(Flag.REPEATED, scaling)
            case "SetSizesFixedScale":
                self.tile, self.draw = SIZES[a], SIZES[b]
                self.flag(Flag.FIXEDSCALE, scaling | Flag.PHASE)
            case "SetCustomSize":
                self.tile, self.draw, self.custom = (8, 8), (8, 8), (a % 256, b % 256)
                self.flag(Flag.CUSTOM_SIZE, scaling)
            case "SetScale":
                self.scale = float(F(a))
                self.scaled = tuple(int(F(side) * F(a)) % 256 for side in self.sizes()[1])
                self.flag(Flag.SCALED | Flag.REPEATED, scaling)
            case "SetAlpha":
                self.alpha = a % 256
                self.flag(Flag.TRANSPARENT * (self.alpha != 255), Flag.TRANSPARENT)
            case "SetTexelOffset":
                self.offset = signed(a, 8), signed(b * down, 8)
            case "AddTexelOffsetX":
                self.offset = signed(x + a, 8), y
            case "AddTexelOffsetY":
                self.offset = x, signed(y + a * down, 8)
            case "SetFlags" | "EnableCI4" | "UseIA8":
                self.flag({"EnableCI4": Flag.FMT_CI4, "UseIA8": Flag.FMT_IA8}.get(name, a))
            case "ClearFlags" | "DisableCI4":
                self.flag(0, Flag.FMT_CI4 if a is None else a)
            case "SetVariable":
                self.flag(a << 24, 0xF000000)
            case "PlaySound":
                self.game.events.append(a)
        return False
