"""Labelled examples, as the Rust program draws them, and a replay buffer to learn from."""

import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
import torch
from models import Model
from torch import Tensor

BUFFER_BYTES = 3 << 30


@dataclass(frozen=True)
class Examples:
    """Inputs and targets, each by example, row, column and channel."""

    inputs: Tensor
    targets: Tensor

    def __len__(self) -> int:
        return len(self.inputs)


@contextmanager
def drawn(command: Sequence[str], model: Model, lot: int) -> Iterator[Iterator[Examples]]:
    """Endless lots of examples from the program. It draws the next while the last is in use."""
    targets = (*model.places, sum(head.targets for head in model.heads))
    record = np.dtype([("input", "u1", model.shape), ("targets", "<f4", targets)])

    def read() -> Examples:
        assert program.stdout is not None
        records = np.frombuffer(program.stdout.read(lot * record.itemsize), record, lot)
        return Examples(*(torch.from_numpy(records[part].copy()) for part in ("input", "targets")))

    def lots() -> Iterator[Examples]:
        coming = reader.submit(read)
        while True:
            examples, coming = coming.result(), reader.submit(read)
            yield examples

    with subprocess.Popen(command, stdout=subprocess.PIPE) as program, ThreadPoolExecutor(1) as reader:
        try:
            yield lots()
        finally:
            program.kill()


class ReplayBuffer:
    """The latest examples. Drawing one takes longer than learning from it, so each is used again."""

    def __init__(self, model: Model, lots: Iterator[Examples]) -> None:
        self.model, self.lots, first = model, lots, next(lots)
        size = (first.inputs.nbytes + first.targets.nbytes) // len(first)
        self.capacity = min(BUFFER_BYTES // size, 2_000 * model.batch)
        self.inputs = first.inputs.new_empty(self.capacity, *first.inputs.shape[1:])
        self.targets = first.targets.new_empty(self.capacity, *first.targets.shape[1:])
        self.losses = torch.zeros(self.capacity)
        self.count = 0
        # Starting with a stock keeps the first examples from being learnt by heart.
        self.due = self.capacity / 8

    def batch(self) -> tuple[Tensor, Examples]:
        """Some examples, and where their losses belong."""
        model = self.model
        self.due += model.batch / model.reuse
        while self.count < self.due:
            lot = next(self.lots)
            slots = torch.arange(self.count, self.count + len(lot)) % self.capacity
            self.inputs[slots], self.targets[slots], self.losses[slots] = lot.inputs, lot.targets, 0
            self.count += len(lot)
        filled, runs = min(self.count, self.capacity), model.batch // model.run
        starts = torch.randint(filled, (runs,))
        if mined := int(model.mined * runs):
            starts[:mined] = torch.multinomial(self.losses[:filled] + 1e-3, mined, replacement=True)
        slots = (starts[:, None] + torch.arange(model.run)).flatten() % filled
        return slots, mirrored(model, Examples(self.inputs[slots], self.targets[slots]))


def mirrored(model: Model, examples: Examples) -> Examples:
    """Mirrors a random half of the examples along each axis that the model allows."""
    for axis, signed in model.mirrors:
        chosen = torch.rand(len(examples)) < 0.5
        targets = examples.targets[chosen].flip(axis)
        targets[..., list(signed)] *= -1
        examples.inputs[chosen] = examples.inputs[chosen].flip(axis)
        examples.targets[chosen] = targets
    return examples
