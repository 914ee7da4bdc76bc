"""Short ways to write scripts, and random ones."""

import re

from hypothesis import strategies as st

from spritecore import hud


def script(short, name="script"):
    """`;` ends a line, A2 shows icon A for 2 ticks, and H sets up a 16x16 CI4 element."""
    text = re.sub(r"^H\b", "EnableCI4; SetTileSize(16x16)", short)
    text = re.sub(r"(?:^|(?<=; ))([A-C])(\d+)\b", r"SetIcon(\2` ~ImageIcon:\1)", text)
    return hud.parse(re.sub(r"\b\d+x\d+\b", r".IconSize:\g<0>", text).replace("; ", "\n"), name)


def lines(name, *operands):
    return st.tuples(*operands).map(lambda words: f"{name} ( {' '.join(words)} )")


def numbers(low, high):
    return st.integers(low, high).map("{:X}".format)


words = numbers(-(2**31), 2**32 - 1)
presets = numbers(0, 0x19)
addresses = st.integers(0, 2**32 - 1).map("{:08X}".format)
script_flags = st.sets(st.sampled_from(list(hud.Flag)[:16])).map(lambda flags: f"{sum(flags):X}")


def commands(durations=words, amounts=words, masks=words, targets=addresses):
    return st.one_of(
        lines("SetRGBA", durations, words),
        lines("SetCI", durations, words, words),
        lines("SetIcon", durations, words, words),
        lines("SetIcon", durations, words, words, words, words),
        st.sampled_from(["End", "Delete", "Restart", "Loop", "EnableCI4", "DisableCI4", "UseIA8"]),
        lines("SetTileSize", presets),
        lines("SetSizesAutoScale", presets, presets),
        lines("SetSizesFixedScale", presets, presets),
        lines("SetScale", st.floats(0.001, 300).map(repr)),
        lines("RandomDelay", durations, durations),
        lines("RandomRestart", durations, durations),
        st.lists(targets, min_size=1, max_size=4).map(lambda t: f"RandomBranch ( {' '.join(t)} )"),
        *[lines(name, amounts) for name in ("AddTexelOffsetX", "AddTexelOffsetY", "SetAlpha")],
        *[lines(name, amounts) for name in ("SetVariable", "PlaySound")],
        *[lines(name, masks) for name in ("SetFlags", "ClearFlags")],
        *[lines(name, amounts, amounts) for name in ("SetTexelOffset", "SetCustomSize")],
        lines("SetRotPivotOffset", amounts, amounts),
    )
