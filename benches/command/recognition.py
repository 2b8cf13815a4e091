"""How often the game is recognised, and how often a reader refuses or doubts another game."""

import argparse
import json
import sys
from pathlib import Path

from process import solve

GAMES = ("tents", "set", "words")


def pictures(corpus: Path, game: str, *, boards_only: bool) -> list[Path]:
    """The pictures in a game's manifest."""
    lines = (corpus / game / "images.jsonl").read_text(encoding="utf-8").splitlines()
    entries = [json.loads(line) for line in lines if line.strip()]
    return [corpus / game / entry["file"] for entry in entries if not boards_only or entry["truth"]]


def report(what: str, misses: list[str], total: int, floor: float) -> bool:
    """Prints one figure with its misses, and says whether it reaches the floor."""
    percent = 100 * (total - len(misses)) / total
    print(f"{what}: {total - len(misses)} of {total} ({percent:.1f}%)")
    for miss in misses:
        print(f"    {miss}")
    return percent >= floor


def main() -> int:
    """Exits with 1 when a figure is below its floor."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", type=Path, help="the gamevision program")
    parser.add_argument("corpus", type=Path, help="a folder with GAME/images.jsonl for each game")
    parser.add_argument("--recognised", type=float, default=0, help="the least percentage")
    parser.add_argument("--refused", type=float, default=0, help="the least percentage")
    arguments = parser.parse_args()

    misses: list[str] = []
    total = 0
    for game in GAMES:
        files = pictures(arguments.corpus, game, boards_only=True)
        total += len(files)
        for file, line in zip(files, solve(arguments.command, files).lines, strict=True):
            if line.get("game") != game:
                misses.append(f"{file}: {line.get('game') or line['error']['kind']}")
    kept = [report("recognised", misses, total, arguments.recognised)]

    for game in ("tents", "words"):
        others = (other for other in GAMES if other != game)
        files = [
            f for other in others for f in pictures(arguments.corpus, other, boards_only=False)
        ]
        lines = zip(files, solve(arguments.command, ["--game", game, *files]).lines, strict=True)
        misses = [str(file) for file, line in lines if "board" in line and not line["doubts"]]
        kept.append(report(f"{game} refuses or doubts", misses, len(files), arguments.refused))

    # For SET, a doubt is not enough.
    folders = ("tents", "words", "other-games", "sudoku")
    files = [f for each in folders for f in pictures(arguments.corpus, each, boards_only=False)]
    lines = zip(files, solve(arguments.command, ["--game", "set", *files]).lines, strict=True)
    misses = [str(file) for file, line in lines if "board" in line]
    kept.append(report("set refuses outright", misses, len(files), 100))
    return 0 if all(kept) else 1


if __name__ == "__main__":
    sys.exit(main())
