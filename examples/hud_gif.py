"""Render a HUD script to hud.gif. With a mod's folder and a script's name, render that instead."""

import argparse

import numpy as np

import spritecore as sc
from spritecore import hud, n64

COIN = """
SetVisible
SetTileSize ( .IconSize:32x32 )
SetFlags ( 20000000 )                       % DROP_SHADOW
Loop
    SetScale ( 1.0 )
    SetTexelOffset ( 0 0 )
    SetIcon ( 12` ~ImageIcon:coin/front )
    AddTexelOffsetY ( -4 )
    SetIcon ( 3 ~ImageIcon:coin/turning )
    AddTexelOffsetY ( -2 )
    SetIcon ( 3 ~ImageIcon:coin/edge )
    AddTexelOffsetY ( 2 )
    SetFlags ( 1000 )                       % FLIPX
    SetIcon ( 3 ~ImageIcon:coin/turning )
    ClearFlags ( 1000 )
    AddTexelOffsetY ( 4 )
    RandomRestart ( 2 1 )
    SetScale ( 1.25 )
    SetIcon ( 4 ~ImageIcon:coin/front )
Restart
End
"""
GOLD = bytes.fromhex("0000 6981 DCC3 FE8B FFEF").ljust(32, b"\0")


def coin(half_width: float) -> sc.Image:
    """A 32x32 CI4 icon, through the bytes that a ROM would hold."""
    y, x = np.mgrid[:32, :32] - 15.5
    x = x / half_width * 14
    radius = np.hypot(x, y)
    is_shiny = (radius < 9) & (abs(x + y + 4) < 2)
    indices = np.select([is_shiny, radius < 9, radius < 12, radius < 14], [4, 3, 2, 1])
    texels = n64.encode(sc.Image.from_indexed(indices, n64.decode_palette(GOLD)), "ci4")
    return n64.decode_image(texels, "ci4", 32, 32, GOLD)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mod", nargs="?")
    parser.add_argument("script", nargs="?", default="Coin")
    options = parser.parse_args()
    if options.mod:
        library = hud.load(options.mod)
    else:
        icons = {"coin/front": coin(14), "coin/turning": coin(9), "coin/edge": coin(3)}
        library = hud.Library(icons, {"Coin": COIN})
    pictures = hud.preview(options.script, library, 96, background=(120, 170, 230), zoom=4)
    sc.save_animation("hud.gif", pictures, 1000 / hud.TICKS_PER_SECOND)
    print(f"Wrote hud.gif: {len(pictures)} ticks of {options.script}")


if __name__ == "__main__":
    main()
