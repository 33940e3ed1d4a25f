#!/usr/bin/env python3
"""Writes pixel.ttf (drawn in pixel.txt), blocks.otf and emoji.ttf into this folder.

Run `python3 assets/fonts/make.py` after `pip install fonttools`. Every run gives the same bytes.
"""

import math
from pathlib import Path
from typing import Any, NamedTuple

from fontTools.fontBuilder import FontBuilder  # type: ignore[import-not-found]
from fontTools.pens.t2CharStringPen import T2CharStringPen  # type: ignore[import-not-found]
from fontTools.pens.ttGlyphPen import TTGlyphPen  # type: ignore[import-not-found]

HERE = Path(__file__).parent
TIMESTAMP = 3_818_534_400  # 2025-01-01, in seconds since 1904.
PIXEL = 128
CAP_ROWS = 7

Point = tuple[int, int]
# A point ON the outline, or a quadratic control point OFF it. Filled contours run clockwise.
Node = tuple[int, int, bool]
Contour = list[Node]
ON, OFF = True, False


class Glyph(NamedTuple):
    advance: int
    contours: list[Contour]


def rectangle(left: int, bottom: int, right: int, top: int) -> Contour:
    return [(left, bottom, ON), (left, top, ON), (right, top, ON), (right, bottom, ON)]


def radial(x: int, y: int, spokes: list[tuple[float, float, bool]]) -> Contour:
    """Nodes at even angles clockwise from the top, each with its own two radii."""
    step = math.tau / len(spokes)
    return [
        (round(x + rx * math.sin(i * step)), round(y + ry * math.cos(i * step)), on)
        for i, (rx, ry, on) in enumerate(spokes)
    ]


def ellipse(x: int, y: int, rx: int, ry: int) -> Contour:
    reach = 1 / math.cos(math.pi / 12)  # Where the tangents of each of twelve arcs meet.
    return radial(x, y, [(rx, ry, ON), (rx * reach, ry * reach, OFF)] * 12)


def star(x: int, y: int, radius: int) -> Contour:
    return radial(x, y, [(radius, radius, ON), (radius / 2, radius / 2, ON)] * 5)


def trace(rows: list[str]) -> list[Contour]:
    """The outline of the union of a drawing's pixels."""
    edges: set[tuple[Point, Point]] = set()
    for y, row in zip(range(CAP_ROWS - 1, -3, -1), rows):
        for x in (x for x, mark in enumerate(row) if mark == "#"):
            corners = [(x, y), (x, y + 1), (x + 1, y + 1), (x + 1, y)]
            edges.update(zip(corners, corners[1:] + corners[:1]))
    edges -= {(end, start) for start, end in edges}  # Neighbours run a shared side both ways.

    contours = []
    while edges:
        edge = min(edges)
        walked, contour = set(), []
        while edge not in walked:
            walked.add(edge)
            (x0, y0), (x, y) = edge
            dx, dy = x - x0, y - y0
            # Turning right first keeps pixels that touch only at a corner apart.
            right, ahead, left = (x + dy, y - dx), (x + dx, y + dy), (x - dy, y + dx)
            edge = next(((x, y), to) for to in (right, ahead, left) if ((x, y), to) in edges)
            if edge[1] != ahead:
                contour.append((x * PIXEL, y * PIXEL, ON))
        edges -= walked
        contours.append(contour)
    return contours


def drawn(pen: Any, contours: list[Contour]) -> Any:
    for contour in contours:
        pen.moveTo(contour[0][:2])
        points = []
        for x, y, on in contour[1:] + contour[:1]:
            points.append((x, y))
            if on:
                (pen.qCurveTo if len(points) > 1 else pen.lineTo)(*points)
                points = []
        pen.closePath()
    return pen


def glyph_name(key: str) -> str:
    """A key of one character is that character. A longer one is a name with no character."""
    return f"u{ord(key):04X}" if len(key) == 1 else key


def build(family: str, glyphs: dict[str, Glyph], em: int, ascent: int, descent: int,
          bold: bool = False, cff: bool = False, **os2: int) -> Any:
    style = "Bold" if bold else "Regular"
    postscript = f"{family.replace(' ', '')}-{style}"
    named = {glyph_name(key): glyphs[key] for key in sorted(glyphs, key=lambda key: (key != ".notdef", key))}
    font = FontBuilder(em, isTTF=not cff)
    font.updateHead(created=TIMESTAMP, modified=TIMESTAMP, macStyle=int(bold))
    font.setupGlyphOrder(list(named))
    font.setupCharacterMap({ord(key): glyph_name(key) for key in glyphs if len(key) == 1})
    if cff:
        # CFF winds its contours the other way from TrueType.
        strings = {
            name: drawn(T2CharStringPen(advance, None), [c[::-1] for c in contours]).getCharString()
            for name, (advance, contours) in named.items()
        }
        font.setupCFF(postscript, {"FamilyName": family, "Weight": style}, strings, {})
    else:
        font.setupGlyf({name: drawn(TTGlyphPen(None), g.contours).glyph() for name, g in named.items()})
    font.setupHorizontalMetrics({
        name: (advance, min((x for contour in contours for x, _, _ in contour), default=0))
        for name, (advance, contours) in named.items()
    })
    font.setupHorizontalHeader(ascent=ascent, descent=-descent, lineGap=0)
    font.setupNameTable({
        "familyName": family, "styleName": style, "fullName": f"{family} {style}",
        "psName": postscript, "uniqueFontIdentifier": postscript, "version": "Version 1.000",
    }, mac=False)
    font.setupOS2(
        sTypoAscender=ascent, sTypoDescender=-descent, sTypoLineGap=0, usWinAscent=ascent, usWinDescent=descent,
        usWeightClass=700 if bold else 400, fsSelection=0x20 if bold else 0x40, fsType=0, **os2,
    )
    font.setupPost(keepGlyphNames=False, underlinePosition=-em // 8, underlineThickness=em // 8)
    return font


def pixel() -> Any:
    glyphs = {" ": Glyph(4 * PIXEL, [])}
    _, *bands = (HERE / "pixel.txt").read_text(encoding="utf-8").split("\n\n")
    for band in bands:
        for key, *rows in zip(*(line.split() for line in band.splitlines()), strict=True):
            (width,) = {len(row) for row in rows}
            glyphs[key] = Glyph((width + 1) * PIXEL, trace(rows))
    return build("Mote Pixel", glyphs, 8 * PIXEL, 8 * PIXEL, 2 * PIXEL, sCapHeight=CAP_ROWS * PIXEL,
                 sxHeight=5 * PIXEL, yStrikeoutPosition=3 * PIXEL, yStrikeoutSize=PIXEL)


BOX = Glyph(600, [rectangle(50, 0, 550, 700), rectangle(100, 50, 500, 650)[::-1]])


def blocks() -> Any:
    glyphs = {
        ".notdef": BOX,
        " ": Glyph(500, []),
        "A": Glyph(1000, [rectangle(100, 0, 900, 800)]),
        "B": Glyph(500, [rectangle(100, 0, 400, 800)]),
        "\N{HEBREW LETTER ALEF}": Glyph(600, [rectangle(50, 0, 550, 600)]),
        "\N{HEBREW LETTER BET}": Glyph(600, [rectangle(50, 0, 550, 300)]),
    }
    return build("Mote Blocks", glyphs, 1000, 800, 200, bold=True, cff=True)


def emoji() -> Any:
    smile = [(270, 200, ON), (280, 245, OFF), (325, 225, ON), (500, 40, OFF), (675, 225, ON),
             (720, 245, OFF), (730, 200, ON), (640, 50, OFF), (500, 50, ON), (360, 50, OFF)]
    blaze = [(500, -130, ON), (170, -130, OFF), (160, 200, ON), (160, 350, OFF), (270, 490, ON),
             (280, 400, OFF), (340, 360, ON), (330, 610, OFF), (560, 760, ON), (530, 600, OFF),
             (640, 490, OFF), (690, 400, ON), (750, 440, OFF), (760, 520, ON), (850, 350, OFF),
             (840, 200, ON), (830, -130, OFF)]
    tongue = [(500, -100, ON), (280, -100, OFF), (280, 110, ON), (280, 180, OFF), (320, 250, ON),
              (350, 190, OFF), (400, 170, ON), (400, 360, OFF), (520, 470, ON), (540, 360, OFF),
              (720, 240, OFF), (720, 110, ON), (720, -100, OFF)]
    core = [(500, -70, ON), (390, -70, OFF), (390, 30, ON), (390, 110, OFF), (510, 220, ON),
            (610, 110, OFF), (610, 30, ON), (610, -70, OFF)]
    # Each picture is a list of layers, from the back.
    pictures: dict[str, list[tuple[str, list[Contour]]]] = {
        "\N{LARGE RED CIRCLE}": [("ff0000", [ellipse(500, 300, 400, 400)])],
        "\N{SLIGHTLY SMILING FACE}": [
            ("e8a317", [ellipse(500, 300, 440, 440)]),
            ("ffd93b", [ellipse(500, 300, 405, 405)]),
            ("4a2c12", [ellipse(360, 410, 50, 80), ellipse(640, 410, 50, 80), smile]),
        ],
        "\N{WHITE MEDIUM STAR}": [("e8a317", [star(500, 260, 480)]), ("ffc928", [star(500, 260, 400)])],
        "\N{FIRE}": [("f0481f", [blaze]), ("ff9d1e", [tongue]), ("ffe566", [core])],
    }
    palette = sorted({colour for picture in pictures.values() for colour, _ in picture})
    glyphs = {".notdef": BOX}
    layers: dict[str, list[tuple[str, int]]] = {}
    for key, picture in pictures.items():
        # The silhouette gives the glyph its bounds, and is what a renderer without colour shows.
        glyphs[key] = Glyph(1000, picture[0][1])
        for depth, (colour, contours) in enumerate(picture):
            name = f"{glyph_name(key)}.{depth}"
            glyphs[name] = Glyph(1000, contours)
            layers.setdefault(glyph_name(key), []).append((name, palette.index(colour)))
    font = build("Mote Emoji", glyphs, 1000, 800, 200)
    font.setupCOLR(layers, version=0)
    font.setupCPAL([[tuple(byte / 255 for byte in bytes.fromhex(colour + "ff")) for colour in palette]])
    return font


if __name__ == "__main__":
    pixel().save(HERE / "pixel.ttf")
    blocks().save(HERE / "blocks.otf")
    emoji().save(HERE / "emoji.ttf")
