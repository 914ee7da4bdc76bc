"""Small art for the commands to read, and ways to look at what they write."""

import numpy as np

import spritecore as sc

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)
SCRIPT = "SetTileSize ( .IconSize:8x8 )\nLoop\nSetRGBA ( 2 ~ImageRGBA:red )\n"
SCRIPT += "SetRGBA ( 3 ~ImageRGBA:blue )\nRestart\nEnd\n"


def wedge(colour, width=8, height=8):
    return sc.Image.from_array(np.tri(height, width, dtype=np.uint8)[..., None] * np.uint8(colour))


def shown(frame):
    canvas = sc.Canvas(256, 256)
    canvas.blit(frame, 128, 128)
    return canvas.to_image()


def colours_in(path):
    return set(map(tuple, sc.Image.open(path).to_array().reshape(-1, 4)[:, :3].tolist()))
