"""The numbers that the walkers' table and scripts are written in. See walk_records.pxd."""

# The columns of a walker's row. Its position is the top-left corner of its box.
X, Y, WIDTH, HEIGHT, TARGET_X, TARGET_Y = range(6)
SPEED, CREDIT = 6, 7
"""Hundredths of a turn: how many it gains each tick, and how many it has left over."""
WAKE, STEPS, STEPPED_UNTIL = 8, 9, 10
"""The tick at which it acts again; pixels walked since it rested; the end of a direct step."""
FACING, MODE, ACTIVE, OBSTRUCT, OBSTRUCTABLE = range(11, 16)
FOLLOWER, LEADER, HEAD, TRAIL_END = range(16, 20)
"""Its neighbours in a line or -1; the first of that line; the oldest entry of its trail."""
SCRIPT, COMMAND, UNIT = 20, 21, 22
"""Where its script begins; how far into it the next order lies; the pixels in one unit."""
DELAY, FIRST_COLUMN, FIRST_ROW, LAST_COLUMN, LAST_ROW = range(23, 28)
SHOWN, VISIBLE, LUCENT, CHARACTER = range(28, 32)
"""For drawing. SHOWN is a frame that overrides the walk, or -1."""
FIELDS = 32

STILL, WANDER_ZONE, WANDER_BOX, SCRIPTED = range(4)
DOWN, UP, LEFT, RIGHT = range(4)

# An order is one of these, and three numbers. WALK takes a facing, dx and dy, and the rest one.
WALK, GO_TO_COLUMN, GO_TO_ROW, SET_SPEED, SET_UNIT, WAIT, FACE, SHOW, REPEAT, HALT = range(10)

TILE = 16
TRAIL = 16
"""The steps by which a follower lags."""
