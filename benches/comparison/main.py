"""Times the primitives beside OpenCV, imageproc and kornia, interleaved in one run.

One thread is timed in CPU time, and more by the wall clock, which needs a quiet machine.
"""

import argparse
import itertools
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import inputs
import opencv_calls
import revision
import timers
import traffic
from inputs import Input
from timers import FORMS, Timer

RUST_PEERS = ["imageproc", "kornia"]
SCALED = ["gaussian_5", "gaussian_19", "canny", "hough", "template_32"]


@dataclass(frozen=True)
class Row:
    operation: str
    picture: str
    ms: dict[str, dict[str, float]]
    """For each form that we have, the milliseconds of each library that has it."""

    def lead(self, form: str, over: str) -> float | None:
        """Our speed as a multiple of another's."""
        ms = self.ms.get(form, {})
        return ms[over] / ms["ours"] if over in ms else None


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benches/compare", description=__doc__)
    add = parser.add_argument
    add("--json", action="store_true", help="print one line of JSON for each row")
    add("--threads", type=positive, default=1, help="for every library (default: 1)")
    add("--rounds", type=positive, default=7, help="turns for each library (default: 7)")
    add("--only", action="append", metavar="WORD", help="operations with this in their name")
    add("--opencv-only", action="store_true", help="neither build nor time the Rust peers")
    add("--against", metavar="REVISION", help="time beside a git revision, not the peers")
    add("--picture", type=Path, help="time this picture alone")
    add("--scaling", action="store_true", help="time ten times the pixels against one")
    add("--corpus", type=Path, default=timers.BENCHES.parents[1] / "shared" / "corpus")
    add("--screenshot", type=Path, help="a picture to time instead of the corpus's")
    add("--photo", type=Path, help="a picture to time instead of the corpus's")
    return parser.parse_args()


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def is_wanted(operation: str, options: argparse.Namespace) -> bool:
    return any(word in operation for word in options.only or [""])


def compare(pictures: list[Input], options: argparse.Namespace) -> Iterator[Row]:
    libraries = ["ours"] if options.opencv_only else ["ours", *RUST_PEERS]
    programs = {library: timers.build(library) for library in libraries}
    for picture in pictures:
        calls = opencv_calls.every(picture)
        with timers.all_rust(programs, picture, options.threads) as turns:
            turns["opencv"] = timers.opencv(calls, options.threads)
            for operation in (name for name in calls if is_wanted(name, options)):
                length = traffic.copied_bytes(operation, calls[operation], picture)
                copy = {"copy": timers.copy(length)} if length else {}
                ms = both_forms(turns | copy, operation, options.rounds)
                yield Row(operation, picture.name, ms)


def print_revision(pictures: list[Input], options: argparse.Namespace) -> None:
    pairs = revision.layouts(options.against)
    names = [name for name in opencv_calls.every(pictures[0]) if is_wanted(name, options)]
    rows = itertools.chain.from_iterable(
        revision.compare(pairs, picture, names, options.threads, options.rounds)
        for picture in pictures
    )
    (revision.print_json if options.json else revision.print_table)(rows)


def both_forms(turns: dict[str, Timer], operation: str, rounds: int) -> dict[str, dict[str, float]]:
    """A Rust peer has one form, whichever it offers, so it takes its turns in the first."""
    ms = {"allocating": timers.interleaved(turns, f"{operation} allocating", rounds)}
    if "ours" not in ms["allocating"]:
        sys.exit(f"src/primitives has no workload called {operation}")
    if turns["ours"](f"{operation} into") is not None:
        rest = {name: turn for name, turn in turns.items() if name not in [*RUST_PEERS, "copy"]}
        ms["into"] = timers.interleaved(rest, f"{operation} into", rounds)
    return ms


def print_table(rows: Iterator[Row]) -> None:
    """For each form our milliseconds, OpenCV's, and our speed as a multiple of its. Then our
    time as a multiple of a copy's, and the peers' milliseconds."""
    line = "{:<25}{:<21}" + "{:>11}{:>9}{:>7}" * 2 + "{:>8}{:>11}{:>9}"
    titles = [title for form in FORMS for title in (form, "opencv", "x")]
    print(line.format("op", "input", *titles, "copies", *RUST_PEERS))
    seen = []
    for row in rows:
        cells = []
        for form in FORMS:
            ms, lead = row.ms.get(form, {}), row.lead(form, "opencv")
            cells += [shown(ms.get("ours"), 3), shown(ms.get("opencv"), 3), shown(lead, 2)]
        copy = row.lead("allocating", "copy")
        cells.append(shown(copy and 1 / copy, 1))
        cells += [shown(row.ms["allocating"].get(peer), 2) for peer in RUST_PEERS]
        print(line.format(row.operation, row.picture, *cells), flush=True)
        seen.append(row)
    for form, other in itertools.product(FORMS, ["opencv", *RUST_PEERS]):
        if leads := [
            (x, row.operation, row.picture) for row in seen if (x := row.lead(form, other))
        ]:
            mean, (least, *where) = geometric_mean(lead for lead, _, _ in leads), min(leads)
            print(
                f"{form}, {other}: {mean:.2f} times its speed, the geometric mean of {len(leads)} "
                f"rows; at worst {least:.2f} ({', '.join(where)})"
            )


def shown(number: float | None, places: int) -> str:
    return "-" if number is None else f"{number:.{places}f}"


def print_json(rows: Iterator[Row]) -> None:
    for row in rows:
        print(json.dumps({"op": row.operation, "input": row.picture, "ms": row.ms}), flush=True)


def print_scaling(pictures: list[Input], options: argparse.Namespace) -> None:
    program = timers.build("ours")
    line = "{:<21}{:<21}{:>11}{:>11}{:>11}"
    if not options.json:
        print(line.format("op", "input", "1.2 MP, ms", "12 MP, ms", "ratio"))
    for picture in pictures:
        small, large = (
            timers.rust(program, "ours", sized, options.threads)
            for sized in inputs.tenfold(picture)
        )
        with small as once, large as tenfold:
            turns = {"ms": once, "tenfold_ms": tenfold}
            for operation in (name for name in SCALED if is_wanted(name, options)):
                ms = timers.interleaved(turns, f"{operation} allocating", options.rounds)
                ms["ratio"] = ms["tenfold_ms"] / ms["ms"]
                if options.json:
                    print(json.dumps({"op": operation, "input": picture.name, **ms}))
                else:
                    print(line.format(operation, picture.name, *(f"{x:.2f}" for x in ms.values())))


def main() -> None:
    options = arguments()
    screenshot = options.corpus / "words/images/word-whizzle/on_a_watch.png"
    photo = options.corpus / "set/images/nicolashahn/setgame1.jpg"
    if options.picture:
        pictures = [inputs.load(options.picture.name, options.picture, photo)]
    else:
        pictures = [
            inputs.load("screenshot", options.screenshot, screenshot),
            inputs.load("photo", options.photo, photo),
        ]
    if options.scaling:
        print_scaling(pictures, options)
    elif options.against:
        print_revision(pictures, options)
    else:
        (print_json if options.json else print_table)(compare(pictures, options))


if __name__ == "__main__":
    main()
