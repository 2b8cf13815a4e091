"""Times the primitives beside those of a git revision, finely enough to show a loss of 2%.

A shared machine's speed drifts by more than that within a second, and where a program's code and
memory happen to lie moves some rows by a third. So the two take short turns on one core, each round
has fresh processes that are linked in another order, and the median of the rounds' ratios counts.
"""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from math import sqrt
from pathlib import Path
from random import Random
from statistics import geometric_mean, median

import timers
from inputs import Input
from timers import FORMS, Timer

TURN_MS = 5
LAYOUTS = 24
# A row that may be slower gets up to so many times the rounds, until it is known to this share.
PATIENCE = 8
PRECISION = 0.01


@dataclass
class Row:
    operation: str
    picture: str
    form: str
    ms: list[float] = field(default_factory=list)
    speeds: list[float] = field(default_factory=list)
    """In each round, ours as a multiple of the revision's."""

    def speed(self) -> float:
        return median(self.speeds)

    def interval(self) -> tuple[float, float]:
        """Where the true median lies 19 times in 20, given 6 rounds or more."""
        ranked = sorted(self.speeds)
        skipped = max(0, int(len(ranked) / 2 - sqrt(len(ranked))))
        return ranked[skipped], ranked[-1 - skipped]

    def is_settled(self) -> bool:
        low, high = self.interval()
        return len(self.speeds) >= 6 and (low > 1 or high - low < 2 * PRECISION)

    def take_round(self, turns: dict[str, Timer]) -> None:
        """First, second, second, first: a steady drift then favours neither."""
        order = sorted(turns, reverse=len(self.speeds) % 2 == 1)
        best: dict[str, float] = {}
        for side in [*order, *reversed(order)]:
            if (ms := turns[side](f"{self.operation} {self.form}")) is None:
                return
            best[side] = min(ms, best.get(side, ms))
        self.ms.append(best["ours"])
        self.speeds.append(best["theirs"] / best["ours"])


def layouts(revision: str) -> list[dict[str, Path]]:
    """Pairs of programs, ours and the revision's."""
    source = timers.check_out(revision)
    ours = timers.build_layouts(timers.BENCHES, timers.TARGET, LAYOUTS)
    theirs = timers.build_layouts(source / "benches", source / "target", LAYOUTS)
    return [{"ours": own, "theirs": other} for own, other in zip(ours, theirs, strict=True)]


def compare(
    pairs: list[dict[str, Path]], picture: Input, operations: list[str], threads: int, rounds: int
) -> Iterator[Row]:
    """The rows that both have."""
    if threads == 1 and sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    rows = [Row(name, picture.name, form) for name, form in product(operations, FORMS)]
    for number in range(PATIENCE * rounds):
        due = [row for row in rows if number < rounds or not row.is_settled()]
        if not due:
            break
        with timers.all_rust(pairs[number % len(pairs)], picture, threads, TURN_MS) as turns:
            for row in Random(number).sample(due, len(due)):
                row.take_round(turns)
        rows = [row for row in rows if row.speeds]
    yield from rows


def print_json(rows: Iterator[Row]) -> None:
    for row in rows:
        name = {"op": row.operation, "input": row.picture, "form": row.form}
        speed = {"speed": row.speed(), "interval": row.interval(), "rounds": len(row.speeds)}
        print(json.dumps({**name, "ms": median(row.ms), **speed}), flush=True)


def print_table(rows: Iterator[Row]) -> None:
    line = "{:<25}{:<21}{:<11}{:>9}{:>7}{:>7}{:>7}{:>8}"
    print(line.format("op", "input", "form", "ms", "x", "from", "to", "rounds"))
    seen = []
    for row in rows:
        figures = [f"{number:.3f}" for number in (median(row.ms), row.speed(), *row.interval())]
        print(line.format(row.operation, row.picture, row.form, *figures, len(row.speeds)))
        seen.append(row)
    if seen:
        mean, worst = geometric_mean(map(Row.speed, seen)), min(seen, key=Row.speed)
        faster = sum(row.interval()[0] > 1 for row in seen)
        slower = sum(row.interval()[1] < 1 for row in seen)
        print(f"{mean:.2f} times the revision's speed, the geometric mean of {len(seen)} rows")
        print(f"{faster} are faster and {slower} slower; by chance, 1 in 40 that are level is each")
        print(f"at worst {worst.speed():.2f} ({worst.operation}, {worst.picture}, {worst.form})")
