"""Labelled examples, from the Rust program that draws them."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from models import MODELS, Choice, Model

# The input that stands for 1, as in core's runtime.
INPUT_ONE = 32


@dataclass(frozen=True)
class Examples:
    """Inputs by example, row, column and channel, and a row of targets for each."""

    inputs: torch.Tensor
    targets: torch.Tensor

    def __len__(self) -> int:
        return len(self.inputs)

    def batch(self, chosen: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        return self.inputs[chosen], self.targets[chosen]


def draw(program: Path, name: str, file: Path, count: int, seed: int, held_out: bool) -> Examples:
    """Draws examples into a file, which may be larger than memory, unless it already has them."""
    model = MODELS[name]
    targets = sum(1 if isinstance(head, Choice) else head.size for head in model.heads)
    record = np.dtype([("input", "i1", model.shape), ("targets", "<f4", (targets,))])
    if not file.exists() or file.stat().st_size < count * record.itemsize:
        flags = [f"--count={count}", f"--seed={seed}"] + ["--held-out"] * held_out
        with file.open("wb") as out:
            subprocess.run([program, name, *flags], stdout=out, check=True)
    records = np.memmap(file, dtype=record, mode="c", shape=(count,))
    return Examples(torch.from_numpy(records["input"]), torch.tensor(records["targets"]))


def mirror(model: Model, inputs: torch.Tensor, targets: torch.Tensor) -> None:
    """Mirrors a random half of a batch along each axis that the model allows."""
    for axis, signed in model.mirrors:
        chosen = torch.rand(len(inputs)) < 0.5
        inputs[chosen] = inputs[chosen].flip(axis)
        for column in signed:
            targets[chosen, column] *= -1


def planes(inputs: torch.Tensor) -> torch.Tensor:
    """The inputs as PyTorch's convolutions take them."""
    return inputs.permute(0, 3, 1, 2) / INPUT_ONE
