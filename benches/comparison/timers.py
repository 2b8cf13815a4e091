"""Ways to time one turn of an operation: in a Rust process that stays alive, or in OpenCV."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import cv2
import numpy as np
from inputs import Input
from opencv_calls import Calls

# Milliseconds for an operation and its form, as in "canny into", or None if the library lacks it.
Timer = Callable[[str], float | None]

BENCHES = Path(__file__).resolve().parent.parent
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", BENCHES.parent / "target")).resolve()

FORMS = ["allocating", "into"]
# Calls are repeated for this long, and the fastest counts, as in stopwatch/serve.rs.
TURN_MS = 30
OUR_OPTIONS = ["--no-default-features", "--features", "rayon"]


def build(library: str) -> Path:
    """Builds the program that times a Rust library, with Cargo's default release settings."""
    if library == "ours":
        return cargo(BENCHES, "stopwatch", TARGET, OUR_OPTIONS)
    return cargo(BENCHES / "peers", "gamevision-peers", TARGET / "peers", [])


def check_out(revision: str) -> Path:
    """Our sources at a git revision, but with today's clock."""

    def git(*arguments: str) -> bytes:
        done = subprocess.run(
            ["git", *arguments], cwd=BENCHES.parent, stdout=subprocess.PIPE, check=False
        )
        return sys.exit(f"git has no {revision}") if done.returncode else done.stdout

    commit = git("rev-parse", "--verify", "--end-of-options", revision).decode().strip()
    source = TARGET / "revisions" / commit
    source.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "x"], input=git("archive", commit), cwd=source, check=True)
    clock = "src/bin/stopwatch/serve.rs"
    shutil.copy2(BENCHES / clock, source / "benches" / clock)
    return source


def build_layouts(benches: Path, target: Path, count: int) -> list[Path]:
    """Our program with its functions in so many orders, where the linker is known to shuffle."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return [cargo(benches, "stopwatch", target, OUR_OPTIONS)]
    layouts = []
    for seed in range(1, count + 1):
        shuffle = ["--", f"-Clink-arg=-Wl,--shuffle-sections=.text*={seed}"]
        program = cargo(benches, "stopwatch", target, OUR_OPTIONS + shuffle)
        layouts.append(Path(shutil.copy(program, f"{program}-{seed}")))
    return layouts


def cargo(package: Path, program: str, target: Path, options: list[str]) -> Path:
    command = ["cargo", "rustc", "--release", "--quiet", "--bin", program, f"--target-dir={target}"]
    if subprocess.run([*command, *options], cwd=package, check=False).returncode:
        sys.exit(f"{program} could not be built")
    return target / "release" / program


@contextmanager
def rust(
    program: Path, library: str, picture: Input, threads: int, turn_ms: int = TURN_MS
) -> Iterator[Timer]:
    height, width = picture.gray.shape
    clock = "cpu" if threads == 1 else "wall"
    with tempfile.TemporaryDirectory() as folder:
        picture.save(Path(folder))
        with subprocess.Popen(
            [program, clock, str(turn_ms), library, folder, str(width), str(height)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, "RAYON_NUM_THREADS": str(threads)},
        ) as process:

            def timer(operation: str) -> float | None:
                assert process.stdin and process.stdout
                print(operation, file=process.stdin, flush=True)
                answer = process.stdout.readline().strip()
                if not answer:
                    sys.exit(f"{library} failed at {operation}")
                return None if answer == "none" else float(answer)

            yield timer


@contextmanager
def all_rust(
    programs: dict[str, Path], picture: Input, threads: int, turn_ms: int = TURN_MS
) -> Iterator[dict[str, Timer]]:
    """A process for each library."""
    with ExitStack() as stack:
        yield {
            library: stack.enter_context(rust(program, library, picture, threads, turn_ms))
            for library, program in programs.items()
        }


def opencv(calls: Calls, threads: int) -> Timer:
    cv2.setNumThreads(threads)

    def timer(request: str) -> float | None:
        operation, form = request.split()
        if (call := calls[operation]) is None:
            return None
        out = call(None) if form == "into" else None
        return fastest(lambda: call(out), by_wall_clock=threads > 1)

    return timer


def copy(length: int) -> Timer:
    """A plain copy of so many bytes, on one thread, into memory that is in use."""
    source, target = np.ones(length, np.uint8), np.ones(length, np.uint8)
    return lambda _: fastest(lambda: np.copyto(target, source), by_wall_clock=False)


def fastest(call: Callable[[], object], *, by_wall_clock: bool) -> float:
    times: list[float] = []
    turn = TURN_MS / 1e3
    while sum(times) < turn:
        cpu, start = time.process_time(), time.perf_counter()
        call()
        wall = time.perf_counter() - start
        times.append(wall if by_wall_clock or wall < turn else time.process_time() - cpu)
    return min(times) * 1e3


def interleaved(timers: dict[str, Timer], operation: str, rounds: int) -> dict[str, float]:
    """Each library's best time over the rounds, in each of which all take a turn."""
    best: dict[str, float] = {}
    for _ in range(rounds):
        for library, timer in timers.items():
            # Repeating a call that takes seconds would change nothing but the wait.
            if best.get(library, 0) < 1000 and (ms := timer(operation)) is not None:
                best[library] = min(ms, best.get(library, ms))
    return best
