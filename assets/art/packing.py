"""Trims, turns and packs frames into a sheet, as an artist's exporter would."""

import json
import plistlib
from dataclasses import dataclass
from pathlib import Path

import oxipng
from PIL import Image

FOLDER = Path(__file__).parent
PADDING = 2


@dataclass
class Packed:
    name: str
    whole: tuple[int, int]
    offset: tuple[int, int]
    kept: Image.Image
    rotated: bool
    corner: tuple[int, int] = (0, 0)

    @property
    def stored(self) -> Image.Image:
        return self.kept.transpose(Image.Transpose.ROTATE_270) if self.rotated else self.kept


def pack(frames: dict[str, Image.Image], sheet_name: str, width: int, turns: bool = True) -> list[Packed]:
    """Saves the sheet, and returns where the frames are, in the order given."""
    packed = []
    for name, image in frames.items():
        box = image.getchannel("A").getbbox() or (0, 0, 1, 1)
        kept = image.crop(box)
        packed.append(Packed(name, image.size, box[:2], kept, turns and kept.height > kept.width))
    x, y, shelf = PADDING, PADDING, 0
    for frame in sorted(packed, key=lambda frame: -frame.stored.height):
        if x + frame.stored.width + PADDING > width:
            x, y, shelf = PADDING, y + shelf + PADDING, 0
        frame.corner = (x, y)
        x, shelf = x + frame.stored.width + PADDING, max(shelf, frame.stored.height)
    sheet = Image.new("RGBA", (width, y + shelf + PADDING))
    for frame in packed:
        sheet.paste(frame.stored, frame.corner)
    save_png(sheet, FOLDER / sheet_name)
    return packed


def json_frame(frame: Packed) -> dict[str, object]:
    return {
        "frame": dict(zip("xywh", (*frame.corner, *frame.kept.size))),
        "rotated": frame.rotated,
        "trimmed": frame.kept.size != frame.whole,
        "spriteSourceSize": dict(zip("xywh", (*frame.offset, *frame.kept.size))),
        "sourceSize": dict(zip("wh", frame.whole)),
    }


def save_json(name: str, frames: dict[str, dict[str, object]], meta: dict[str, object]) -> None:
    """Writes a frame to a line, which keeps changes readable."""
    lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(frame)}" for key, frame in frames.items())
    (FOLDER / name).write_text(f'{{"frames": {{\n{lines}\n}},\n"meta": {json.dumps(meta)}}}\n')


def save_plist(name: str, frames: list[Packed], sheet_name: str) -> None:
    """Writes Cocos's format 3."""

    def entry(frame: Packed) -> dict[str, object]:
        (width, height), (whole_width, whole_height) = frame.kept.size, frame.whole
        shift = frame.offset[0] - (whole_width - width) / 2, (whole_height - height) / 2 - frame.offset[1]
        return {
            "spriteOffset": "{%g,%g}" % shift,
            "spriteSize": "{%d,%d}" % frame.kept.size,
            "spriteSourceSize": "{%d,%d}" % frame.whole,
            "textureRect": "{{%d,%d},{%d,%d}}" % (*frame.corner, width, height),
            "textureRotated": frame.rotated,
        }

    entries = {f"{frame.name}.png": entry(frame) for frame in frames}
    (FOLDER / name).write_bytes(plistlib.dumps({"frames": entries, "metadata": {"format": 3, "textureFileName": sheet_name}}))


def save_png(image: Image.Image, path: Path) -> None:
    """Saves the same pixels in fewer bytes than Pillow can, for the web page's sake."""
    image.save(path)
    oxipng.optimize(path, level=4)
