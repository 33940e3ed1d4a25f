"""Renders convex solids from above, with flat faces, bright edges and glowing lamps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

Floats = NDArray[np.float64]
Point = tuple[float, float, float]

# Sheet pixels to a world pixel, and samples across a sheet pixel.
DETAIL, SAMPLES = 2, 3
KEY_LIGHT = np.array([-0.45, -0.6, 0.66])
RIM_LIGHT = np.array([0.8, 0.55, 0.1])
OUTLINE = np.array([0.02, 0.02, 0.06])


def rgb(color: int) -> Floats:
    return np.array([color >> 16, color >> 8 & 255, color & 255]) / 255


@dataclass
class Solid:
    """The convex hull of some points: x to the right, y down the screen, z towards the viewer."""

    points: Floats
    color: int
    glows: bool = False

    def turned(self, axis: str, degrees: float) -> "Solid":
        return Solid(Rotation.from_euler(axis, degrees, degrees=True).apply(self.points), self.color, self.glows)


def spine(color: int, points: Sequence[Point], glows: bool = False) -> list[Solid]:
    """One solid, from its right half."""
    return [Solid(np.concatenate([points, np.array(points) * [-1, 1, 1]]).astype(float), color, glows)]


def pair(color: int, points: Sequence[Point], glows: bool = False) -> list[Solid]:
    """A solid and its mirror image."""
    return [Solid(np.array(points, dtype=float) * [side, 1, 1], color, glows) for side in (1, -1)]


def gem(center: Point, radius: float, height: float, sides: int = 6) -> list[Point]:
    """The points of a cut stone."""
    x, y, z = center
    rings = [(radius, z, 0.0), (radius * 0.55, z + height, 0.5)]
    steps = [(r, top, (i + twist) * 2 * np.pi / sides) for r, top, twist in rings for i in range(sides)]
    return [(x + r * np.sin(angle), y + r * np.cos(angle), top) for r, top, angle in steps]


def turned(solids: Iterable[Solid], axis: str, degrees: float) -> list[Solid]:
    return [solid.turned(axis, degrees) for solid in solids]


def around(solids: Sequence[Solid], count: int) -> list[Solid]:
    return [solid for step in range(count) for solid in turned(solids, "z", 360 * step / count)]


def grid(size: tuple[int, int]) -> tuple[Floats, Floats]:
    """Each sample's position, in world pixels from the middle."""
    x, y = ((np.arange(side * DETAIL * SAMPLES) + 0.5) / (DETAIL * SAMPLES) - side / 2 for side in size)
    return x[None, :], y[:, None]


def finish(premultiplied: Floats, alpha: Floats) -> Image.Image:
    """Averages the samples into pixels."""
    both = np.dstack([premultiplied, alpha])
    both = both.reshape(both.shape[0] // SAMPLES, SAMPLES, -1, SAMPLES, 4).mean(axis=(1, 3))
    both[..., :3] /= np.maximum(both[..., 3:], 1e-6)
    both[both[..., 3] < 3 / 255] = 0
    return Image.fromarray(np.round(both.clip(0, 1) * 255).astype(np.uint8))


def shade(solid: Solid, normal: Floats) -> Floats:
    key, rim = max(normal @ KEY_LIGHT, 0), max(normal @ RIM_LIGHT, 0)
    if solid.glows:
        return rgb(solid.color) * (0.85 + 0.3 * key) + 0.55 * normal[2] ** 8
    return rgb(solid.color) * (rgb(0x3A4068) + 0.92 * key) + 0.2 * key**12 + rgb(0x3070C0) * 0.4 * rim**2


def render(solids: Sequence[Solid], size: tuple[int, int]) -> Image.Image:
    x, y = grid(size)
    depth = np.full((y.size, x.size), -1e3)
    color, lamps, face = np.zeros((*depth.shape, 3)), np.zeros(depth.shape, bool), np.zeros(depth.shape)
    for number, solid in enumerate(solids):
        planes = np.unique(ConvexHull(solid.points, qhull_options="Qt").equations.round(4), axis=0)
        # A vertical line enters a convex solid at the lowest of its upper planes.
        top, bottom, lit = np.full(depth.shape, 1e3), np.full(depth.shape, -1e3), np.zeros(depth.shape, int)
        for index, (a, b, c, d) in enumerate(planes):
            height = -(a * x + b * y + d) / (c or 1e-9)
            if c >= 0:
                lit, top = np.where(height < top, index, lit), np.minimum(top, height)
            else:
                bottom = np.maximum(bottom, height)
        seen = (top >= bottom) & (top > depth)
        color[seen] = np.array([shade(solid, plane[:3]) for plane in planes])[lit[seen]]
        depth[seen], lamps[seen], face[seen] = top[seen], solid.glows, 1000 * (number + 1) + lit[seen]

    unit, body = DETAIL * SAMPLES, face > 0
    is_edge = ndimage.maximum_filter(face, 3) != ndimage.minimum_filter(face, 3)
    shadow = (ndimage.shift(ndimage.maximum_filter(depth, unit), (unit, unit), order=0, cval=-1e3) - depth - 1.5).clip(0, 3) / 3
    color *= 1 - 0.42 * ndimage.gaussian_filter(shadow * ~lamps * body, unit / 3)[..., None]
    color += 0.13 * (is_edge & body)[..., None]
    alpha = (ndimage.distance_transform_edt(~body) <= 1.1 * unit).astype(float)
    color = np.where(body[..., None], color, OUTLINE * alpha[..., None])
    glow = ndimage.gaussian_filter(color * lamps[..., None], (2 * unit, 2 * unit, 0)) * 0.9 * ~lamps[..., None]
    return finish((color + glow).clip(0, 1), np.maximum(alpha, glow.max(axis=2)).clip(0, 1))
