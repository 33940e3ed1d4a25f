"""Paints soft, outlined shapes from their signed distances."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from facets import DETAIL, SAMPLES, Floats, finish, grid, rgb

Point = tuple[float, float]
UNIT = DETAIL * SAMPLES
INK = 0x2A1830


def blend(first: Floats, second: Floats, softness: float = 3.0) -> Floats:
    """Joins two shapes with a fillet."""
    return -np.logaddexp(-first / softness * 3, -second / softness * 3) * softness / 3


class Drawing:
    """Positions are world pixels from its middle."""

    def __init__(self, width: int, height: int) -> None:
        self.size = (width, height)
        self.x, self.y = grid(self.size)
        self.alpha: Floats = np.zeros((self.y.size, self.x.size))
        self.color: Floats = np.zeros((*self.alpha.shape, 3))

    def oval(self, center: Point, across: float, down: float, degrees: float = 0.0) -> Floats:
        turned = (self.x - center[0] + 1j * (self.y - center[1])) * np.exp(-1j * np.radians(degrees))
        return (np.hypot(turned.real / across, turned.imag / down) - 1) * min(across, down)

    def stroke(self, points: Sequence[Point], radius: float) -> Floats:
        here = self.x + 1j * self.y
        ends = [complex(*point) for point in points]
        nearest = (a + (b - a) * ((here - a) / (b - a)).real.clip(0, 1) for a, b in zip(ends, ends[1:]))
        return np.min([np.abs(here - point) for point in nearest], axis=0) - radius

    def polygon(self, points: Sequence[Point], rounding: float = 0.0) -> Floats:
        mask = Image.new("1", self.alpha.shape[::-1])
        ImageDraw.Draw(mask).polygon([((x + self.size[0] / 2) * UNIT, (y + self.size[1] / 2) * UNIT) for x, y in points], 1)
        inside = np.array(mask)
        return (ndimage.distance_transform_edt(~inside) - ndimage.distance_transform_edt(inside)) / UNIT - rounding

    def fill(self, shape: Floats, color: int, opacity: float = 1.0, blur: float = 0.2) -> None:
        cover = (0.5 - shape / blur).clip(0, 1) * opacity
        self.color += (rgb(color) - self.color) * cover[..., None]
        self.alpha += (1 - self.alpha) * cover

    def solid(self, shape: Floats, color: int, outline: float = 1.4, patches: Sequence[tuple[Floats, int]] = ()) -> None:
        """An inked shape with its patches, a shadow below and a shine above."""
        self.fill(shape - outline, INK)
        for patch, dye in [(shape, color), *patches]:
            self.fill(np.maximum(shape, patch), dye)
        lifted = ndimage.shift(shape, (-3.2 * UNIT, -1.2 * UNIT), order=0, cval=9)
        sunk = ndimage.shift(shape, (1.6 * UNIT, 0.6 * UNIT), order=0, cval=9)
        self.fill(np.maximum(shape, -lifted), 0x602858, 0.22)
        self.fill(np.maximum(shape, -sunk), 0xFFFFFF, 0.3)

    def eye(self, center: Point, radius: float) -> None:
        self.fill(self.oval(center, radius * 0.85, radius), INK)
        self.fill(self.oval((center[0] + radius * 0.25, center[1] - radius * 0.35), radius * 0.36, radius * 0.36), 0xFFFFFF)

    def image(self) -> Image.Image:
        return finish(self.color, self.alpha)
