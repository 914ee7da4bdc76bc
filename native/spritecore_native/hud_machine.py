"""The interpreter of HUD scripts. It keeps the game's 8-bit counters and 32-bit floats.

A program is a run of commands, each an opcode and two operands. Elements are columns of numbers,
which `hud_elements` owns and grows.
"""

from __future__ import annotations

from . import c, lanes
from . import hud_records as hud

PATIENCE = 10_000
"""Commands that an element runs in one tick, at most."""
WORD = 0xFFFF_FFFF
WAITING = -1
"""In place of the next command: the element has stopped for this tick."""
VANISHING = -65536.0
"""The growth over a duration of 0, where the game divides by zero."""


def signed_byte(value: c.i64) -> c.i64:
    return ((value + 0x80) & 0xFF) - 0x80


def signed_short(value: c.i64) -> c.i64:
    return ((value + 0x8000) & 0xFFFF) - 0x8000


def texel_step(drawn: c.i64, texels: c.i64, scale: c.f64) -> c.i64:
    """Texels in 1,024 pixels."""
    if drawn <= 0 or texels <= 0:
        return 0
    zoom: c.f64 = c.single(c.single(c.ratio(drawn, texels)) * scale)
    return c.floor(c.single(c.ratio(1, zoom)) * 1024)


class Machine:
    program: c.Ints
    table: hud.Table
    used: c.Bytes
    due: c.Ints
    events: c.Longs
    """Tick, element id, kind and place in the program, for each event."""

    def __init__(self) -> None:
        self.end = self.count = self.first_free = 0
        self.event_count = self.event_room = self.clock = 0
        self.seed = 1

    def get(self, column: c.i64, slot: c.i64) -> c.i64:
        return hud.get(self.table, column, slot)

    def put(self, column: c.i64, slot: c.i64, value: c.i64) -> None:
        self.table.wholes[column * self.table.pitch + slot] = c.wrap32(value)

    def get_real(self, column: c.i64, slot: c.i64) -> c.f64:
        return hud.get_real(self.table, column, slot)

    def put_real(self, column: c.i64, slot: c.i64, value: c.f64) -> None:
        self.table.reals[column * self.table.pitch + slot] = value

    def change_flags(self, slot: c.i64, cleared: c.i64, raised: c.i64) -> None:
        self.put(hud.FLAGS, slot, self.get(hud.FLAGS, slot) & ~cleared | raised)

    def id_of(self, slot: c.i64) -> c.i64:
        return self.get(hud.GENERATION, slot) << 32 | slot

    def has_event_room(self) -> c.flag:
        """Whether there is room for all that one element can report in one tick."""
        return self.event_count + PATIENCE < self.event_room

    def report(self, kind: c.i64, slot: c.i64, place: c.i64) -> None:
        row: c.Longs = c.longs_at(self.events, 4 * self.event_count)
        row[0], row[1], row[2], row[3] = self.clock, self.id_of(slot), kind, place
        self.event_count += 1

    def uniform(self, highest: c.i64) -> c.i64:
        share: c.i64 = c.quotient(WORD, highest + 1)
        while True:
            self.seed = (self.seed * 0x5D588B65 + 1) & WORD
            drawn: c.i64 = c.quotient(self.seed, share)
            if drawn <= highest:
                return drawn

    def random(self, limit: c.i64) -> c.i64:
        """The game's number from 0 to |limit|, with its special cases."""
        highest: c.i64 = max(limit, -limit)
        if highest == 1:
            return 1 if self.uniform(1000) > 500 else 0
        if highest == 100:
            return c.quotient(self.uniform(1009), 10)
        return self.uniform(highest) if highest else 0

    def create(self, slot: c.i64) -> None:
        column: c.i64
        for column in range(hud.GENERATION):
            self.put(column, slot, -1 if hud.NEXT <= column <= hud.SCALED_SIZE else 0)
        for column in range(hud.REAL_COLUMNS):
            self.put_real(column, slot, 1.0 if column >= hud.STRETCH_X else 0.0)
        self.put(hud.FLAGS, slot, hud.INITIALISED)
        self.put(hud.ALPHA, slot, 255)
        self.put(hud.TINT, slot, 0xFFFFFF)
        self.used[slot] = 1
        self.count += 1
        self.end = max(self.end, slot + 1)

    def free(self, slot: c.i64) -> None:
        self.put(hud.FLAGS, slot, 0)
        self.put(hud.GENERATION, slot, (self.get(hud.GENERATION, slot) + 1) & 0x7FFF_FFFF)
        self.used[slot] = 0
        self.count -= 1
        self.first_free = min(self.first_free, slot)
        while self.end and not self.used[self.end - 1]:
            self.end -= 1

    def restart(self, slot: c.i64, entry: c.i64) -> None:
        """Give an element a script, and run none of it yet."""
        axis: c.i64
        for axis in range(2):
            self.put(hud.STEP_X + axis, slot, 1024)
            self.put(hud.OFFSET_X + axis, slot, 0)
        self.put_real(hud.SCALE, slot, 1.0)
        self.put(hud.TIMER, slot, 1)
        self.change_flags(
            slot, hud.FINISHED | hud.SCALED | hud.TRANSPARENT | hud.FIXEDSCALE | hud.REPEATED, 0
        )
        self.put(hud.NEXT, slot, self.enter(slot, entry))
        self.put(hud.LOOP_START, slot, entry + 1)

    def enter(self, slot: c.i64, entry: c.i64) -> c.i64:
        """Apply a script's pre-scan, and return its first command."""
        preset: c.i64 = self.program[3 * entry + 1]
        custom: c.i64 = self.program[3 * entry + 2]
        if preset >= 0:
            self.put(hud.TILE, slot, preset)
            self.put(hud.DRAW, slot, preset)
        if custom >= 0:
            self.put(hud.CUSTOM, slot, custom)
            self.change_flags(slot, 0, hud.CUSTOM_SIZE)
        return entry + 1

    def set_sizes(self, slot: c.i64, tile: c.i64, drawn: c.i64, flags: c.i64) -> None:
        self.put(hud.TILE, slot, tile)
        self.put(hud.DRAW, slot, drawn)
        self.put(hud.STEP_X, slot, 1024)
        self.put(hud.STEP_Y, slot, 1024)
        self.change_flags(slot, hud.FIXEDSCALE | hud.REPEATED, flags)

    def set_scale(self, slot: c.i64, scale: c.f64) -> None:
        axis: c.i64
        size: c.i64 = 0
        for axis in range(2):
            drawn: c.i64 = hud.side(hud.size(self.table, hud.DRAW, slot), axis)
            texels: c.i64 = hud.side(hud.size(self.table, hud.TILE, slot), axis)
            size |= (c.floor(c.single(drawn * scale)) & 255) << 8 * axis
            self.put(hud.STEP_X + axis, slot, texel_step(drawn, texels, scale))
        self.put(hud.SCALED_SIZE, slot, size)
        self.put_real(hud.SCALE, slot, scale)
        self.change_flags(slot, hud.FIXEDSCALE, hud.SCALED | hud.REPEATED)

    def set_alpha(self, slot: c.i64, alpha: c.i64) -> None:
        self.put(hud.ALPHA, slot, alpha)
        self.change_flags(slot, hud.TRANSPARENT, 0 if alpha == 255 else hud.TRANSPARENT)

    def begin_leg(self, slot: c.i64) -> None:
        """Start growing from one size to the other over the timer, the other way each time."""
        axis: c.i64
        flags: c.i64 = self.get(hud.FLAGS, slot)
        start: c.i64 = hud.size(self.table, hud.DRAW if flags & hud.PHASE else hud.TILE, slot)
        end: c.i64 = hud.size(self.table, hud.TILE if flags & hud.PHASE else hud.DRAW, slot)
        ticks: c.i64 = signed_byte(self.get(hud.TIMER, slot))
        for axis in range(2):
            change: c.f64 = hud.side(end, axis) - hud.side(start, axis)
            growth: c.f64 = c.single(c.ratio(change, ticks)) if ticks else VANISHING
            self.put_real(hud.SIZE_X + axis, slot, c.to_real(hud.side(start, axis)))
            self.put_real(hud.GROWTH_X + axis, slot, growth)
        self.put(hud.FLAGS, slot, flags ^ hud.PHASE)

    def grow(self, slot: c.i64) -> None:
        axis: c.i64
        if self.get(hud.FLAGS, slot) & hud.FIXEDSCALE:
            for axis in range(2):
                size: c.f64 = self.get_real(hud.SIZE_X + axis, slot)
                size += self.get_real(hud.GROWTH_X + axis, slot)
                self.put_real(hud.SIZE_X + axis, slot, c.single(size))

    def wait(self, slot: c.i64, ticks: c.i64, place: c.i64) -> c.i64:
        self.put(hud.TIMER, slot, ticks & 255)
        self.put(hud.NEXT, slot, place)
        return WAITING

    def execute(self, slot: c.i64, place: c.i64) -> c.i64:
        """Run one command, and return the next. The two that make up most runs come first."""
        if self.program[3 * place] == hud.RESTART:
            return self.get(hud.LOOP_START, slot)
        opcode: c.i64 = self.program[3 * place]
        if opcode != hud.SET_ICON and opcode != hud.SET_CI and opcode != hud.SET_RGBA:
            return self.execute_rare(slot, place)
        self.put(hud.IMAGE, slot, place)
        if opcode != hud.SET_RGBA:
            self.put(hud.PALETTE, slot, place)
        self.wait(slot, self.program[3 * place + 1], place + 1)
        if self.get(hud.FLAGS, slot) & hud.FIXEDSCALE:
            self.begin_leg(slot)
        return WAITING

    def execute_rare(self, slot: c.i64, place: c.i64) -> c.i64:
        axis: c.i64
        opcode: c.i64 = self.program[3 * place]
        a: c.i64 = self.program[3 * place + 1]
        b: c.i64 = self.program[3 * place + 2]
        down: c.i64 = -1 if self.get(hud.FLAGS, slot) & hud.FLIPY else 1
        if opcode == hud.END:
            if not self.get(hud.FLAGS, slot) & hud.FINISHED:
                self.report(hud.FINISH_EVENT, slot, place)
            self.change_flags(slot, 0, hud.FINISHED)
            return self.wait(slot, 60, place)
        elif opcode == hud.DELETE:
            self.change_flags(slot, 0, hud.DELETED)
            return self.wait(slot, 60, place)
        elif opcode == hud.RANDOM_DELAY:
            return self.wait(slot, a + self.random(c.wrap32(b - a)), place + 1)
        elif opcode == hud.RANDOM_RESTART:
            return self.get(hud.LOOP_START, slot) if self.random(a) < b else place + 1
        elif opcode == hud.RANDOM_BRANCH:  # Its `a` targets follow it, one to a command.
            return self.enter(slot, self.program[3 * (place + 1 + self.random(a - 1)) + 1])
        elif opcode == hud.LOOP:
            self.put(hud.LOOP_START, slot, place + 1)
        elif opcode == hud.SET_TILE_SIZE:
            self.set_sizes(slot, a, a, 0)
        elif opcode == hud.AUTO_SCALE:
            self.set_sizes(slot, a, b, hud.REPEATED)
            for axis in range(2):
                self.put(
                    hud.STEP_X + axis, slot, texel_step(hud.side(b, axis), hud.side(a, axis), 1.0)
                )
        elif opcode == hud.FIXED_SCALE:
            self.set_sizes(slot, a, b, hud.FIXEDSCALE)
            self.change_flags(slot, hud.PHASE, 0)
        elif opcode == hud.SET_CUSTOM_SIZE:
            self.set_sizes(slot, 0x0808, 0x0808, hud.CUSTOM_SIZE)
            self.put(hud.CUSTOM, slot, a)
        elif opcode == hud.SET_SCALE:
            self.set_scale(slot, c.single(c.ratio(a, 65536)))
        elif opcode == hud.SET_ALPHA:
            self.set_alpha(slot, a & 255)
        elif opcode == hud.SET_OFFSET:
            self.put(hud.OFFSET_X, slot, signed_byte(a))
            self.put(hud.OFFSET_Y, slot, signed_byte(b * down))
        elif opcode == hud.ADD_OFFSET_X:
            self.put(hud.OFFSET_X, slot, signed_byte(self.get(hud.OFFSET_X, slot) + a))
        elif opcode == hud.ADD_OFFSET_Y:
            self.put(hud.OFFSET_Y, slot, signed_byte(self.get(hud.OFFSET_Y, slot) + a * down))
        elif opcode == hud.SET_FLAGS:
            self.change_flags(slot, 0, a)
        elif opcode == hud.CLEAR_FLAGS:
            self.change_flags(slot, a, 0)
        elif opcode == hud.ENABLE_CI4:
            self.change_flags(slot, 0, hud.FMT_CI4)
        elif opcode == hud.DISABLE_CI4:
            self.change_flags(slot, hud.FMT_CI4, 0)
        elif opcode == hud.USE_IA8:
            self.change_flags(slot, 0, hud.FMT_IA8)
        elif opcode == hud.SET_VARIABLE:
            self.change_flags(slot, hud.VARIABLE, (a & 255) << 24)
        elif opcode == hud.PLAY_SOUND:
            self.report(hud.SOUND_EVENT, slot, place)
        elif opcode == hud.SET_PIVOT and self.get(hud.FLAGS, slot) & hud.TRANSFORM:
            self.put(hud.PIVOT_X, slot, signed_short(a))
            self.put(hud.PIVOT_Y, slot, signed_short(b))
        return place + 1

    def run(self, slot: c.i64) -> None:
        """Run commands until one waits. An element that has run too many goes on next tick."""
        place: c.i64 = self.get(hud.NEXT, slot)
        patience: c.i64 = PATIENCE
        while patience:
            place = self.execute(slot, place)
            if place == WAITING:
                return
            patience -= 1
        self.wait(slot, 1, place)

    def step(self, slot: c.i64) -> None:
        """Let the element's wait pass, and run one command. Ticks can take over at any point."""
        while self.get(hud.TIMER, slot) != 1:
            self.put(hud.TIMER, slot, (self.get(hud.TIMER, slot) - 1) & 255)
            self.grow(slot)
        place: c.i64 = self.execute(slot, self.get(hud.NEXT, slot))
        if place == WAITING:
            self.grow(slot)
        else:
            self.put(hud.NEXT, slot, place)

    def count_down(self) -> c.i64:
        """Lower the timers, and list in `due` the slots that need more. Most only wait."""
        zero: lanes.Lanes = lanes.splat(0)
        all_flags: c.Ints = c.ints_at(self.table.wholes, hud.FLAGS * self.table.pitch)
        timers: c.Ints = c.ints_at(self.table.wholes, hud.TIMER * self.table.pitch)
        due: c.Ints = self.due
        end: c.i64 = self.end
        count: c.i64 = 0
        slot: c.i64 = 0
        while slot < end:
            flags: lanes.Lanes = lanes.load_ints(all_flags, slot)
            enabled: lanes.Lanes = lanes.equal(lanes.both(flags, lanes.splat(hud.DISABLED)), zero)
            running: lanes.Lanes = lanes.without(enabled, lanes.equal(flags, zero))
            # A lane that is chosen holds -1.
            timer: lanes.Lanes = lanes.add(lanes.load_ints(timers, slot), running)
            timer = lanes.both(timer, lanes.splat(255))
            lanes.store_ints(timers, slot, timer)
            extra: lanes.Lanes = lanes.both(flags, lanes.splat(hud.DELETED | hud.FIXEDSCALE))
            idle: lanes.Lanes = lanes.without(lanes.equal(extra, zero), lanes.equal(timer, zero))
            count = lanes.append(due, count, slot, lanes.to_bits(lanes.without(running, idle)))
            slot += lanes.WIDTH
        return count

    def update(self, first: c.i64, last: c.i64) -> c.i64:
        """Finish the tick for part of `due`. Returns how far it got before events needed room."""
        i: c.i64
        for i in range(first, last):
            slot: c.i64 = self.due[i]
            if not self.has_event_room():
                return i
            if self.get(hud.FLAGS, slot) & hud.DELETED:
                self.report(hud.DELETE_EVENT, slot, self.get(hud.NEXT, slot))
                self.free(slot)
                continue
            if self.get(hud.TIMER, slot) == 0:
                self.run(slot)
            self.grow(slot)
        return last
