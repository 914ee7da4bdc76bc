"""Runs of the game's own routines. Elements are at (100, 100), and the random state is 1."""

import pytest

from spritecore import hud
from tests.hud.scripts import script

READINGS = {
    "image": lambda e: e.image,
    "timer": lambda e: e.timer,
    "flags": lambda e: f"{e.flags:X}",
    "alpha": lambda e: e.alpha,
    "variable": lambda e: e.variable,
    "offset": lambda e: "{},{}".format(*e.offset),
    "x": lambda e: e.offset_x,
    "step": lambda e: e.texel_step[0],
    "steps": lambda e: "{},{}".format(*e.texel_step),
    "size": lambda e: e.size[0],
    "rect": lambda e: "{},{},{},{}".format(*e.rect(console_edges=True)),
    "drawn": lambda e: "yes" if e.visible else "no",
}
BRANCHES = {name: script(f"{icon}1; Restart; End") for name, icon in ["PA", "QB", "RC"]}

# A reading for each tick from creation on. A dash skips one.
TRACES = {
    "H; Loop; A2; B1; Restart; End": {
        "image": "A A B A A B A",
        "timer": "2 1 1 2 1 1 2",
        "flags": "4001 " * 7,
        "rect": "92,92,16,16 " * 7,
    },
    "H; A2; End": {
        "flags": "4001 4001 4005",
        "timer": "- - 60 " + "- " * 58 + "1 60",
        "image": "A " * 63,
        "drawn": "yes " * 63,
    },
    "H; A2; Delete; End": {"flags": "- - 44001 freed", "drawn": "yes yes yes"},
    "H; AddTexelOffsetX(1); A1; Loop; AddTexelOffsetY(2); B1; Restart; End": {
        "image": "A B B B",
        "offset": "1,0 1,2 1,4 1,6",
        "rect": "- - - 93,98,16,16",
    },
    "H; AddTexelOffsetX(64); A1; Restart; End": {"x": "100 -56 44 -112 -12"},
    "H; A0; B200; C1; End": {
        "image": "A " * 256 + "B " * 200 + "C C",
        "flags": "4001 " * 457 + "4005",
    },
    "H; SetAlpha(80); A1; SetAlpha(255`); A1; SetAlpha(100); A1; End": {
        "alpha": "128 255 0",
        "flags": "4021 4001 4021 4025",
    },
    (
        "EnableCI4; SetTileSize(32x32); SetTexelOffset(3 -3); A1; SetScale(1.5); A1; "
        "SetTileSize(32x32); A1; End"
    ): {
        "flags": "4001 4811 4011",
        "step": "1024 682 1024",
        "rect": "87,81,31,31 80,72,47,47 79,73,47,47",
    },
    "EnableCI4; SetSizesFixedScale(16x16 32x32); Loop; A4; Restart; End": {
        "size": "16 20 24 28 28 24 20 16 20 24 28 32 28",
        "step": "1024 819 682 585",
        "flags": "4301 " * 4 + "4101 " * 4,
        "rect": "- " * 11 + "84,84,32,32",
    },
    "EnableCI4; SetSizesFixedScale(16x16 24x24); A2; End": {
        "size": "16 20 24 28 32 36",
        "flags": "- - 4305 4305 4305",
    },
    "EnableCI4; SetSizesAutoScale(16x8 48x24); SetTexelOffset(1 1); A1; End": {
        "flags": "4801",
        "steps": "341,341",
        "rect": "79,91,48,24",
    },
    "H; A1; SetCustomSize(10` 6); B1; SetTileSize(8x8); C1; End": {
        "image": "A B C",
        "flags": "104001 " * 3,
        "rect": "95,97,10,6 " * 3,
    },
    "EnableCI4; A1; End": {"flags": "4001 4005", "drawn": "no no no"},
    (
        "H; SetFlags(3000); SetTexelOffset(2 3); A1; AddTexelOffsetY(1); ClearFlags(2000); A1; "
        "AddTexelOffsetY(1); A1; End"
    ): {"offset": "2,-3 2,-4 2,-3", "flags": "7001 5001 5001"},
    "H; SetVariable(5); A1; SetVariable(12); A1; SetVariable(0); A1; End": {
        "flags": "5004001 12004001 10004001",
        "variable": "5 2 0",
        "drawn": "yes no no no",
    },
    "H; Loop; PlaySound(3F1); ClearFlags(200000); A2; SetFlags(200000); A1; Restart; End": {
        "drawn": "yes yes no yes yes no",
        "sounds": "[1009] [] [] [1009] [] []",
    },
    "H; Loop; A1; RandomDelay(2 5); B1; Restart; End": {
        "timer": "- 3 - - - - 5 - - - - - - 2 - - - 4",
        "image": " ".join("B" if tick in (4, 11, 15, 21) else "A" for tick in range(22)),
    },
    "H; Loop; A1; RandomRestart(100` 70`); B1; Restart; End": {
        "image": "A A B A A A A B A A B A A",
        "seed": "- " * 12 + "8874CC9E",
    },
    "H; Loop; RandomBranch(P Q R); End": {"image": "B C A B A C B C B"},
    "EnableCI4; SetTileSize(48x48); SetFlags(20000000); A1; End": {"rect": "76,76,47,47"},
    "EnableCI4; SetTileSize(24x24); SetScale(0.7); A1; End": {
        "flags": "4811",
        "size": "16",
        "step": "1462",
        "rect": "92,92,15,15",
    },
}


@pytest.mark.parametrize("short", TRACES, ids=range(1, 22))
def test_trace(short):
    for name, readings in TRACES[short].items():
        screen = hud.Hud(hud.Library(scripts=BRANCHES))
        element = screen.spawn(script(short), 100, 100)
        events = screen.events()
        for tick, expected in enumerate(readings.split()):
            if name in READINGS:
                found = READINGS[name](element) if element.alive else "freed"
            else:
                found = events.sounds if name == "sounds" else f"{screen.seed:X}"
            assert expected in ("-", str(found)), f"{name} at tick {tick}"
            events = screen.tick()


@pytest.mark.parametrize(
    ("limit", "expected"),
    [
        (1, [0, 1, 0, 1, 0, 1, 1, 1]),
        (2, [1, 2, 0, 1, 0, 2, 1, 2]),
        (3, [1, 3, 0, 2, 1, 2, 2, 3]),
        (-3, [1, 3, 0, 2, 1, 2, 2, 3]),
        (100, [36, 88, 18, 65, 26, 71, 55, 81]),
    ],
)
def test_random_sequences(limit, expected):
    screen = hud.Hud()
    assert [screen.random(limit) for _ in expected] == expected


def test_random_states():
    screen = hud.Hud()
    assert (screen.random(0), screen.seed) == (0, 1)
    for state in (0x5D588B66, 0xE0AF613F, 0x2FA692DC, 0xA61564CD, 0x43A413E2):
        screen.random(2)
        assert screen.seed == state
