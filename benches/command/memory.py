"""The command's peak memory on large pictures, beside 4 times the decoded picture plus 50 MB."""

import argparse
import multiprocessing
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from process import solve

MEGAPIXELS = (2, 12, 108)


def write_pictures(folder: Path, megapixels: int) -> list[tuple[Path, int]]:
    """Each game's sample enlarged, noise and a fine checkerboard, with their decoded bytes."""
    # Imported in a process of their own, since a child's peak starts from its parent's memory.
    import cv2
    import numpy as np
    import odd_files

    side = int(1000 * megapixels**0.5)
    pictures = {
        "noise.jpg": np.random.default_rng(0).integers(0, 256, (side, side, 3), np.uint8),
        "checks.png": np.tile(np.array([[0, 255], [255, 0]], np.uint8), (side // 2, side // 2)),
    }
    for name, sample in zip(
        ("tents.png", "set.jpg", "words.jpg"), odd_files.sample_pictures(), strict=True
    ):
        factor = side / (sample.shape[0] * sample.shape[1]) ** 0.5
        pictures[name] = np.asarray(cv2.resize(sample, None, fx=factor, fy=factor), np.uint8)
    for name, picture in pictures.items():
        cv2.imwrite(str(folder / name), picture)
    return [(folder / name, 3 * p.shape[0] * p.shape[1]) for name, p in pictures.items()]


def main() -> int:
    """Exits with 1 when a peak passes its bound."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the gamevision program")
    arguments = parser.parse_args()

    kept = True
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1, context) as painter:
        for megapixels in MEGAPIXELS:
            for file, decoded in painter.submit(write_pictures, Path(folder), megapixels).result():
                run = solve(arguments.command, [file])
                bound = 4 * decoded + 50_000_000
                kept &= run.peak_bytes <= bound and run.status in (0, 1)
                result = [line.get("game") or line["error"]["kind"] for line in run.lines]
                print(
                    f"{megapixels:3} MP {file.name:10} {run.peak_bytes / 1e6:5.0f} MB of "
                    f"{bound / 1e6:5.0f} allowed, {run.cpu_seconds:5.2f} s: {' '.join(result)}"
                )
    return 0 if kept else 1


if __name__ == "__main__":
    sys.exit(main())
