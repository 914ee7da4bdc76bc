"""`Fuzz`: the shimmer of a spectre."""

from typing import Any

from spritecore_native.making import reduced
from spritecore_native.shimmer import Shimmer

from .colours import FUZZ_ROW, Colours

_READS_BELOW = [sign == "+" for sign in "+-+-++-++-+++-+++----+--++++-+-++--++----++++-++-+"]


class Fuzz(Shimmer):
    """Draws frames as a dark shimmer of what is behind them. Keep one for each view.

    A canvas holds colours and not indices, so each pixel counts as the first of the nearest colours
    in the PLAYPAL palette `palette_number`, which should be the one that the view is drawn in.
    """

    def __init__(self, colours: Colours, palette_number: int = 0, *, step: int = 0) -> None:
        if not isinstance(colours, Colours):
            raise TypeError(f"colours must be those of a SpriteSet, got {colours!r}")
        darker = colours.palette(palette_number, light=FUZZ_ROW)
        super().__init__(colours.palette(palette_number), darker, _READS_BELOW)
        self._arguments = colours, palette_number
        self.step = step

    def __reduce__(self) -> tuple[Any, ...]:
        colours, number = self._arguments
        return reduced(self, Fuzz.__init__, colours, palette_number=number, step=self.step)

    def __repr__(self) -> str:
        return f"<Fuzz at step {self.step}>"
