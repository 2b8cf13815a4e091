"""Time the Tents solver beside CaDiCaL, on the same puzzles in one run.

    pip install python-sat
    python3 benches/tents/cadical.py CORPUS/tents

CaDiCaL gets two encodings, and on each puzzle the faster one counts. Both have a variable for
each tree and side, and one for each cell. "counts" states the clues as they are; "cuts" states
how many pairs cross each boundary between lines. Published puzzles are solved and proved unique;
planted boards are solved once. Working out the clauses is never timed.

There are two tables, because CaDiCaL propagates while it takes its clauses in, and so finishes many
published puzzles before `solve` is called. One counts taking them in, with the Python binding's
share of that. The other counts the calls to `solve` alone.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, count, product
from pathlib import Path
from typing import NamedTuple

from pysat.card import CardEnc, EncType  # type: ignore[import-untyped]
from pysat.solvers import Cadical195  # type: ignore[import-untyped]

Cell = tuple[int, int]
Clues = list[int | None]

# CaDiCaL can't be interrupted, so its clock is read after this many conflicts.
CONFLICTS_PER_LOOK = 5_000
# Short runs are repeated and the best is kept, as for our solver.
ROUNDS, SHORT_SECONDS = 3, 0.05


@dataclass
class Puzzle:
    """A line of the output of `tents-solver --times`."""

    group: str
    rows: Clues
    cols: Clues
    grid: list[str]
    seconds: float
    solutions: int


class Formula:
    """One encoding of a puzzle."""

    def __init__(self, puzzle: Puzzle, cuts: bool) -> None:
        height, width = len(puzzle.rows), len(puzzle.cols)
        cells = list(product(range(height), range(width)))
        self.trees = [(r, c) for r, c in cells if puzzle.grid[r][c] == "T"]
        free = set(cells) - set(self.trees)
        ids = count(1)
        self.pairs = {(t, c): next(ids) for t in self.trees for c in beside(t) if c in free}
        self.tents = {c: next(ids) for c in sorted({c for _, c in self.pairs})}
        self.top = next(ids) - 1
        self.clauses: list[list[int]] = []
        self.pair_off()
        self.keep_apart()
        for axis, clues in enumerate([puzzle.rows, puzzle.cols]):
            covered = self.state_cuts(axis, clues) if cuts else set()
            for line, clue in enumerate(clues):
                if clue is not None and line not in covered:
                    self.exactly([v for c, v in self.tents.items() if c[axis] == line], clue)

    def pair_off(self) -> None:
        for tree in self.trees:
            sides = [self.pairs[tree, c] for c in beside(tree) if (tree, c) in self.pairs]
            self.clauses += [sides, *([-a, -b] for a, b in combinations(sides, 2))]
        for cell, tent in self.tents.items():
            owners = [self.pairs[t, cell] for t in beside(cell) if (t, cell) in self.pairs]
            self.clauses += [[-tent, *owners], *([-owner, tent] for owner in owners)]
            self.clauses += [[-a, -b] for a, b in combinations(owners, 2)]

    def keep_apart(self) -> None:
        for (r, c), tent in self.tents.items():
            later = [(r, c + 1), (r + 1, c - 1), (r + 1, c), (r + 1, c + 1)]
            self.clauses += [[-tent, -self.tents[o]] for o in later if o in self.tents]

    def state_cuts(self, axis: int, clues: Clues) -> set[int]:
        """States the cuts that the visible clues fix, and returns the lines that they cover."""
        crossing: dict[tuple[int, int], list[int]] = defaultdict(list)
        for (tree, cell), pair in self.pairs.items():
            crossing[tree[axis], cell[axis]].append(pair)
        covered: set[int] = set()
        for lines, step in [(range(len(clues)), 1), (range(len(clues) - 1, -1, -1), -1)]:
            surplus = 0
            for line in lines:
                clue = clues[line]
                if clue is None or line in covered:
                    break
                covered.add(line)
                surplus += sum(tree[axis] == line for tree in self.trees) - clue
                leaving, entering = crossing[line, line + step], crossing[line + step, line]
                self.exactly(leaving + [-v for v in entering], surplus + len(entering))
        return covered

    def exactly(self, literals: list[int], total: int) -> None:
        if not 0 <= total <= len(literals):
            self.clauses.append([])
        elif literals:
            card = CardEnc.equals(literals, total, self.top, encoding=EncType.seqcounter)
            self.top = max(self.top, card.nv)
            self.clauses += card.clauses


def beside(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]


class Timing(NamedTuple):
    """CPU seconds."""

    with_loading: float
    solve_alone: float


def solve_once(formula: Formula, puzzle: Puzzle, limit: float) -> Timing:
    """Gives up, with infinite times, after `limit` seconds. Exits if the verdict is not ours."""
    wanted = 2 if puzzle.group == "published" else 1
    solving, found = 0.0, 0
    with Cadical195() as solver:
        start = time.process_time()
        solver.append_formula(formula.clauses)
        loading = time.process_time() - start
        while found < wanted:
            solver.conf_budget(CONFLICTS_PER_LOOK)
            start = time.process_time()
            verdict = solver.solve_limited()
            solving += time.process_time() - start
            if verdict is None and solving > limit:
                return Timing(math.inf, math.inf)
            if verdict is False:
                break
            if verdict:
                found += 1
                model = solver.get_model()
                solver.add_clause([-v for v in formula.tents.values() if model[v - 1] > 0])
    if found != puzzle.solutions:
        sys.exit(f"CaDiCaL finds {found} solutions of {puzzle}")
    return Timing(loading + solving, solving)


def time_cadical(puzzle: Puzzle) -> Timing:
    """The best times of either encoding."""
    best = Timing(math.inf, math.inf)
    for cuts in (True, False):
        formula = Formula(puzzle, cuts)
        for _ in range(ROUNDS):
            timing = solve_once(formula, puzzle, best.with_loading)
            best = Timing(*map(min, best, timing))
            if timing.solve_alone > SHORT_SECONDS:
                break
    return best


def time_ours(folder: Path) -> Iterator[Puzzle]:
    command = ["cargo", "run", "--quiet", "--release", "-p", "gamevision-benches"]
    command += ["--no-default-features", "--features", "tents", "--bin", "tents-solver"]
    command += ["--", "--times", str(folder.resolve())]
    here = Path(__file__).parent
    output = subprocess.run(command, cwd=here, check=True, stdout=subprocess.PIPE).stdout
    return (Puzzle(**json.loads(line)) for line in output.splitlines())


def print_table(measure: str, groups: dict[str, list[tuple[float, Timing]]]) -> None:
    peer = f"CaDiCaL {measure.replace('_', ' ')}"
    print(f"\n| puzzles | count | ours, median ms | {peer}, median ms ", end="")
    print("| median ratio | lowest ratio | ours, slowest ms |\n" + "|---" * 7 + "|")
    for name, rows in sorted(groups.items()):
        ours = [1000 * seconds for seconds, _ in rows]
        theirs = [1000 * getattr(timing, measure) for _, timing in rows]
        ratios = [b / a for a, b in zip(ours, theirs, strict=True)]
        print(
            f"| {name} | {len(rows)} | {statistics.median(ours):.4f} "
            f"| {statistics.median(theirs):.3f} | {statistics.median(ratios):.1f} "
            f"| {min(ratios):.1f} | {max(ours):.1f} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the Tents solver beside CaDiCaL.")
    parser.add_argument("folder", type=Path, help="the folder that `tents-solver` takes")
    groups: dict[str, list[tuple[float, Timing]]] = defaultdict(list)
    for puzzle in time_ours(parser.parse_args().folder):
        times = puzzle.seconds, time_cadical(puzzle)
        groups[puzzle.group].append(times)
        if puzzle.group == "planted":
            groups[f"planted {len(puzzle.cols):3}x{len(puzzle.rows)}"].append(times)
    for measure in Timing._fields:
        print_table(measure, groups)


if __name__ == "__main__":
    main()
