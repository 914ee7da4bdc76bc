# cython: nonecheck=True
# One made by a bare `__new__` has no actor.
"""`Playback`: one animation that one actor is running."""

from __future__ import annotations

from typing import Any

from . import arguments, art, c, handle, limits, tracks


def blank() -> Playback:
    return Playback.__new__(Playback)


class Playback:
    """Made by `Actor.play`. Once it has stopped, all but `running` and `stop` raise `KeyError`."""

    def __init__(self, actor: handle.Handle, playback_id: c.i64) -> None:
        self.actor = actor
        self.id = playback_id
        track: c.i64 = self.namesake() if actor.alive else 0
        self._era = actor._table.tracks.eras[track]

    def find(self) -> c.i64:
        track: c.i64 = self.namesake()
        return track if self.actor._table.tracks.eras[track] == self._era else 0

    def namesake(self) -> c.i64:
        """The actor's track that has this id. After a restore it may be another."""
        track: c.i64 = self.actor._table.heads[self.actor._row()]
        while track and self.actor._table.tracks.ids[track] != self.id:
            track = self.actor._table.tracks.following[track]
        return track

    def track(self) -> c.i64:
        track: c.i64 = self.find()
        if not track:
            raise KeyError(f"playback {self.id} of actor {self.actor.id} has stopped")
        return track

    def step(self) -> c.i64:
        track: c.i64 = self.track()
        return self.actor._table.tracks.steps[track]

    def has_state(self, bit: c.i64) -> c.flag:
        track: c.i64 = self.track()
        return self.actor._table.tracks.states[track] & bit != 0

    @property
    def running(self) -> bool:
        """Whether it has not been stopped. One that has finished may still be running."""
        return self.actor.alive and self.find() != 0

    @property
    def finished(self) -> bool:
        """Whether an animation that plays once has reached its end."""
        return self.has_state(tracks.FINISHED)

    @property
    def paused(self) -> bool:
        return self.has_state(tracks.PAUSED)

    @property
    def animation(self) -> Any:
        """What is being played: an `Animation`, or a `Frame` or `FrameSet` that stands still."""
        return self.actor._table.library.source_of(self.step())

    @property
    def frame(self) -> Any:
        """The frame that it shows now."""
        return self.actor._table.library.frame_of(self.step())

    @property
    def frame_index(self) -> int:
        """Setting it goes to the beginning of that frame."""
        step: c.i64 = self.step()
        return self.actor._table.library.steps[step].frame

    @frame_index.setter
    def frame_index(self, value: Any) -> None:
        with self.actor._table.guard:
            step: c.i64 = self.actor._table.library.step_of(self.step(), "frame_index", value)
            self.actor._table.tracks.jump(self.actor._table.library.steps, self.track(), step)
            self.actor._table.show_tracks(self.actor._row())

    @property
    def time(self) -> float:
        """Ticks since the beginning of the current cycle."""
        track: c.i64 = self.track()
        return self.actor._table.tracks.time_of(self.actor._table.library.steps, track) / art.TICK

    @property
    def speed(self) -> float:
        """Ticks of the animation for each tick of the world."""
        track: c.i64 = self.track()
        return self.actor._table.tracks.speeds[track]

    @speed.setter
    def speed(self, value: Any) -> None:
        speed: c.f64 = arguments.number("speed", value, 0, limits.TICKS, True)
        self.pace(speed, self.paused)

    def pause(self) -> None:
        """Hold the clock until `resume`."""
        self.pace(self.speed, True)

    def resume(self) -> None:
        """Let the clock run again."""
        self.pace(self.speed, False)

    def pace(self, speed: c.f64, is_paused: c.flag) -> None:
        track: c.i64 = self.track()
        self.actor._table.tracks.pace(self.actor._table.library.steps, track, speed, is_paused)

    def seek(self, time: Any) -> None:
        """Go to a time. If that is past the end of an animation that plays once, it finishes at
        the next advance."""
        moment: c.i64 = round(arguments.number("time", time, 0, limits.TICKS, True) * art.TICK)
        track: c.i64 = self.track()
        self.actor._table.tracks.states[track] &= ~tracks.FINISHED
        self.actor._table.tracks.seek(self.actor._table.library.steps, track, moment)
        self.actor._table.show_tracks(self.actor._row())

    def replace(self, animation: Any) -> None:
        """Play another animation from its beginning, keeping this place in the order and this
        speed. A pause ends."""
        with self.actor._table.guard:
            self.actor._table.tidy()
            step: c.i64 = self.actor._table.library.add("animation", animation)
            self.actor._table.tracks.jump(self.actor._table.library.steps, self.track(), step)
            self.actor._table.show_tracks(self.actor._row())
            self.resume()

    def stop(self) -> None:
        """End it. If it was the primary animation, the next oldest takes over."""
        if self.running:
            self.actor._table.stop(self.actor._row(), self.find())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Playback):
            return NotImplemented
        return (self.id, self._era, self.actor) == (other.id, other._era, other.actor)

    def __hash__(self) -> int:
        return hash(self.id)

    def __reduce__(self) -> tuple[Any, ...]:
        return blank, (), (self.actor, self.id, self._era)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self.actor, self.id, self._era = state

    def __repr__(self) -> str:
        return f"<Playback {self.id} of actor {self.actor.id}>"
