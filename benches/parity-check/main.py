"""Puts the same calls to OpenCV and to our primitives, and prints how far the answers differ."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import cv2
import frame_cases
import mask_cases
import numpy as np
import pictures
import pixel_cases
import shape_cases
import template_cases
from case import Array, Case, Tally

CORPUS = Path(__file__).resolve().parents[3] / "shared" / "corpus"
MAKERS = [
    *pixel_cases.ALL,
    *mask_cases.ALL,
    *shape_cases.ALL,
    template_cases.scores,
    frame_cases.frames,
]


class RefusedError(Exception):
    """Our side gave an error."""


def ask(ours: subprocess.Popen[bytes], case: Case) -> list[Array]:
    assert ours.stdin and ours.stdout
    shapes = [picture.shape for picture in case.pictures]
    header = {"name": case.name, "arguments": case.arguments, "shapes": shapes}
    ours.stdin.write(json.dumps(header).encode() + b"\n")
    ours.stdin.writelines(picture.tobytes() for picture in case.pictures)
    ours.stdin.flush()
    line = ours.stdout.readline()
    if not line:
        sys.exit(f"our side stopped at {header!s:.400}")
    reply = json.loads(line)
    if reply["error"]:
        raise RefusedError(reply["error"])
    return [np.frombuffer(ours.stdout.read(length), kind) for kind, length in reply["arrays"]]


def all_cases(seed: int, folder: Path) -> Iterator[tuple[str, Case]]:
    rng = np.random.default_rng(seed)
    for picture in [*pictures.seeded(rng), *pictures.real(rng, folder)]:
        for make in MAKERS:
            for case in make(picture, rng):
                yield picture.name, case


def report(tallies: dict[str, Tally]) -> None:
    print(f"{'primitive':42}{'calls':>6}{'values':>10}{'differ':>9}{'worst':>7}  of allowed error")
    for name, tally in sorted(tallies.items()):
        figures = (
            f"{tally.calls:6}{tally.values:10}{tally.differing:9}{min(tally.worst, 9.99):7.0%}"
        )
        print(f"{name:42}{figures}  {tally.tolerance}")
        if tally.failure():
            print(f"    FAILED, {tally.failure()}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="benches/parity", description=__doc__)
    parser.add_argument("program", type=Path, help=argparse.SUPPRESS)
    parser.add_argument(
        "--only", default="", metavar="WORD", help="primitives with this in their names"
    )
    parser.add_argument(
        "--pictures", type=Path, default=CORPUS, metavar="DIR", help="real pictures"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    options = parser.parse_args()

    # Intel's closed routines answer differently from OpenCV's own, and only on some processors.
    cv2.ipp.setUseIPP(False)
    cv2.setNumThreads(1)
    tallies: dict[str, Tally] = {}
    with subprocess.Popen([options.program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as ours:
        for source, case in all_cases(options.seed, options.pictures):
            if options.only in case.name:
                tally = tallies.setdefault(case.name, Tally(case.tolerance))
                try:
                    tally.add(case, ask(ours, case), source)
                except RefusedError as error:
                    tally.fail(case, source, str(error))
    report(tallies)
    passed = sum(not tally.failure() for tally in tallies.values())
    used = "seeded and real" if options.pictures.is_dir() else "seeded"
    print(f"{passed} of {len(tallies)} agree with OpenCV {cv2.__version__} on {used} pictures")
    return 0 if 0 < passed == len(tallies) else 1


if __name__ == "__main__":
    sys.exit(main())
