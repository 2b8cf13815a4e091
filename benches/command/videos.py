"""How still `watch` holds on the corpus's hand-held videos. It needs ffmpeg."""

import argparse
import json
import subprocess
import sys
from pathlib import Path

ATTRIBUTES = ("number", "color", "shading", "shape")


def tables(command: Path, video: Path) -> list[set[str]]:
    """The cards of each line that `watch` prints."""
    decode: list[str | Path] = ["ffmpeg", "-v", "error", "-i", video, "-f", "yuv4mpegpipe", "-"]
    watch: list[str | Path] = [command, "watch", "--json", "--every-frame", "-"]
    with subprocess.Popen(decode, stdout=subprocess.PIPE) as frames:
        run = subprocess.run(watch, stdin=frames.stdout, stdout=subprocess.PIPE, check=False)
    if frames.returncode != 0 or run.returncode not in (0, 1):
        sys.exit(f"{video}: ffmpeg ended with {frames.returncode}, watch with {run.returncode}")
    boards = [json.loads(line)["board"] for line in run.stdout.splitlines()]
    return [{" ".join(str(c[a]) for a in ATTRIBUTES) for c in board["cards"]} for board in boards]


def main() -> int:
    """Exits with 1 when a card is missed or invented, or a table flickers."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the gamevision program")
    parser.add_argument("manifest", type=Path, help="videos of SET, each with all its cards or none")
    parser.add_argument("--most-lines", type=int, default=20, help="for any one video")
    arguments = parser.parse_args()

    is_kept = True
    for line in arguments.manifest.read_text(encoding="utf-8").splitlines():
        entry = json.loads(line)
        printed = tables(arguments.command, arguments.manifest.parent / entry["file"])
        print(f"{entry['file']}: {len(printed)} lines")
        is_kept &= 0 < len(printed) <= arguments.most_lines
        if entry["truth"]:
            truth, seen = set(entry["truth"]["cards"]), set[str]().union(*printed)
            print(f"    missed: {sorted(truth - seen)}, invented: {sorted(seen - truth)}")
            is_kept &= seen == truth
    return 0 if is_kept else 1


if __name__ == "__main__":
    sys.exit(main())
