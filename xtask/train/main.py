"""Trains an embedded network on generated pictures, calibrates it, and writes it into its crate."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import torch
from fit import calibrate, fit, report
from lessons import draw
from models import MODELS
from network import Network

ROOT = Path(__file__).resolve().parents[2]


def build_program() -> Path:
    command = ["cargo", "build", "--release", "--package=xtask", "--bin=lessons"]
    subprocess.run([*command, "--target-dir=target"], cwd=ROOT, check=True)
    return ROOT / "target/release/lessons"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--examples", type=int, help="how many to learn from")
    parser.add_argument("--epochs", type=int, help="how often to go through them")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--keep", type=Path, help="keep the examples in this folder, or reuse them")
    parser.add_argument("--program", type=Path, help="the `lessons` program, if it is built")
    parser.add_argument("--out", type=Path, help="write the network here instead")
    arguments = parser.parse_args()
    name, model, seed = arguments.model, MODELS[arguments.model], arguments.seed
    program = arguments.program or build_program()

    # With one thread, sums are taken in one order, so a run can be repeated.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    network = Network(model)
    with tempfile.TemporaryDirectory() as scratch:
        stem = (arguments.keep or Path(scratch)) / f"{name}-{seed}"
        count = arguments.examples or model.examples
        lessons = draw(program, name, stem.with_suffix(".train"), count, 3 * seed, False)
        fit(network, lessons, arguments.epochs or model.epochs, arguments.device)
        tuning = draw(program, name, stem.with_suffix(".tune"), model.trials, 3 * seed + 1, True)
        calibrate(network, tuning)
        (arguments.out or ROOT / model.path).write_bytes(network.to_bytes())
        test = draw(program, name, stem.with_suffix(".test"), model.trials, 3 * seed + 2, True)
        report(network, test)


if __name__ == "__main__":
    main()
