"""Where the columns of `touching`'s plan begin, for a piece of a batch. See touch_records.pxd."""

PIECE = 128
A_LOOK, B_LOOK, A_ROW, B_ROW, DX, SPILLS, HAS_MORE, MISSES = range(0, 8 * PIECE, PIECE)
