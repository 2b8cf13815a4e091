"""Feeds the command damaged and odd files under a 2 GB cap. None may make it panic, abort or hang."""

import argparse
import itertools
import shutil
import sys
import tempfile
from pathlib import Path

import odd_files
from process import solve


def main() -> int:
    """Exits with 1 when a file crashes the command, and keeps that file."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the gamevision program")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    folder = Path(tempfile.mkdtemp(prefix="gamevision-damage-"))
    crashes = answered = 0
    slowest = 0.0
    for index, data in enumerate(
        itertools.islice(odd_files.files(arguments.seed), arguments.count)
    ):
        file = folder / str(index)
        file.write_bytes(data)
        run = solve(arguments.command, [file])
        slowest = max(slowest, run.cpu_seconds)
        if run.status in (0, 1, 2) and len(run.lines) == 1:
            answered += "board" in run.lines[0]
            file.unlink()
        else:
            crashes += 1
            print(f"{file}: status {run.status}: {run.errors.strip()[:300]}")
    refused = arguments.count - answered - crashes
    print(f"{arguments.count} files: {answered} answered, {refused} refused, {crashes} crashes")
    print(f"the slowest took {slowest:.2f} s")
    if crashes:
        return 1
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
