#!/usr/bin/env python3
"""Paints and packs Swing's sprites. It needs `pip install numpy scipy pillow pyoxipng`."""

import numpy as np
from PIL import Image

from cartoon import INK, Drawing, blend
from packing import pack, save_plist

FUR, CREAM, SKIN = 0xF5A340, 0xFFF2DA, 0xFF9FA0


def hamster(stride: float, is_hurt: bool = False) -> Image.Image:
    art, swing, bob = Drawing(84, 76), np.cos(stride), 1.2 * np.sin(2 * stride)

    def leg(hip: float, phase: float, color: int) -> None:
        foot = (hip + 8 * np.cos(stride + phase), 24 + min(0, 4 * np.sin(stride + phase)))
        art.solid(blend(art.stroke([(hip, 14), foot], 3), art.oval((foot[0] + 2, foot[1]), 5, 3)), color)

    leg(-13, 0.7, 0xD87880)
    leg(9, 3.8, 0xD87880)
    art.solid(art.oval((-29, 7 + swing), 4.5, 3.6), CREAM)
    art.solid(art.oval((17 - swing, -21 + bob), 6, 7), 0xD88430)
    body = blend(art.oval((-6, 3 + bob), 23, 19), art.oval((13, -3 + bob), 19, 17), 5)
    belly = blend(art.oval((0, 20 + bob), 24, 12), art.oval((22, 6 + bob), 15, 10), 4)
    art.solid(body, FUR, patches=[(belly, CREAM), (art.oval((-12, -13 + bob), 15, 6, -20), 0xD87C28)])
    leg(-11, 0.0, SKIN)
    leg(11, 3.1, SKIN)
    art.solid(art.oval((3 - 1.5 * swing, -19 + bob), 7.5, 8), FUR, patches=[(art.oval((3.5 - 1.5 * swing, -18 + bob), 4.2, 5), SKIN)])
    art.fill(art.oval((14, 4 + bob), 4.5, 3), 0xFF7890, 0.65, 2)
    if is_hurt:
        art.fill(np.minimum(art.stroke([(16, -9), (22, -3)], 1), art.stroke([(16, -3), (22, -9)], 1)), INK)
        art.fill(art.oval((26, 6), 2.4, 3), INK)
    else:
        art.eye((19.5, -5.5 + bob), 4.2)
        art.fill(art.stroke([(22, 4 + bob), (25, 6 + bob), (28.5, 4 + bob)], 0.7), INK)
    art.solid(art.oval((31, -1 + bob), 2.6, 2.1), 0xFF6C88, 0.9)
    return art.image()


def rope() -> Image.Image:
    """It points right. All but its first 6 and its last 34 pixels can be stretched."""
    art = Drawing(64, 36)
    art.solid(art.stroke([(-29, 0), (4, 0)], 1.7), 0xF0D090, 1.0)
    for side in (-1, 1):
        art.solid(art.stroke([(27, 0), (25.5, side * 6), (21, side * 11), (14, side * 12.5)], 1.9), 0xD0DCF0, 1.2)
    art.solid(art.stroke([(8, 0), (28, 0)], 2.2), 0xD0DCF0, 1.2)
    art.solid(np.abs(art.oval((5, 0), 3.6, 3.6)) - 1.2, 0xF0B840, 1.1)
    return art.image()


def star(turn: float) -> Image.Image:
    art, width = Drawing(72, 72), np.cos(turn)
    art.fill(art.oval((0, 0), 20, 20), 0xFFD850, 0.4, 30)
    corners = [(radius * np.sin(i * np.pi / 5) * max(abs(width), 0.08), -radius * np.cos(i * np.pi / 5)) for i, radius in enumerate([21, 10.5] * 5)]
    facets = [(art.polygon([(0, 0), corners[i], (corners[i + 1][0] * 1.5, corners[i + 1][1] * 1.5)]), 0xF8A820) for i in range(0, 10, 2)]
    art.solid(art.polygon(corners, 2), 0xFFE468, patches=facets)
    return art.image()


def mushroom(squash: float) -> Image.Image:
    art = Drawing(72, 72)
    art.fill(art.oval((0, 0), 20, 20), 0x70FFA0, 0.35, 30)
    art.x, art.y = art.x / (1 + squash), (art.y - 20) * (1 + squash) + 20
    art.solid(blend(art.stroke([(0, -2), (2, 9), (0, 17)], 4), art.oval((0, 19), 8, 3.5)), CREAM)
    cap = blend(art.polygon([(2, -25), (10, -10), (22, 1), (-22, 1), (-8, -11)], 1.5), art.oval((0, 1), 24, 5))
    rings = [(np.abs(art.oval((1, -30), radius * 1.1, radius)) - 1.2, 0xD8FFE8) for radius in (17, 25, 32)]
    art.solid(cap, 0x38E0A0, patches=rings)
    return art.image()


def glare(art: Drawing, x: float, y: float) -> None:
    """Two cross eyes that look to the left."""
    for side in (-1, 1):
        eye = np.maximum(art.oval((x + side * 7, y), 5.6, 6), (y - 2.5 - side * 0.5 * (art.x - x - side * 7)) - art.y)
        art.fill(eye - 1, INK)
        art.fill(eye, 0xFFF6C0)
        art.fill(np.maximum(eye, art.oval((x + side * 7 - 1.6, y + 1), 2.4, 3.2)), INK)


def imp(flap: float) -> Image.Image:
    art = Drawing(104, 80)
    for side in (-1, 1):
        wing = [(16, -6), (33, -15 - 11 * flap), (45, -3 - 16 * flap), (36, -1 - 8 * flap), (33, 8 - 7 * flap), (25, 4 - 3 * flap), (17, 10)]
        art.solid(art.polygon([(side * x, y) for x, y in wing], 1), 0xA02858)
        art.solid(art.polygon([(side * 7, -19), (side * 18, -30), (side * 17, -13)], 1), CREAM)
        art.solid(art.oval((side * 9, 24 + flap), 4.5, 4), 0xA02858)
    art.solid(art.oval((0, 1), 23, 23), 0xF04858, patches=[(art.oval((-3, 19), 15, 11), 0xFF9080)])
    glare(art, -4, -4)
    art.fill(art.stroke([(-12, 9), (-4, 11), (4, 9)], 1), INK)
    for x in (-9, 1):
        art.fill(art.polygon([(x - 2, 10.5), (x + 2, 10.5), (x, 15)]), 0xFFFFFF)
    return art.image()


def ghost(wave: float) -> Image.Image:
    art = Drawing(104, 80)
    tail = [(-4, -23), (18, -14), (41, -7 + 4 * np.sin(wave)), (27, 2), (37, 11 + 4 * np.sin(wave + 2)), (19, 13), (23, 23 + 3 * np.sin(wave + 4)), (-6, 22)]
    art.solid(blend(art.oval((-11, 0), 25, 24), art.polygon(tail, 1.5)), 0xE080F8, patches=[(art.oval((-15, -5), 21, 19), 0xF4BCFF)])
    glare(art, -17, -4)
    art.fill(art.oval((-17, 11), 5, 3.6 + np.sin(wave)), INK)
    return art.image()


def leaf(color: int, width: float) -> Image.Image:
    art = Drawing(24, 24)
    art.fill(np.maximum(art.oval((0, 12 - width), 12, 12), art.oval((0, width - 12), 12, 12)), color)
    art.fill(art.stroke([(-11, 0), (6, 0)], 0.45), INK, 0.45)
    return art.image()


def glow() -> Image.Image:
    art = Drawing(24, 24)
    for radius, opacity in [(6, 0.25), (3, 0.5), (1.5, 1.0)]:
        art.fill(art.oval((0, 0), radius, radius), 0xFFFFFF, opacity, 2 * radius - 1)
    return art.image()


def cloud(seed: int) -> Image.Image:
    art, rng = Drawing(240, 90), np.random.default_rng(seed)
    shape = art.stroke([(-92, 22), (92, 22)], 12)
    for x in np.linspace(-66, 66, 5):
        radius = rng.uniform(30, 40) - abs(x) / 4.5
        shape = blend(shape, art.oval((x, 30 - radius), radius * 1.15, radius))
    art.fill(shape, 0xFFFFFF, blur=3)
    return art.image()


def main() -> None:
    def cycle(count: int) -> list[tuple[int, float]]:
        return [(index, 2 * np.pi * index / count) for index in range(count)]

    frames = {
        **{f"hamster_{i}": hamster(angle) for i, angle in cycle(8)},
        "ouch": hamster(1.0, is_hurt=True),
        "rope": rope(),
        **{f"star_{i}": star(angle / 2) for i, angle in cycle(8)},
        **{f"mushroom_{i}": mushroom(squash) for i, squash in enumerate([0.22, -0.1, -0.06, 0.0, 0.0, 0.02, 0.1])},
        **{f"imp_{i}": imp(np.sin(angle)) for i, angle in cycle(4)},
        **{f"ghost_{i}": ghost(angle) for i, angle in cycle(6)},
        **{f"leaf_{i}": leaf(*kind) for i, kind in enumerate([(0x78B858, 5), (0xD8A040, 6), (0x409878, 4)])},
        **{f"cloud_{i}": cloud(i) for i in range(2)},
        "glow": glow(),
    }
    save_plist("swing.plist", pack(frames, "swing.png", 1024), "swing.png")


if __name__ == "__main__":
    main()
