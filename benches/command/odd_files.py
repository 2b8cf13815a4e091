"""Seeded files that are damaged, or whole but unlike any puzzle."""

import random
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray
from process import SAMPLES

Picture = NDArray[np.uint8]

FORMATS: list[tuple[str, list[int]]] = [
    (".png", []),
    (".jpg", []),
    (".jpg", [cv2.IMWRITE_JPEG_PROGRESSIVE, 1]),
    (".webp", [cv2.IMWRITE_WEBP_QUALITY, 80]),
    (".gif", []),
    (".bmp", []),
    (".tif", []),
    (".tif", [cv2.IMWRITE_TIFF_COMPRESSION, cv2.IMWRITE_TIFF_COMPRESSION_PACKBITS]),
]
TEXTS = [
    b"5x5:cf_gd_,1,0,2,1,1,1,1,2,0,1",
    b"SAVEFILE:1:x\nGAME:5:Tents\nCPARAMS:1:2\nDESC:10:ab,1,0,1,0\n"
    + b"NSTATES:1:2\nSTATEPOS:1:2\nMOVE:4:T0,0",
    b"pzprv3/tents/2/2/. 1 0 /1 A 1 /0 - . /",
    b"https://puzz.link/p?tents/5/5/2g0h1i1j82323",
    b'{"board": {"rows": [1, null], "cols": [1, 0], "grid": ["..", "T."]}}',
    b'{"cards": [{"number": 2, "color": "red", "shading": "open", "shape": "oval"}]}',
    b'{"grid": ["QA", "IT"], "rules": "path", "tiles": [{"cell": [0, 0], "text": "QU"}]}',
]
EXTREME_SIZES = [(1, 1), (1, 50_000), (50_000, 1), (2, 2), (3, 30_000), (20_000, 17), (2000, 2000)]


def sample_pictures() -> list[Picture]:
    """The project's sample of each game."""
    names = ("tents.png", "set.jpg", "words.png")
    return [np.asarray(cv2.imread(str(SAMPLES / name)), np.uint8) for name in names]


def encoded(picture: Picture, extension: str, options: list[int]) -> bytes:
    """The picture as a file."""
    return cv2.imencode(extension, picture, options)[1].tobytes()


def pdf(picture: Picture) -> bytes:
    """A page with the picture as JPEG, some text and a shape. Its readers must find the objects."""
    height, width = picture.shape[:2]
    jpeg = encoded(picture, ".jpg", [])
    drawing = b"q 400 0 0 600 90 90 cm /S Do Q BT /F 20 Tf 90 760 Td (Title) Tj ET 9 9 50 50 re S"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count 1/Kids[3 0 R]>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<<"
        + b"/XObject<</S 5 0 R>>/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        b"<</Length %d>>stream\n%b\nendstream" % (len(drawing), drawing),
        b"<</Subtype/Image/Width %d/Height %d/ColorSpace/DeviceRGB" % (width, height)
        + b"/BitsPerComponent 8/Filter/DCTDecode/Length %d>>" % len(jpeg)
        + b"stream\n%b\nendstream" % jpeg,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF\n"


def damaged(original: bytes, rng: random.Random) -> bytes:
    """The file cut, overwritten, or with a piece missing or doubled; often near its header."""
    data = bytearray(original)
    for _ in range(rng.choice([1, 1, 2, 8])):
        at = rng.randrange(min(len(data), rng.choice([32, 700, len(data)])) + 1)
        end = at + rng.choice([1, 1, 2, 4, 60])
        match rng.randrange(8):
            case 0:
                del data[at:]
            case 1:
                del data[at:end]
            case 2:
                data[at:at] = data[at:end]
            case 3:
                data[at:end] = bytes([rng.choice(b"\x00\xff\x7f9")]) * (end - at)
            case _:
                data[at:end] = rng.randbytes(end - at)
    return bytes(data)


def pattern(height: int, width: int, rng: random.Random) -> Picture:
    """Noise, one colour, or checks, stripes or dots of some period."""
    y, x = np.ogrid[:height, :width]
    period = rng.choice([1, 1, 2, 3, 5, 8, 20])
    match rng.randrange(6):
        case 0:
            return np.random.default_rng(rng.getrandbits(32)).integers(
                0, 256, (height, width, 3), np.uint8
            )
        case 1:
            return np.full((height, width, 3), rng.randrange(256), np.uint8)
        case 2:
            marked = (x // period + y // period) % 2 == 0
        case 3:
            marked = (x + y * rng.randrange(2)) // period % 2 == 0
        case 4:
            marked = (x // period % 3 == 0) & (y // period % 3 == 0)
        case _:
            marked = (x % (period + 1) == 0) | (y % (period + 1) == 0)
    return np.asarray(np.where(marked, 0, 255), np.uint8)


def distorted(picture: Picture, rng: random.Random) -> Picture:
    """A piece of a real board, stretched: it gets far into the readers."""
    top, left = (rng.randrange(side // 2) for side in picture.shape[:2])
    bottom, right = (rng.randrange(side // 2 + 1, side + 1) for side in picture.shape[:2])
    size = (rng.choice([9, 60, 300, 700]), rng.choice([9, 60, 300, 700]))
    return np.asarray(cv2.resize(picture[top:bottom, left:right], size), np.uint8)


def files(seed: int) -> Iterator[bytes]:
    """Files without end: first the extreme sizes, then a mix."""
    rng = random.Random(seed)
    pictures = sample_pictures()
    small = [np.asarray(cv2.resize(p, None, fx=0.3, fy=0.3), np.uint8) for p in pictures]
    originals = [encoded(picture, *kind) for picture in small for kind in FORMATS]
    originals += [pdf(picture) for picture in small]
    texts = TEXTS + [path.read_bytes() for path in sorted(SAMPLES.glob("*.txt"))]
    for height, width in EXTREME_SIZES * 4:
        yield encoded(pattern(height, width, rng), ".png", [])
    while True:
        yield from (damaged(rng.choice(originals), rng) for _ in range(4))
        yield from (damaged(rng.choice(texts), rng) for _ in range(2))
        yield encoded(pattern(rng.randrange(1, 500), rng.randrange(1, 500), rng), ".png", [])
        yield encoded(distorted(rng.choice(pictures), rng), ".png", [])
