#!/usr/bin/env python3
"""Models and packs Starfall's sprites. It needs `pip install numpy scipy pillow pyoxipng`."""

import numpy as np
from PIL import Image
from scipy import ndimage

from facets import Floats, Solid, around, finish, gem, grid, pair, render, rgb, spine, turned
from packing import json_frame, pack, save_json

WHITE, BLUE, CYAN = 0xE8F0FA, 0x2F7BEA, 0x58E8FF
IRON, STEEL = 0x565878, 0x9294B4
PINK, AMBER, VIOLET, EMBER = 0xFF4F9A, 0xFFC23C, 0xA468F0, 0xFF7040


def ship() -> list[Solid]:
    return [
        *pair(WHITE, [(3, -6, 1), (24, 12, -1), (23, 18, -1), (3, 15, 3), (3, 15, -2), (9, 8, 3)]),
        *pair(BLUE, [(21, -6, 0), (25, 12, 0), (24, 22, 0), (20, 15, 0), (22.5, 12, 4)]),
        *pair(BLUE, [(4, -15, 0), (11, -7, 0), (4, -4, 2), (4, -5, -1)]),
        *pair(STEEL, [(5, 2, 3), (9, 4, 3), (10, 20, 3), (4, 20, 3), (7, 6, 6.5), (7, 19, 6.5)]),
        *pair(CYAN, [(4.5, 20, 3), (9.5, 20, 3), (7, 24, 3), (7, 20, 6)], glows=True),
        *spine(WHITE, [(0, -27, 1), (4.5, -8, 0), (5.5, 10, 0), (2, 20, 1), (0, 12, 7), (2, -4, 6), (0, 0, -4)]),
        *spine(CYAN, [(0, -14, 5), (2.8, -4, 6), (0, 3, 7), (0, -4, 9.5)], glows=True),
    ]


def dart() -> list[Solid]:
    return [
        *pair(PINK, [(3, 9, 0), (20, -9, 0), (17, -18, 0), (3, -7, 0), (9, -4, 5)]),
        *pair(IRON, [(17, -14, 1), (21, -9, 1), (18, 8, 1), (15, -6, 1), (18, -7, 5)]),
        *spine(STEEL, [(0, 20, 0), (6, 0, 0), (4, -13, 0), (0, -10, 8), (0, 5, 7)]),
        *spine(PINK, gem((0, 0, 7), 3.6, 3), glows=True),
    ]


def wasp(flap: float) -> list[Solid]:
    wing = [(4, 2, 1), (13, 5 + flap, 0), (23, -6 + 2 * flap, 0), (12, -7 + flap, 0), (12, -1 + flap, 4)]
    return [
        *pair(AMBER, wing),
        *pair(IRON, [(4, 6, 0), (9, 11, 0), (3, 21, 0), (5, 11, 3)]),
        *spine(AMBER, [(0, -21, 0), (6, -10, 0), (3, -2, 0), (0, -9, 7)]),
        *spine(IRON, [(6.2, -10, 0), (5.2, -6, 0), (0, -11, 7.5), (0, -7, 7.5)]),
        *spine(STEEL, gem((0, 4, 0), 7.5, 7)),
        *spine(EMBER, gem((0, 5, 7), 3.4, 2), glows=True),
    ]


def spinner() -> list[Solid]:
    blade = pair(VIOLET, [(8, -8, 0), (18, -17, 0), (35, 3, 0), (12, 7, 0), (18, -6, 7)])[:1]
    lamp = pair(PINK, gem((20, -6, 6), 3, 2), glows=True)[:1]
    hub = [*spine(IRON, gem((0, 0, 2), 17, 8, 8)), *spine(STEEL, gem((0, 0, 9), 11, 4, 8))]
    return [*around(blade + lamp, 4), *hub, *spine(PINK, gem((0, 0, 13), 6, 3, 8), glows=True)]


def warden() -> list[Solid]:
    return [
        *pair(IRON, [(10, -20, 0), (48, -12, 0), (48, 6, 0), (10, 14, 0), (12, -8, 8), (46, -4, 5)]),
        *pair(EMBER, [(38, -30, 0), (55, -20, 0), (58, 10, 0), (45, 36, 0), (36, 8, 0), (44, -16, 11), (47, 8, 11)]),
        *pair(STEEL, [(22, -26, 2), (30, -24, 2), (30, 14, 2), (26, 28, 2), (22, 14, 2), (26, -18, 12), (26, 10, 12)]),
        *pair(AMBER, gem((46, -2, 11), 4, 2), glows=True),
        *spine(EMBER, [(11, -35, 0), (20, -10, 0), (16, 18, 0), (0, 38, 0), (7, -22, 14), (9, 8, 15)]),
        *spine(IRON, gem((0, -3, 14), 12, 4, 8)),
        *spine(AMBER, gem((0, -3, 18), 6.5, 3, 8), glows=True),
    ]


def boss_hull() -> list[Solid]:
    return [
        *pair(IRON, [(20, -50, 0), (44, -88, 0), (58, -40, 0), (30, -20, 0), (42, -48, 12)]),
        *pair(STEEL, [(20, 30, 0), (50, 24, 0), (44, 66, 0), (20, 94, 0), (36, 42, 14)]),
        *pair(PINK, [(31, 50, 9), (39, 50, 9), (27, 76, 5), (34, 54, 14)], glows=True),
        *pair(VIOLET, [(30, -48, 0), (78, -30, 0), (84, 6, 0), (52, 42, 0), (26, 30, 0), (56, -18, 20), (56, 10, 20)]),
        *pair(AMBER, gem((60, -4, 19), 6, 3), glows=True),
        *spine(VIOLET, [(0, -92, 0), (24, -50, 0), (16, -20, 0), (0, -52, 22)]),
        *spine(IRON, gem((0, 0, 4), 52, 20, 12)),
        *spine(STEEL, gem((0, 0, 22), 36, 6, 12)),
    ]


def boss_wing() -> list[Solid]:
    """The right one, with its shoulder at the left."""
    feather = [(-40, -9, 0), (10, -13, 0), (62, 0, 0), (6, 11, 0), (-40, 7, 0), (0, -1, 9)]
    feathers = [
        Solid(Solid(np.array(feather) * [length, 1, 1] + [36, 0, 3 * index], color).turned("z", angle).points - [52, 24, 0], color)
        for index, (color, length, angle) in enumerate([(IRON, 0.8, 62), (VIOLET, 1, 40), (STEEL, 1.15, 16), (VIOLET, 1.25, -10)])
    ]
    return [*feathers, *pair(IRON, gem((-46, -22, 12), 20, 10, 8))[:1], *pair(PINK, gem((-46, -22, 22), 8, 4, 8), glows=True)[:1]]


def boss_core() -> list[Solid]:
    tooth = pair(IRON, [(19, -6, 0), (19, 6, 0), (33, 0, 0), (23, 0, 7)])[:1]
    return [*around(tooth, 6), *spine(PINK, gem((0, 0, 2), 19, 10), glows=True)]


def crystal(color: int) -> list[Solid]:
    corner = pair(WHITE, [(11, -6, 0), (11, 6, 0), (19, 0, 0), (14, 0, 4)])[:1]
    return [*around(corner, 4), *spine(color, gem((0, 0, 0), 13, 3, 8))]


def ramp(level: Floats, stops: list[tuple[float, int]]) -> Floats:
    positions, colors = [stop[0] for stop in stops], np.array([rgb(stop[1]) for stop in stops])
    return np.dstack([np.interp(level, positions, channel) for channel in colors.T])


def bullet(color: int, size: tuple[int, int]) -> Image.Image:
    """A white heart, a coloured body and a dark rim: readable on anything."""
    x, y = grid(size)
    reach = np.hypot(x / (size[0] / 2), y / (size[1] / 2))
    alpha = np.interp(reach, [0.86, 1.0], [1, 0])
    return finish(ramp(reach, [(0.36, 0xFFFFFF), (0.52, color), (0.74, color), (0.86, 0x200414)]) * alpha[..., None], alpha)


def streak(size: tuple[int, int]) -> Image.Image:
    """A drop of light that points to the right."""
    x, y = grid(size)
    along = x / size[0] + 0.5
    heat = (np.minimum(along * 1.25, (1 - along) * 6) - (y / (size[1] / 2)) ** 2).clip(0, 1)
    alpha = (heat * 1.6).clip(0, 1)
    return finish(ramp(heat, [(0, 0x1848FF), (0.5, CYAN), (0.9, 0xFFFFFF)]) * alpha[..., None], alpha)


def blast(age: float) -> Image.Image:
    """A ball of plasma that hollows out and tears."""
    x, y = grid((72, 72))
    noise = ndimage.gaussian_filter(np.random.default_rng(3).standard_normal((y.size, x.size)), 14)
    reach = np.hypot(x, y) / (13 + 18 * age**0.5) + noise / noise.std() * (0.04 + 0.06 * age)
    heat = np.minimum((1 - reach) * 3.5, (reach - age * 1.5 + 0.75) * 1.6).clip(0, 1) * (1 - age**2)
    alpha = (heat * 2.2).clip(0, 1)
    return finish(ramp(heat, [(0, 0x3020C0), (0.3, BLUE), (0.6, CYAN), (0.9, 0xFFFFFF)]) * alpha[..., None], alpha)


def main() -> None:
    frames = {
        **{f"ship_{i}": render(turned(ship(), "y", (i - 2) * 24), (60, 64)) for i in range(5)},
        "dart": render(dart(), (48, 48)),
        **{f"wasp_{i}": render(wasp(flap), (52, 48)) for i, flap in enumerate([-2, 2])},
        **{f"spinner_{i}": render(turned(spinner(), "z", i * 11.25), (76, 76)) for i in range(8)},
        "warden": render(warden(), (124, 84)),
        "boss_hull": render(boss_hull(), (176, 196)),
        "boss_wing": render(boss_wing(), (140, 124)),
        "boss_core": render(boss_core(), (72, 72)),
        **{name: render(crystal(color), (44, 44)) for name, color in [("power", BLUE), ("repair", 0x1CB870), ("bomb", 0x10A8C0)]},
        **{f"blast_{i}": blast(i / 10) for i in range(10)},
        "orb": bullet(0xFF3C8C, (14, 14)),
        "seed": bullet(0xFF9A20, (14, 14)),
        "needle": bullet(0xFF4438, (24, 11)),
        "bolt": streak((34, 7)),
    }
    times = {"wasp": 70, "spinner": 33, "blast": 36}
    entries = {frame.name: json_frame(frame) for frame in pack(frames, "starfall.png", 1024)}
    for name, entry in entries.items():
        if (series := name.split("_")[0]) in times:
            entry["duration"] = times[series]
    entries["boss_wing"]["pivot"] = {"x": 24 / 140, "y": 40 / 124}
    save_json("starfall.json", entries, {"image": "starfall.png", "format": "RGBA8888", "scale": "2"})


if __name__ == "__main__":
    main()
