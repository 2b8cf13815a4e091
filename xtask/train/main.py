"""Trains an embedded network on generated pictures, calibrates it, and writes it into its crate."""

import argparse
import subprocess
from itertools import islice
from pathlib import Path

import torch
from calibrate import calibrate, report
from data import ReplayBuffer, drawn
from export import to_bytes
from fit import Run
from models import MODELS
from restore import restore

ROOT = Path(__file__).resolve().parents[2]
# So many batches show how the sums of a stored network's layers are spread.
BATCHES_FOR_RESTORING = 12


def build_program() -> Path:
    command = ["cargo", "build", "--release", "--package=xtask", "--bin=training-data"]
    subprocess.run([*command, "--target-dir=target"], cwd=ROOT, check=True)
    return ROOT / "target/release/training-data"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, help="how many in all, with those of the checkpoint")
    parser.add_argument("--checkpoint", type=Path, help="where the run is saved, and goes on from")
    parser.add_argument("--start", type=Path, help="a network's file, from which a new run starts")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--program", type=Path, help="the `training-data` program, if it is built")
    parser.add_argument("--out", type=Path, help="write the network here instead")
    arguments = parser.parse_args()
    name, model = arguments.model, MODELS[arguments.model]
    program = [str(arguments.program or build_program()), name]

    # With one thread, sums are taken in one order, so a run can be repeated.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(arguments.seed)
    run = Run(model, arguments.checkpoint or ROOT / f"target/train/{name}.pt", arguments.device)
    # A run that is taken up again gets new pictures.
    seed = (arguments.seed << 32) + run.step + 1
    with drawn([*program, f"--seed={seed}"], model, model.batch) as lots:
        if arguments.start and run.step == 0:
            inputs = torch.cat([lot.inputs for lot in islice(lots, BATCHES_FOR_RESTORING)])
            restore(run.network.cpu(), arguments.start.read_bytes(), inputs)
            run.network.to(arguments.device)
        run.train(ReplayBuffer(model, lots), model.steps if arguments.steps is None else arguments.steps)
        usual = list(islice(lots, model.trials // model.batch))

    network = run.network.cpu()
    with drawn([*program, "--held-out"], model, model.batch) as lots:
        calibrate(network, list(islice(lots, len(usual))), usual)
        (arguments.out or ROOT / model.path).write_bytes(to_bytes(network, usual))
        report(network, list(islice(lots, len(usual))))


if __name__ == "__main__":
    main()
