"""Trains a network, in a run that can be stopped and taken up again."""

import time
from pathlib import Path

import torch
from data import ReplayBuffer
from models import Model
from muon import Muon
from network import Network
from torch import Tensor

PEAK_RATE = 4e-3
WARM_UP_STEPS = 200
# The rate falls to nothing over this last part of a run.
COOLING = 0.7
WEIGHT_DECAY = 0.03
LARGEST_GRADIENT = 5.0
STEPS_PER_CHECKPOINT = 500


def losses(model: Model, outputs: Tensor, targets: Tensor) -> Tensor:
    """By head and example."""
    return torch.stack(
        [
            head.weight * head.loss(outputs[..., own], targets[..., wanted]).flatten(1).sum(1)
            for head, own, wanted in model.columns()
        ]
    )


class Run:
    """A network and its optimisers: Muon for the inner layers' weights, and AdamW for the rest."""

    def __init__(self, model: Model, checkpoint: Path, device: str) -> None:
        self.network, self.checkpoint, self.device = Network(model).to(device), checkpoint, device
        # Half precision is twice as fast where the processor has it, and far slower where it hasn't.
        self.is_halved = device != "cpu" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
        inner = [block.weight for block in self.network.blocks.values()][1:-1]
        rest = [each for each in self.network.parameters() if all(each is not w for w in inner)]
        self.optimizers: list[torch.optim.Optimizer] = [
            Muon(inner, WEIGHT_DECAY, torch.bfloat16 if self.is_halved else torch.float32),
            torch.optim.AdamW(rest, weight_decay=0, fused=True),
        ]
        self.step = 0
        if checkpoint.exists():
            self.step, weights, *states = torch.load(checkpoint, map_location=device)
            self.network.load_state_dict(weights)
            for optimizer, state in zip(self.optimizers, states, strict=True):
                optimizer.load_state_dict(state)

    def save(self) -> None:
        states = [optimizer.state_dict() for optimizer in self.optimizers]
        self.checkpoint.parent.mkdir(parents=True, exist_ok=True)
        partial = self.checkpoint.with_suffix(".partial")
        torch.save([self.step, self.network.state_dict(), *states], partial)
        partial.replace(self.checkpoint)

    def train(self, buffer: ReplayBuffer, steps: int) -> None:
        """Goes on until the run has taken `steps` in all."""
        first, recent = self.step, []
        self.network.train()
        while self.step < steps:
            self.step += 1
            warmth = min((self.step - first) / WARM_UP_STEPS, (1 - self.step / steps) / COOLING, 1)
            recent.append(self.learn(buffer, PEAK_RATE * warmth))
            if self.step % STEPS_PER_CHECKPOINT == 0 or self.step == steps:
                means = zip(self.network.model.heads, torch.stack(recent).mean(0), strict=True)
                summary = ", ".join(f"{head.name} {mean:.4f}" for head, mean in means)
                print(f"step {self.step}, {time.process_time():.0f} s: {summary}", flush=True)
                recent.clear()
                self.save()

    def learn(self, buffer: ReplayBuffer, rate: float) -> Tensor:
        """Takes a step, and gives each head's mean loss."""
        slots, batch = buffer.batch()
        with torch.autocast(self.device, dtype=torch.bfloat16, enabled=self.is_halved):
            outputs = self.network(batch.inputs.to(self.device))
        errors = losses(self.network.model, outputs, batch.targets.to(self.device))
        self.network.zero_grad()
        errors.sum(0).mean().backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), LARGEST_GRADIENT)
        for optimizer in self.optimizers:
            optimizer.param_groups[0]["lr"] = rate
            optimizer.step()
        errors = errors.detach().cpu()
        buffer.losses[slots] = errors.sum(0)
        return errors.mean(1)
