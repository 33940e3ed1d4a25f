"""Makes Sandfall's atlas and sounds, beside this file. It needs Pillow."""

import json
import math
import random
import struct
import wave
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

HERE = Path(__file__).parent
OVERSAMPLE = 4
SAMPLE_RATE = 22_050
rng = random.Random(1)


def slab(width: int, height: int, radius: int, grain: float) -> Image.Image:
    """A rounded block that is lit from above. It is grey, so that the game can tint it."""
    shade = Image.new("L", (width, height))
    for y in range(height):
        light = 255 if y < 3 else 150 if y >= height - 3 else 240 - 50 * y / height
        for x in range(width):
            shade.putpixel((x, y), min(255, round(light + rng.uniform(-grain, grain))))
    mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
    outline = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(outline, radius * OVERSAMPLE, fill=255)
    return Image.merge("RGBA", (shade, shade, shade, mask.reduce(OVERSAMPLE)))


def dunes(width: int, height: int) -> Image.Image:
    picture = Image.new("RGBA", (width * OVERSAMPLE, height * OVERSAMPLE))
    for ridge, colour in enumerate(["#35203f", "#251733", "#160f24"]):
        crest = []
        for x in range(picture.width + 1):
            phase = x / picture.width * (9 - 2 * ridge) + 2.4 * ridge
            swell = math.sin(phase + 0.6 * math.sin(phase)) + 0.3 * math.sin(2.3 * phase)
            crest.append((x, picture.height * (0.2 + 0.24 * ridge + 0.13 * swell)))
        ImageDraw.Draw(picture).polygon([*crest, picture.size, (0, picture.height)], fill=colour)
    return picture.reduce(OVERSAMPLE)


def save_atlas(sprites: dict[str, Image.Image]) -> None:
    width = max(sprite.width for sprite in sprites.values())
    sheet = Image.new("RGBA", (width, sum(sprite.height for sprite in sprites.values())))
    frames, top = {}, 0
    for name, sprite in sprites.items():
        sheet.paste(sprite, (0, top))
        frames[name] = {"frame": {"x": 0, "y": top, "w": sprite.width, "h": sprite.height}}
        top += sprite.height
    sheet.save(HERE / "atlas.png", optimize=True)
    atlas = {"frames": frames, "meta": {"image": "atlas.png"}}
    (HERE / "atlas.json").write_text(json.dumps(atlas, indent=2) + "\n")


def save_sound(name: str, seconds: float, signal: Callable[[float], float]) -> None:
    count = round(seconds * SAMPLE_RATE)
    # It fades in and out, so that neither end clicks.
    envelope = [min(1, i / 40) * (1 - i / count) ** 3 for i in range(count)]
    samples = [round(20_000 * gain * signal(i / SAMPLE_RATE)) for i, gain in enumerate(envelope)]
    with wave.open(str(HERE / f"{name}.wav"), "wb") as file:
        file.setparams((1, 2, SAMPLE_RATE, count, "NONE", ""))
        file.writeframes(struct.pack(f"<{count}h", *samples))


def tone(hertz: float, time: float) -> float:
    return math.sin(math.tau * hertz * time)


if __name__ == "__main__":
    save_atlas(
        {
            "dunes": dunes(1280, 220),
            "brick": slab(108, 34, radius=5, grain=14),
            "paddle": slab(170, 20, radius=10, grain=0),
            "ball": slab(20, 20, radius=10, grain=0),
        }
    )
    save_sound("knock", 0.12, lambda t: 0.7 * tone(330, t) + 0.3 * tone(830, t))
    save_sound("burst", 0.45, lambda t: 0.5 * tone(523, t) + 0.3 * rng.uniform(-1, 1))
    save_sound("miss", 0.7, lambda t: tone(220 - 90 * t, t))
