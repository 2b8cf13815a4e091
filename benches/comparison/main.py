"""Times the primitives beside OpenCV, imageproc and kornia, interleaved in one run.

One thread is timed in CPU time, and more by the wall clock, which needs a quiet machine.
"""

import argparse
import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import geometric_mean

import inputs
import opencv_calls
import timers
from inputs import Input

PEERS = ["opencv", "imageproc", "kornia"]
SCALED = ["gaussian_5", "gaussian_19", "canny", "hough", "template_32"]

# An operation, its input, and the milliseconds of each library that has it.
Row = tuple[str, str, dict[str, float]]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benches/compare", description=__doc__)
    add = parser.add_argument
    add("--json", action="store_true", help="print one line of JSON for each row")
    add("--threads", type=positive, default=1, help="for every library (default: 1)")
    add("--rounds", type=positive, default=7, help="turns for each library (default: 7)")
    add("--only", action="append", metavar="WORD", help="operations with this in their name")
    add("--opencv-only", action="store_true", help="neither build nor time the Rust peers")
    add("--further", action="store_true", help="time the other primitives, beside OpenCV")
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
    libraries = ["ours"] if options.opencv_only or options.further else ["ours", *PEERS[1:]]
    programs = {library: timers.build(library) for library in libraries}
    for picture in pictures:
        calls = (opencv_calls.further if options.further else opencv_calls.standard)(picture)
        with ExitStack() as stack:
            turns = {"opencv": timers.opencv(calls, options.threads)}
            for library, program in programs.items():
                process = timers.rust(program, library, picture, options.threads)
                turns[library] = stack.enter_context(process)
            for operation in (name for name in calls if is_wanted(name, options)):
                yield operation, picture.name, timers.interleaved(turns, operation, options.rounds)


def print_table(rows: Iterator[Row]) -> None:
    """Times in milliseconds, then our speed as a multiple of OpenCV's and of the fastest peer's."""
    line = "{:<21}{:<21}" + "{:>11}" * 6
    print(line.format("op", "input", "ms", *PEERS, "x opencv", "x fastest"))
    leads: list[float] = []
    closest: list[tuple[float, str]] = []
    for operation, name, ms in rows:
        times = (f"{ms[library]:.3f}" if library in ms else "-" for library in ["ours", *PEERS])
        lead = ms["opencv"] / ms["ours"]
        least = min(ms[peer] for peer in PEERS if peer in ms) / ms["ours"]
        print(line.format(operation, name, *times, f"{lead:.2f}", f"{least:.2f}"), flush=True)
        leads.append(lead)
        closest.append((least, f"{operation}, {name}"))
    if leads:
        print(f"\ngeometric mean: {geometric_mean(leads):.2f} times OpenCV's speed")
        print("worst row: {:.2f} times the fastest peer's speed ({})".format(*min(closest)))


def print_json(rows: Iterator[Row]) -> None:
    for operation, name, ms in rows:
        peers = {f"{peer}_ms": ms.get(peer) for peer in PEERS}
        print(json.dumps({"op": operation, "input": name, "ms": ms["ours"], **peers}), flush=True)


def print_scaling(pictures: list[Input], options: argparse.Namespace) -> None:
    program = timers.build("ours")
    line = "{:<21}{:<21}{:>11}{:>11}{:>11}"
    if not options.json:
        print(line.format("op", "input", "1.2 MP, ms", "12 MP, ms", "ratio"))
    for picture in pictures:
        with ExitStack() as stack:
            turns = {
                key: stack.enter_context(timers.rust(program, "ours", sized, options.threads))
                for key, sized in zip(("ms", "tenfold_ms"), inputs.tenfold(picture), strict=True)
            }
            for operation in (name for name in SCALED if is_wanted(name, options)):
                ms = timers.interleaved(turns, operation, options.rounds)
                ms["ratio"] = ms["tenfold_ms"] / ms["ms"]
                if options.json:
                    print(json.dumps({"op": operation, "input": picture.name, **ms}))
                else:
                    print(line.format(operation, picture.name, *(f"{x:.2f}" for x in ms.values())))


def main() -> None:
    options = arguments()
    screenshot = options.corpus / "words/images/word-whizzle/on_a_watch.png"
    photo = options.corpus / "set/images/nicolashahn/setgame1.jpg"
    pictures = [
        inputs.load("screenshot", options.screenshot, screenshot),
        inputs.load("photo", options.photo, photo),
    ]
    if options.scaling:
        print_scaling(pictures, options)
    else:
        (print_json if options.json else print_table)(compare(pictures, options))


if __name__ == "__main__":
    main()
