#!/usr/bin/env python3
"""Draws Ledge's pixel art: an Aseprite atlas here, and the tiles and skies beside the levels.

It needs `pip install numpy pillow pyoxipng`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from packing import FOLDER, json_frame, pack, save_json

LEVELS = FOLDER.parent / "levels"
Rgba = tuple[int, int, int, int]
RNG = np.random.default_rng(4)


def rgba(color: int) -> Rgba:
    return (color >> 16, color >> 8 & 255, color & 255, 255)


INK = rgba(0x140C1C)
PALETTE = {
    key: rgba(color)
    for key, color in {
        "c": 0x38C8D8, "C": 0x2078A8, "l": 0xA8F4F0, "s": 0xFFD8B0, "k": 0x140C1C, "r": 0xF04858, "R": 0xA02848,
        "b": 0x583848, "y": 0xFFE060, "Y": 0xE09828, "w": 0xFFFFFF, "g": 0x98A0B8, "G": 0x585C78, "p": 0xC060F0,
        "P": 0x7030A8, "e": 0x60F0A0, "E": 0x209868,
    }.items()
}


def pixels(art: str) -> Image.Image:
    rows = art.split()
    image = Image.new("RGBA", (max(map(len, rows)), len(rows)))
    for y, row in enumerate(rows):
        for x, key in enumerate(row):
            image.putpixel((x, y), PALETTE.get(key, (0, 0, 0, 0)))
    return image


def compose(size: tuple[int, int], parts: Sequence[tuple[Image.Image, int, int]]) -> Image.Image:
    """Stacks the parts, and inks round them."""
    body = Image.new("RGBA", size)
    for part, x, y in parts:
        body.alpha_composite(part, (x, y))
    cross = ImageFilter.Kernel((3, 3), [0, 1, 0, 1, 1, 1, 0, 1, 0], 1)
    inked = Image.new("RGBA", size)
    inked.paste(INK, mask=body.getchannel("A").filter(cross))
    inked.alpha_composite(body)
    return inked


HEAD = "..ll....... .lcccc..... ..lcccccc.. .lcccccccc. lcccccccccc cccCsssssss cccCsskssks cccCsskssks CccCsssssss .CCCCsssss."
COAT = ".rrrrrrr. .cRRrrrc. cccccccc. cCcccycc. CCccccccC"
SCARVES = {"hang": "..r .rr .rR .R.", "wave": "rr..rr .Rrrr. ......", "flick": "..rrrr rrR... ......", "lift": "r... rr.. .Rrr ...r"}
LEGS = {
    "stand": "..bb.bb.. ..bb.bb.. ..bbbbbbb",
    "reach": ".bb...bb. bb.....bb b......bb",
    "push": ".bbb.bb.. bb...bb.. .....bbb.",
    "pass": "...bbbb.. ..bbbb... ...bbb...",
    "tuck": "..bb..bbb .bb...bb. .b.......",
    "dangle": ".bb...bb. .bb...bb. ..b....bb",
}


def hero(legs: str, scarf: str, bob: int = 0, head: str = HEAD, squash: int = 0) -> Image.Image:
    tail = pixels(SCARVES[scarf])
    parts = [(tail, 9 - tail.width, 13 + bob + (scarf == "hang") * 2), (pixels(LEGS[legs]), 8, 20), (pixels(COAT), 8, 15 + bob), (pixels(head), 7, 5 + bob + squash)]
    return compose((24, 24), parts)


def centred(art: str, width: int | None = None, rise: int = 0) -> Image.Image:
    image = pixels(art)
    image = image.resize((width or image.width, image.height), Image.Resampling.NEAREST)
    return compose((24, 24), [(image, 12 - image.width // 2, 23 - image.height - rise)])


COIN = "..yyyy.. .ywyyyY. ywyYYyyY yyyYyyyY yyyYyyyY yyyYyyyY .yyyyyY. ..YYYY.."
GEM = "..eeeeeee.. .ewwellleE. ewwelllleEE EEEeeeeeEEE .EeeeeeeEE. ..EeeeeEE.. ...EeeEE... ....EEE.... .....E....."
HEART = ".rrr.rrr. rwwrrrrrR rwrrrrrrR rrrrrrrrR .rrrrrrR. ..rrrrR.. ...rrR... ....R...."
SHELL = "....pppppp.... ..ppwwppppPP.. .ppwppppppPPP. .pppppPpppPGGG PpppppPppPPGyG PPPPPPPPPPPGGG"
FEET = [".g..g..g..g... g..g..g..g....", "..g..g..g..g.. ...g..g..g..g."]
LAMP = "..GGG.. .GGGGG. .G###G. .G#@#G. .G#@#G. .G###G. .GGGGG. " + "...g... " * 12 + "..ggg.. .GGGGG."


def flag(wave: int) -> Image.Image:
    cloth = Image.new("RGBA", (15, 14))
    for x in range(15):
        top = 2 + round(1.4 * np.sin(x / 2.4 - wave * np.pi / 2) * min(1, x / 4))
        for y in range(10):
            cloth.putpixel((x, top + y), PALETTE["w" if (x // 3 + y // 5) % 2 else "r"])
    return compose((40, 48), [(cloth, 21, 6), (pixels(".yy. yyyY .YY. " + ".wg. " * 39 + "GGGG GGGG"), 18, 3)])


def slab(colors: Sequence[int], cracked: bool) -> Image.Image:
    image = Image.new("RGBA", (16, 16), INK)
    pen = ImageDraw.Draw(image)
    for box, color in zip([(1, 1, 14, 14), (1, 1, 14, 11), (1, 1, 14, 2)], colors):
        pen.rectangle(box, rgba(color))
    if cracked:
        pen.line([(9, 1), (7, 5), (10, 8), (7, 12), (8, 14)], INK)
        pen.line([(1, 8), (4, 7), (7, 5)], rgba(colors[0]))
    else:
        pen.point([(3, 6), (12, 6)], rgba(colors[2]))
    return image


def atlas() -> None:
    strides = [("reach", "wave", 0), ("push", "flick", 0), ("pass", "wave", -1), ("tuck", "flick", -1)]
    lamps = [LAMP.replace("#", "Y").replace("@", "y"), LAMP.replace("#", "y").replace("@", "w")]
    tags: dict[str, tuple[list[Image.Image], int, str]] = {
        "idle": ([hero("stand", "hang"), hero("stand", "hang", squash=1)], 480, "forward"),
        "run": ([hero(*stride) for stride in strides], 85, "forward"),
        "rise": ([hero("tuck", "hang", -1)], 100, "forward"),
        "fall": ([hero("dangle", "lift"), hero("dangle", "wave")], 90, "forward"),
        "pound": ([hero("stand", "lift", 1, squash=2)], 100, "forward"),
        "hurt": ([hero("reach", "lift", head=HEAD.replace("k", "w"))], 100, "forward"),
        "coin": ([centred(COIN, width, 3) for width in (8, 6, 4, 2)], 110, "pingpong"),
        "gem": ([centred(GEM, rise=rise) for rise in (2, 3, 4)], 180, "pingpong"),
        "heart": ([centred(HEART, rise=rise) for rise in (3, 4)], 300, "forward"),
        "beetle": ([centred(f"{SHELL} {feet}") for feet in FEET], 140, "forward"),
        "lamp": ([centred(LAMP.replace("#", "b").replace("@", "b"))], 100, "forward"),
        "lit": ([centred(lamp) for lamp in lamps], 220, "forward"),
        "goal": ([flag(wave) for wave in range(4)], 130, "forward"),
        "crumble": ([slab([0x886048, 0xC8A070, 0xF0D8A0], True)], 100, "forward"),
        "mover": ([slab([0x385078, 0x6888B0, 0xB8D8F0], False)], 100, "forward"),
    }
    timed = [(image, duration) for images, duration, _ in tags.values() for image in images]
    packed = pack({f"ledge {index}.aseprite": image for index, (image, _) in enumerate(timed)}, "ledge.png", 192, turns=False)
    ends = np.cumsum([len(images) for images, _, _ in tags.values()]).tolist()
    frame_tags = [{"name": name, "from": end - len(tag[0]), "to": end - 1, "direction": tag[2]} for (name, tag), end in zip(tags.items(), ends)]
    frames = {frame.name: {**json_frame(frame), "duration": duration} for frame, (_, duration) in zip(packed, timed)}
    save_json("ledge.json", frames, {"image": "ledge.png", "format": "RGBA8888", "scale": "1", "frameTags": frame_tags})


@dataclass
class Land:
    name: str
    rock: tuple[int, int, int]
    cover: tuple[int, int, int]
    brick: tuple[int, int, int]
    far: int
    near: int


LANDS = [
    Land("ember", (0x281C30, 0x3C2C44, 0x584058), (0x685068, 0x987C88, 0xD0B0A0), (0x682830, 0xB05040, 0xE08860), 0x34142C, 0x24101F),
    Land("cave", (0x182438, 0x24384C, 0x385468), (0x187058, 0x38B068, 0x98E878), (0x585030, 0xA09050, 0xD8C880), 0x0E2434, 0x0A1A2A),
    Land("snow", (0x242848, 0x383C68, 0x545C90), (0x88A0D8, 0xD0E0F8, 0xFFFFFF), (0x3870A8, 0x68B0D8, 0xB8F0F8), 0x28305C, 0x1C2248),
]


def tile(draw: Callable[[ImageDraw.ImageDraw], object], ground: int | None = None) -> Image.Image:
    image = Image.new("RGBA", (16, 16), (0, 0, 0, 0) if ground is None else rgba(ground))
    draw(ImageDraw.Draw(image))
    return image


def rock(land: Land, open_sides: int) -> Image.Image:
    """The bits of `open_sides` are north, east, south and west."""

    def draw(pen: ImageDraw.ImageDraw) -> None:
        dark, _, light = map(rgba, land.rock)
        for x, y, width in [(1, 2, 5), (9, 5, 4), (3, 10, 4), (11, 12, 3)]:
            pen.line([(x, y + 2), (x + width - 1, y + 2), (x + width, y + 1)], dark)
            pen.line([(x, y), (x + width - 2, y)], light if open_sides else dark)
        for bit, outer, inner in [(2, (15, 0, 15, 15), (14, 0, 14, 15)), (4, (0, 15, 15, 15), (0, 14, 15, 14)), (8, (0, 0, 0, 15), (1, 0, 1, 15))]:
            if open_sides & bit:
                pen.line(inner, light)
                pen.line(outer, INK)
        for x in range(16) if open_sides & 1 else ():
            depth = [3, 4, 4, 3, 3, 5, 5, 4, 3, 3, 4, 6, 5, 4, 3, 3][x]
            for end, color in [(depth + 1, land.rock[0]), (depth, land.cover[0]), (depth - 2, land.cover[1]), (0, land.cover[2])]:
                pen.line([(x, 0), (x, end)], rgba(color))

    return tile(draw, land.rock[1])


def furniture(land: Land) -> list[Image.Image]:
    """A platform, a brick, spikes, a back wall and a tuft."""

    def platform(pen: ImageDraw.ImageDraw) -> None:
        for box, color in [((0, 0, 15, 5), 0x140C1C), ((0, 0, 14, 4), 0x805038), ((0, 0, 14, 2), 0xB88050), ((0, 0, 14, 0), 0xE8B878)]:
            pen.rectangle(box, rgba(color))

    def brick(pen: ImageDraw.ImageDraw) -> None:
        for x, y in [(0, 0), (8, 0), (-4, 8), (4, 8), (12, 8)]:
            pen.rectangle((x, y, x + 6, y + 6), rgba(land.brick[1]))
            pen.line([(x, y + 5), (x, y), (x + 6, y)], rgba(land.brick[2]))

    def spikes(pen: ImageDraw.ImageDraw) -> None:
        for x in (0, 8):
            pen.polygon([(x, 15), (x + 3, 5), (x + 4, 5), (x + 7, 15)], PALETTE["g"], INK)
            pen.line([(x + 3, 7), (x + 2, 14)], PALETTE["w"])
            pen.rectangle((x + 3, 6, x + 4, 8), PALETTE["r"])

    def wall(pen: ImageDraw.ImageDraw) -> None:
        pen.line([(0, 7), (15, 7), (11, 7), (11, 0)], rgba(land.near))
        pen.line([(0, 15), (15, 15), (3, 15), (3, 8)], rgba(land.near))

    def tuft(pen: ImageDraw.ImageDraw) -> None:
        for index, (x, lean, height) in enumerate([(4, -2, 4), (6, -1, 7), (8, 1, 5), (11, 2, 3)]):
            pen.line([(x, 15), (x + lean, 15 - height)], rgba(land.cover[index % 2]))

    return [tile(platform), tile(brick, land.brick[0]), tile(spikes), tile(wall, land.rock[0]), tile(tuft)]


def tiles() -> None:
    flames = ["..r.. .rr.. .rYr. rYyYr .rYr.", "...r. ..rr. .rYr. rYyYr .ryr.", "..... .r.r. .rYr. rYYYr .ryr."]
    torches = [centred(f"{flame} ggggG .ggG. ..g.. ..G.. ..G..") for flame in flames]
    markers = [hero("stand", "hang").crop((0, 0, 24, 20)).resize((24, 24)), flag(0).crop((16, 0, 40, 24)), centred(LAMP.replace("#", "y").replace("@", "w")).transform((24, 24), Image.Transform.AFFINE, (1, 0, 0, 0, 1, -7))]
    markers += [centred(COIN, rise=3), centred(GEM, rise=2), centred(HEART, rise=3), centred(f"{SHELL} {FEET[0]}")]
    grate = tile(lambda pen: [pen.rectangle((x, 0, x + 1, 5), PALETTE["e"]) for x in (1, 5, 9, 13)], 0x385468)
    rows = [[rock(land, sides) for sides in range(16)] for land in LANDS]
    rows.append([piece for land in LANDS for piece in furniture(land)] + [grate])
    rows.append([image.crop((4, 8, 20, 24)) for image in markers + torches] + [slab([0x886048, 0xC8A070, 0xF0D8A0], True)])
    sheet = Image.new("RGBA", (256, 16 * len(rows)))
    for y, row in enumerate(rows):
        for x, image in enumerate(row):
            sheet.paste(image, (16 * x, 16 * y))
    sheet.save(LEVELS / "tiles.png", optimize=True)


def skyline(land: Land) -> None:
    """Two ranges of peaks, which repeat across."""
    image, xs = Image.new("RGBA", (512, 260)), np.arange(512)
    pen = ImageDraw.Draw(image)
    for color, level, counts in [(land.far, 85, (2, 3, 7, 19)), (land.near, 165, (3, 5, 11, 29))]:
        teeth = (np.abs((count * xs / 512 + RNG.random()) % 1 - 0.5) * 4 - 1 for count in counts)
        ridge = level + sum(tooth * 80 / count for tooth, count in zip(teeth, counts))
        for x in xs:
            pen.line([(x, ridge[x]), (x, 259)], rgba(color))
    image.save(LEVELS / f"{land.name}-skyline.png", optimize=True)


def main() -> None:
    atlas()
    tiles()
    for land in LANDS:
        skyline(land)


if __name__ == "__main__":
    main()
