"""What the flat entry points add to the vocabulary. See flat_records.pxd."""

from contextlib import nullcontext

REFUSED = -1
"""What an entry point returns, in place of an answer, for an argument that it cannot take."""

gil = nullcontext()
