"""What a network's outputs mean, and how each kind of output is scored.

Outputs and targets lie by example, row, column and channel. A target that is NaN teaches nothing.
"""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

# The part of each target that is spread over all classes, so that none is ruled out for good.
SMOOTHING = 1e-3
# An error in a measure beyond this counts only linearly.
KNEE = 0.03


def cross_entropy(logits: Tensor, right: Tensor) -> Tensor:
    """The loss at each place."""
    losses = functional.cross_entropy(
        logits.flatten(0, -2),
        right.nan_to_num(-1).long().flatten(),
        reduction="none",
        ignore_index=-1,
        label_smoothing=SMOOTHING,
    )
    return losses.view(right.shape)


@dataclass(frozen=True)
class Choice:
    """The logits of so many classes. The target is the right class."""

    name: str
    outputs: int
    weight: float = 1.0
    # How common each class is taken to be in use, where that differs from the examples.
    prior: tuple[float, ...] | None = None
    # Whether a second target is what an earlier network found: its log odds against the first
    # class. The logits then say only what this network adds.
    has_evidence: bool = False

    @property
    def targets(self) -> int:
        return 1 + self.has_evidence

    def logits(self, outputs: Tensor, targets: Tensor) -> Tensor:
        if self.has_evidence:
            return outputs - functional.pad(targets[..., 1:], (0, self.outputs - 1))
        return outputs

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(self.logits(outputs, targets), targets[..., 0])


@dataclass(frozen=True)
class Odds:
    """The log odds that something is there. The target is 1 if it is."""

    name: str
    weight: float = 1.0
    outputs = 1
    targets = 1

    def logits(self, outputs: Tensor, _: Tensor) -> Tensor:
        return functional.pad(outputs, (1, 0))

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        losses = functional.binary_cross_entropy_with_logits(
            outputs, targets.nan_to_num(), reduction="none"
        )
        return (losses * ~targets.isnan())[..., 0]


@dataclass(frozen=True)
class Measure:
    """So many numbers, each with its own target."""

    name: str
    outputs: int
    weight: float = 1.0

    @property
    def targets(self) -> int:
        return self.outputs

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        losses = functional.smooth_l1_loss(outputs, targets.nan_to_num(), reduction="none", beta=KNEE)
        return (losses * ~targets.isnan()).sum(-1)


@dataclass(frozen=True)
class Kinds:
    """An embedding, and the logarithm of its precision along each axis. The targets are which of
    three kinds the example is, and a number that the examples of one picture share.

    The model is that of SET's `vision/kinds.rs`: a kind's own embedding lies about its anchor with
    unit variance, and each example measures it. The loss is that of each example's kind, given the
    true kinds of some others.
    """

    name: str
    size: int
    weight: float = 1.0
    targets = 2

    # How far each kind's anchor lies along its own axis.
    ANCHOR = 4.0

    @property
    def outputs(self) -> int:
        return 2 * self.size

    def logits(self, outputs: Tensor, targets: Tensor) -> Tensor:
        mean, log_precision = outputs.flatten(0, -2).split(self.size, -1)  # type: ignore[no-untyped-call]
        precision = log_precision.clamp(-8, 8).exp()
        kind, picture = targets.flatten(0, -2).unbind(-1)
        count, device = len(kind), kind.device
        # From none of the others to all, since a picture may show one card or many.
        share = 2 * torch.rand(count, 1, device=device) ** 2 - 0.1
        is_known = (picture[:, None] == picture) & (torch.rand(count, count, device=device) < share)
        is_member = kind == torch.arange(3, device=device)[:, None]
        members = (is_known.fill_diagonal_(False)[:, None] & is_member).float()
        pooled = 1 + members @ precision
        anchors = self.ANCHOR * torch.eye(3, self.size, device=device)
        center = (anchors + members @ (precision * mean)) / pooled
        variance = 1 / pooled + 1 / precision[:, None]
        logits: Tensor = -((mean[:, None] - center).square() / variance + variance.log()).sum(-1) / 2
        return logits.view(*outputs.shape[:-1], 3)

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(self.logits(outputs, targets), targets[..., 0])


Head = Choice | Odds | Measure | Kinds
