#!/usr/bin/env python3
"""Paints the bands of Swing's forest, which repeat across. It needs `pip install numpy pillow pyoxipng`."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from packing import FOLDER, save_png

WIDTH, SAMPLES = 1536, 3
Point = tuple[float, float]
RNG = np.random.default_rng(8)


class Band:
    def __init__(self, height: int) -> None:
        self.height = height
        self.image = Image.new("RGBA", (WIDTH, height))
        self.begin()

    def begin(self) -> None:
        self.mask = Image.new("L", (WIDTH * SAMPLES, self.height * SAMPLES))
        self.pen = ImageDraw.Draw(self.mask)

    def polygon(self, points: Sequence[Point]) -> None:
        for shift in (-WIDTH, 0, WIDTH):
            self.pen.polygon([((x + shift) * SAMPLES, y * SAMPLES) for x, y in points], 255)

    def oval(self, x: float, y: float, across: float, down: float) -> None:
        self.polygon([(x + across * np.cos(a), y + down * np.sin(a)) for a in np.linspace(0, 2 * np.pi, 48)])

    def hills(self, level: float, swell: float) -> None:
        xs = np.arange(-8, WIDTH + 9, 8)
        waves = (np.sin(2 * np.pi * (count * xs / WIDTH + RNG.random())) / count for count in (2, 3, 5, 9))
        self.polygon([*zip(xs, level + swell * np.sum(list(waves), axis=0)), (WIDTH + 8, self.height), (-8, self.height)])

    def fir(self, x: float, top: float, height: float) -> None:
        self.polygon([(x, top), (x + height / 30, self.height), (x - height / 30, self.height)])
        for tier in np.linspace(0, 0.72, 7):
            y, reach = top + height * tier, height * (0.075 + 0.24 * tier) * RNG.uniform(0.9, 1.1)
            hem = y + height * 0.2
            self.polygon([(x, y), (x + reach * 0.45, hem - height * 0.07), (x + reach, hem), (x, hem - height * 0.025), (x - reach, hem), (x - reach * 0.45, hem - height * 0.07)])

    def oak(self, x: float, top: float, height: float) -> None:
        self.polygon([(x - 5, top + height * 0.3), (x + 5, top + height * 0.3), (x + height / 18, self.height), (x - height / 18, self.height)])
        for _ in range(26):
            angle, reach, radius = RNG.uniform(0, 2 * np.pi), RNG.uniform(0.1, 0.24) * height, RNG.uniform(0.06, 0.1) * height
            self.oval(x + reach * 1.15 * np.cos(angle), top + height * 0.3 + reach * 0.85 * np.sin(angle), radius * 1.2, radius)
        self.oval(x, top + height * 0.3, height * 0.2, height * 0.16)

    def blade(self, x: float, height: float, lean: float) -> None:
        up = np.linspace(0, 1, 8)
        sides = [[(x + lean * t * t + side * 4.5 * (1 - t), self.height - height * t) for t in up] for side in (-1, 1)]
        self.polygon(sides[0] + sides[1][::-1])

    def paint(self, stops: Sequence[tuple[float, int]]) -> None:
        """Colours what has been drawn since the last time, from the top down."""
        rows = [np.interp(np.arange(self.height), [y for y, _ in stops], [color >> shift & 255 for _, color in stops]) for shift in (16, 8, 0)]
        layer = Image.fromarray(np.tile(np.stack(rows, -1)[:, None].round().astype(np.uint8), (1, WIDTH, 1)))
        layer.putalpha(self.mask.reduce(SAMPLES))
        self.image.alpha_composite(layer)
        self.begin()

    def save(self, name: str) -> None:
        save_png(self.image, FOLDER / f"forest-{name}.png")


def spread(count: int) -> list[float]:
    return [(index + RNG.uniform(0.1, 0.9)) * WIDTH / count for index in range(count)]


def main() -> None:
    far = Band(720)
    far.hills(-50, 0)
    far.paint([(0, 0x1C1C50), (230, 0x2C3C70), (420, 0x4C6484), (520, 0x94848C)])
    far.hills(455, 55)
    far.paint([(380, 0x405480), (600, 0x5C7088)])
    far.hills(590, 16)
    for x in spread(64):
        far.fir(x, RNG.uniform(455, 525), 130)
    far.paint([(450, 0x2C486C), (680, 0x3C6474)])
    far.save("far")

    trees = Band(230)
    trees.hills(185, 16)
    for index, x in enumerate(spread(13)):
        top = RNG.uniform(4, 95)
        (trees.oak if index % 4 == 1 else trees.fir)(x, top + 10, 220 - top)
    trees.paint([(0, 0x16344C), (230, 0x1C4C54)])
    trees.save("trees")

    grass = Band(96)
    grass.hills(80, 8)
    for x in spread(11):
        for _ in range(7):
            grass.oval(x + RNG.uniform(-42, 42), RNG.uniform(66, 90), 24, 20)
    for x in spread(230):
        grass.blade(x, RNG.uniform(25, 62) + 30 * (RNG.random() > 0.9), RNG.uniform(-22, 26))
    grass.paint([(0, 0x0E3038), (96, 0x06141E)])
    grass.save("grass")

    ceiling = Band(112)
    for level, count, stops in [(62, 22, [(40, 0x60589C), (108, 0x9884BC)]), (40, 27, [(20, 0x9C94D0), (84, 0xF4D4E0)]), (6, 19, [(0, 0x8480C4), (52, 0xB8ACE0)])]:
        ceiling.polygon([(-8, 0), (WIDTH + 8, 0), (WIDTH + 8, level + 10), (-8, level + 10)])
        for x in spread(count):
            ceiling.oval(x, level + RNG.uniform(-4, 6), RNG.uniform(44, 60), RNG.uniform(28, 38))
        ceiling.paint(stops)
    ceiling.save("ceiling")


if __name__ == "__main__":
    main()
