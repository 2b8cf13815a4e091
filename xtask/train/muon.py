"""The Muon optimiser (Jordan and others, 2024): each step goes as far in every direction.

PyTorch's own always works in half precision, which takes most of a run's time on a processor without it.
"""

import math
from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.95
# An odd polynomial that takes every singular value towards 1, and how often it is applied.
COEFFICIENTS = (3.4445, -4.775, 2.0315)
ITERATIONS = 5
# The root mean square of a step at rate 1. It is about AdamW's, so that both can share a rate.
STEP_SIZE = 0.2


class Muon(torch.optim.Optimizer):
    """For weights that are matrices."""

    def __init__(self, weights: Iterable[Tensor], weight_decay: float, precision: torch.dtype) -> None:
        super().__init__(weights, {"lr": 0.0, "weight_decay": weight_decay})
        self.precision = precision

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weight in group["params"]:
            mean = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            mean.lerp_(weight.grad, 1 - MOMENTUM)
            direction = orthogonalized(weight.grad.lerp(mean, MOMENTUM).to(self.precision))
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            weight.sub_(direction, alpha=group["lr"] * STEP_SIZE * math.sqrt(max(weight.shape)))


def orthogonalized(matrix: Tensor) -> Tensor:
    """Nearly the nearest matrix whose singular values are all 1, by Newton and Schulz's iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalized(matrix.T).T
    linear, cubic, quintic = COEFFICIENTS
    matrix = matrix / matrix.square().sum().sqrt().clamp(min=1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix
