# cython: nonecheck=True
# A subclass may use itself before it has called __init__, when its kernel objects are still None.
"""An actor's identity and simple properties: the base of `Actor`."""

from __future__ import annotations

from typing import Any

from . import actors, arguments, c, fields, scene


class Handle:
    def _attach(self, world: scene.Scene, row: c.i64) -> None:
        self.world: Any = world
        self._table = world._table
        self.id, self._era = self._table.ids[row], self._table.eras[row]
        self._last_row = row

    def _row(self) -> c.i64:
        """Valid until Python code next runs, so a method checks its arguments first."""
        self._table.guard.check()
        row: c.i64 = self._table.find_born(self.id, self._era, self._last_row)
        if row < 0:
            raise self._table.missing(self.id)
        self._last_row = row
        return row

    def _read(self, field: c.i64) -> c.f64:
        return fields.read(self._table, self._row(), field)

    def _write(self, field: c.i64, value: Any) -> None:
        self._table.guard.enter()
        try:
            if field == fields.PALETTE:
                self._table.tidy()
            checked: c.f64 = fields.check(self._table, field, value)
            fields.write(self._table, self._row(), field, checked)
        finally:
            self._table.guard.leave()

    @property
    def alive(self) -> bool:
        """Whether it is still in its world."""
        self._table.guard.check()
        return self._table.find_born(self.id, self._era, self._last_row) >= 0

    @property
    def xy(self) -> tuple[float, float]:
        """The position. Fractions are kept, and floored when used."""
        row: c.i64 = self._row()
        return self._table.xy[2 * row], self._table.xy[2 * row + 1]

    @xy.setter
    def xy(self, value: Any) -> None:
        x, y = value if type(value) is tuple and len(value) == 2 else arguments.pair("xy", value)
        self._move_to(x, y)

    def move_to(self, x: Any, y: Any) -> None:
        """Set the position."""
        self._move_to(x, y)

    def _move_to(self, x: Any, y: Any) -> None:
        new_x: c.f64 = arguments.coordinate("x", x)
        new_y: c.f64 = arguments.coordinate("y", y)
        self._table.move(self._row(), new_x, new_y)

    def move(self, dx: Any, dy: Any) -> None:
        """Add to the position."""
        across: c.f64 = arguments.finite("dx", dx)
        down: c.f64 = arguments.finite("dy", dy)
        row: c.i64 = self._row()
        x: c.f64 = self._table.xy[2 * row] + across
        y: c.f64 = self._table.xy[2 * row + 1] + down
        if max(c.fabs(x), c.fabs(y)) > arguments.REACH:
            self._move_to(x, y)  # Raises.
        self._table.move(row, x, y)

    @property
    def x(self) -> float:
        return self._read(fields.X)

    @x.setter
    def x(self, value: Any) -> None:
        self._write(fields.X, value)

    @property
    def y(self) -> float:
        return self._read(fields.Y)

    @y.setter
    def y(self, value: Any) -> None:
        self._write(fields.Y, value)

    @property
    def z(self) -> float:
        """Higher is drawn in front. Among equals, the later spawn is."""
        return self._read(fields.Z)

    @z.setter
    def z(self, value: Any) -> None:
        self._write(fields.Z, value)

    @property
    def layer(self) -> int:
        """A set of 32 bits. With none set, the actor collides with nothing."""
        return c.floor(self._read(fields.LAYER))

    @layer.setter
    def layer(self, value: Any) -> None:
        self._write(fields.LAYER, value)

    @property
    def visible(self) -> bool:
        """An invisible actor is neither drawn nor picked, but still collides."""
        return self._read(fields.VISIBLE) != 0

    @visible.setter
    def visible(self, value: Any) -> None:
        self._write(fields.VISIBLE, value)

    @property
    def flip_x(self) -> bool:
        """Whether it is mirrored left to right, with its boxes and hotspots."""
        return self._read(fields.FLIP_X) != 0

    @flip_x.setter
    def flip_x(self, value: Any) -> None:
        self._write(fields.FLIP_X, value)

    @property
    def flip_y(self) -> bool:
        """Whether it is upside down, with its boxes and hotspots."""
        return self._read(fields.FLIP_Y) != 0

    @flip_y.setter
    def flip_y(self, value: Any) -> None:
        self._write(fields.FLIP_Y, value)

    @property
    def smooth(self) -> bool:
        """Whether it is drawn interpolated when scaled or turned. Collision ignores it."""
        return self._read(fields.SMOOTH) != 0

    @smooth.setter
    def smooth(self, value: Any) -> None:
        self._write(fields.SMOOTH, value)

    @property
    def antialias(self) -> bool:
        """Whether its outline is drawn soft when scaled or turned. Collision ignores it."""
        return self._read(fields.ANTIALIAS) != 0

    @antialias.setter
    def antialias(self, value: Any) -> None:
        self._write(fields.ANTIALIAS, value)

    @property
    def scale(self) -> float:
        """Sets both `scale_x` and `scale_y`. Reads `scale_x`."""
        return self._read(fields.SCALE)

    @scale.setter
    def scale(self, value: Any) -> None:
        self._write(fields.SCALE, value)

    @property
    def scale_x(self) -> float:
        return self._read(fields.SCALE_X)

    @scale_x.setter
    def scale_x(self, value: Any) -> None:
        self._write(fields.SCALE_X, value)

    @property
    def scale_y(self) -> float:
        return self._read(fields.SCALE_Y)

    @scale_y.setter
    def scale_y(self, value: Any) -> None:
        self._write(fields.SCALE_Y, value)

    @property
    def rotation(self) -> float:
        """Degrees clockwise, about the position."""
        return self._read(fields.ROTATION)

    @rotation.setter
    def rotation(self, value: Any) -> None:
        self._write(fields.ROTATION, value)

    @property
    def skew(self) -> float:
        """Degrees by which upright edges lean, with their tops to the right."""
        return self._read(fields.SKEW)

    @skew.setter
    def skew(self, value: Any) -> None:
        self._write(fields.SKEW, value)

    @property
    def quad(self) -> Any:
        """Where the image's corners go, relative to the position, or None.

        They are its top-left, top-right, bottom-right and bottom-left, after any flips. While there
        is a quad, scale, rotation and skew have no effect. Only a parallelogram is smoothed.
        """
        row: c.i64 = self._row()
        if not self._table.states[row] & actors.HAS_QUAD:
            return None
        return tuple(map(tuple, self._table.columns["quads"][row].tolist()))

    @quad.setter
    def quad(self, value: Any) -> None:
        i: c.i64
        corners = None if value is None else fields.corners_of(value, -1)
        with self._table.guard:
            row: c.i64 = self._row()
            if corners is not None:
                self._table.reserve_quads()
                numbers: c.Reals = c.reals_of(corners)
                for i in range(8):
                    fields.write(self._table, row, fields.CORNERS + i, numbers[i])
            fields.write(self._table, row, fields.QUAD, corners is not None)

    @property
    def bilinear(self) -> bool:
        """Whether a convex quad is filled bilinearly, as others are, and not in perspective."""
        return self._read(fields.BILINEAR) != 0

    @bilinear.setter
    def bilinear(self, value: Any) -> None:
        self._write(fields.BILINEAR, value)

    @property
    def opacity(self) -> float:
        """From 0 to 1."""
        return self._read(fields.OPACITY)

    @opacity.setter
    def opacity(self, value: Any) -> None:
        self._write(fields.OPACITY, value)

    @property
    def blend(self) -> str:
        """How its colours combine with the canvas's: "normal", "add", "multiply" or an ink."""
        return fields.blend_name(self._read(fields.BLEND))

    @blend.setter
    def blend(self, value: Any) -> None:
        self._write(fields.BLEND, value)

    @property
    def tint(self) -> tuple[int, ...]:
        """A colour that multiplies the image's."""
        return tuple(int(self._read(fields.TINT)).to_bytes(4, "little"))

    @tint.setter
    def tint(self, value: Any) -> None:
        self._write(fields.TINT, value)

    @property
    def dark_tint(self) -> tuple[int, ...]:
        """The colour that the image's black becomes, as its white becomes `tint`."""
        return tuple(int(self._read(fields.DARK_TINT)).to_bytes(4, "little"))

    @dark_tint.setter
    def dark_tint(self, value: Any) -> None:
        self._write(fields.DARK_TINT, value)

    @property
    def mixing(self) -> str:
        """How opacity is applied: "alpha" in 255ths, or "percent" or "percent_floor" in 100ths."""
        return fields.mixing_name(self._read(fields.MIXING))

    @mixing.setter
    def mixing(self, value: Any) -> None:
        self._write(fields.MIXING, value)

    @property
    def palette(self) -> Any:
        """Colours that replace an indexed image's own, or None."""
        return self._table.library.palettes[c.floor(self._read(fields.PALETTE))]

    @palette.setter
    def palette(self, value: Any) -> None:
        self._write(fields.PALETTE, value)

    def __index__(self) -> int:
        """An actor stands for its id wherever one is wanted, unless the id now names another."""
        if not self.alive and self._table.find(self.id, self._last_row) >= 0:
            raise self._table.missing(self.id)
        return self.id

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle):
            return NotImplemented
        return self.world is other.world and self.id == other.id and self._era == other._era

    def __hash__(self) -> int:
        return hash(self.id)
