"""What a network's outputs mean, and how each kind of output is scored.

Outputs and targets lie by example, row, column and channel. A target that is NaN teaches nothing.
"""

import math
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

# The part of each target that is spread over all classes, so that none is ruled out for good.
SMOOTHING = 1e-3
# An error in a measure beyond this counts only linearly.
KNEE = 0.03


def cross_entropy(logits: Tensor, right: Tensor) -> Tensor:
    """The loss at each place. A target between two classes is shared by them."""
    classes = torch.arange(logits.shape[-1], device=logits.device)
    shares = (1 - (right.nan_to_num()[..., None] - classes).abs()).clamp(min=0)
    losses = functional.cross_entropy(
        logits.flatten(0, -2), shares.flatten(0, -2), reduction="none", label_smoothing=SMOOTHING
    )
    return losses.view(right.shape) * ~right.isnan()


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
    unit variance, and each example measures it. The loss is that of the true way to sort a group of
    one picture's examples, among all ways. So errors that a picture's examples share are priced in.
    """

    name: str
    size: int
    weight: float = 1.0
    targets = 2

    # How far each kind's anchor lies along its own axis.
    ANCHOR = 4.0
    # The most examples in a group. Each one more makes three times as many ways.
    GROUP = 8

    @property
    def outputs(self) -> int:
        return 2 * self.size

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        mean, log_precision = outputs.flatten(0, -2).split(self.size, -1)  # type: ignore[no-untyped-call]
        kind, picture = targets.flatten(0, -2).unbind(-1)
        members = groups(picture, self.GROUP)
        is_member, device = members >= 0, kind.device
        # What pads a group has no precision, and so fits every kind alike.
        precision = log_precision.clamp(-8, 8).exp()[members] * is_member[..., None]
        subsets, ways = (table.to(device) for table in partitions(self.GROUP))
        pooled, sums = 1 + subsets @ precision, subsets @ (precision * mean[members])
        sums = sums[:, None] + self.ANCHOR * torch.eye(3, self.size, device=device)[:, None]
        # By group, kind and subset: the log likelihood that just those examples are of that kind.
        fits = (sums.square() / pooled[:, None] - pooled.log()[:, None]).sum(-1) / 2
        scores = torch.stack([fits[:, own].index_select(1, ways[own]) for own in range(3)]).sum(0)
        digits = kind[members].nan_to_num().long() * 3 ** torch.arange(self.GROUP, device=device)
        losses = functional.cross_entropy(scores, digits.sum(1), reduction="none")
        shares = (losses - (~is_member).sum(1) * math.log(3)) / is_member.sum(1)
        each = shares[:, None].expand_as(members)[is_member]
        return torch.zeros_like(kind).index_put((members[is_member],), each).view(outputs.shape[:-1])


def groups(picture: Tensor, size: int) -> Tensor:
    """Rows of the indices of examples from one picture, padded with -1."""
    numbers = sorted(set(picture[~picture.isnan()].tolist()))
    rows = [row for number in numbers for row in torch.split((picture == number).nonzero()[:, 0], size)]
    return torch.stack([functional.pad(row, (0, size - len(row)), value=-1) for row in rows])


@cache
def partitions(size: int) -> tuple[Tensor, Tensor]:
    """Every subset of so many things, as a row of bits; and for each of three kinds, its subset in
    every way to sort them. A way's number has each thing's kind as a digit in base 3."""
    places = torch.arange(size)
    subsets = torch.arange(2**size)[:, None] >> places & 1
    kinds = torch.arange(3**size)[:, None] // 3**places % 3
    return subsets.float(), torch.stack([((kinds == own) * 2**places).sum(1) for own in range(3)])


@dataclass(frozen=True)
class Sequence:
    """At each place of a row, the logits of so many tokens, of which the first is CTC's blank. The
    targets are the right tokens, from the first place on."""

    name: str
    outputs: int
    weight: float = 1.0
    targets = 1

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        tokens = targets.flatten(1)
        lengths = (~tokens.isnan()).sum(1)
        losses = functional.ctc_loss(
            outputs.flatten(1, 2).log_softmax(-1).transpose(0, 1),
            tokens.nan_to_num().long(),
            torch.full_like(lengths, tokens.shape[1]),
            lengths,
            reduction="none",
            zero_infinity=True,
        )
        return losses[:, None]


Head = Choice | Odds | Measure | Kinds | Sequence
