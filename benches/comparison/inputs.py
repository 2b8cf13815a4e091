"""The pictures that are timed, and the forms of them that every library is given."""

import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from cv2.typing import MatLike


@dataclass(frozen=True)
class Input:
    name: str
    rgb: MatLike
    gray: MatLike
    mask: MatLike
    edges: MatLike

    @staticmethod
    def of(name: str, rgb: MatLike) -> "Input":
        gray = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
        _, mask = cv2.threshold(gray, 0, 255, cv2.THRESH_BINARY | cv2.THRESH_OTSU)
        return Input(name, rgb, gray, mask, cv2.Canny(gray, 50, 150))

    def save(self, folder: Path) -> None:
        for form in ("rgb", "gray", "mask", "edges"):
            getattr(self, form).tofile(folder / form)


def load(name: str, path: Path | None, default: Path) -> Input:
    """The picture asked for, else the corpus's, else a generated one."""
    if path is None and not default.exists():
        print(f"{default} is absent: timing a generated {name}", file=sys.stderr)
        rgb = table(4032, 3024, grain=6) if name == "photo" else table(1080, 2400, grain=0)
        return Input.of(f"generated {name}", rgb)
    read = cv2.imread(str(path or default), cv2.IMREAD_COLOR_RGB)
    if read is None or min(read.shape[:2]) < 400:
        sys.exit(f"{path or default}: not a picture of at least 400 pixels a side")
    return Input.of(name, read)


def table(width: int, height: int, grain: int) -> MatLike:
    """Rows of pale cards with coloured rings, on a dark ground."""
    random = np.random.default_rng(1)
    rgb = np.full((height, width, 3), (70, 50, 40), np.uint8)
    pitch = width // 9
    for y in range(pitch, height - pitch, pitch):
        for x in range(pitch, width - pitch // 2, pitch):
            reach, color = pitch * 2 // 5, random.integers(0, 160, 3).tolist()
            cv2.rectangle(rgb, (x - reach, y - reach), (x + reach, y + reach), (235, 230, 220), -1)
            for radius in random.integers(4, reach, 3).tolist():
                cv2.circle(rgb, (x, y), radius, color, 3, cv2.LINE_AA)
    noise = random.integers(-grain, grain + 1, (height, width, 1), np.int16)
    return np.asarray(np.clip(rgb + noise, 0, 255), np.uint8)


def tenfold(picture: Input) -> tuple[Input, Input]:
    """The picture at 1.2 MP, and ten of those side by side: the same content on more pixels."""
    scale = (1.2e6 / picture.gray.size) ** 0.5
    small = cv2.resize(picture.rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    tiles = (2, 5, 1) if small.shape[0] > small.shape[1] else (5, 2, 1)
    return Input.of(picture.name, small), Input.of(picture.name, np.tile(small, tiles))
