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
# Of an embedding.
AXES = 12


def cross_entropy(logits: Tensor, right: Tensor, smoothing: float = SMOOTHING) -> Tensor:
    """The loss at each place."""
    losses = functional.cross_entropy(
        logits.flatten(0, -2),
        right.nan_to_num(-1).long().flatten(),
        reduction="none",
        ignore_index=-1,
        label_smoothing=smoothing,
    )
    return losses.view(right.shape)


def likeness(embeddings: Tensor, kind: Tensor, picture: Tensor, anchors: Tensor) -> Tensor:
    """Each example's log likelihood under each kind, given the true kinds of some others of its
    picture. The model is that of core's `network/embedding.rs`: a kind's own embedding lies about
    its anchor with unit variance, and each example measures it."""
    mean, log_precision = embeddings.chunk(2, -1)
    precision = log_precision.clamp(-8, 8).exp()
    count, device = len(kind), kind.device
    # From none of the others to all, since a picture may show one or many.
    share = 2 * torch.rand(count, 1, device=device) ** 2 - 0.1
    is_known = (picture[:, None] == picture) & (torch.rand(count, count, device=device) < share)
    example, other = is_known.fill_diagonal_(False).nonzero().unbind(1)
    measures = torch.cat([precision, precision * mean], -1)
    sums = measures.new_zeros(count * len(anchors), measures.shape[1])
    sums = sums.index_add(0, example * len(anchors) + kind[other].long(), measures[other])
    precisions, weighted = sums.view(count, len(anchors), -1).chunk(2, -1)
    center = (anchors + weighted) / (1 + precisions)
    variance = 1 / (1 + precisions) + 1 / precision[:, None]
    return -((mean[:, None] - center).square() / variance + variance.log()).sum(-1) / 2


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
    """An embedding, as SET's `vision/kinds.rs` uses it. The targets are which of three kinds the
    example is, and a number that the examples of one picture share."""

    name: str
    weight: float = 1.0
    outputs = 2 * AXES
    targets = 2

    # How far each kind's anchor lies along its own axis.
    ANCHOR = 4.0

    def logits(self, outputs: Tensor, targets: Tensor) -> Tensor:
        anchors = self.ANCHOR * torch.eye(3, AXES, device=outputs.device)
        kind, picture = targets.flatten(0, -2).unbind(-1)
        return likeness(outputs.flatten(0, -2), kind, picture, anchors).view(*outputs.shape[:-1], 3)

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(self.logits(outputs, targets), targets[..., 0])


@dataclass(frozen=True)
class Likeness:
    """An embedding that adds to the choice before it, whose logits it is given too. The targets are
    the class, a number that the examples of one picture share, and 1 for each class that it may be."""

    name: str
    classes: int
    weight: float = 1.0
    outputs = 2 * AXES

    @property
    def targets(self) -> int:
        return 2 + self.classes

    def logits(self, outputs: Tensor, targets: Tensor) -> Tensor:
        named, embeddings = outputs.flatten(0, -2).split([self.classes, self.outputs], -1)  # type: ignore[no-untyped-call]
        flat, anchors = targets.flatten(0, -2), outputs.new_zeros(self.classes, AXES)
        logits = named.detach() + likeness(embeddings, flat[:, 0], flat[:, 1], anchors)
        return logits.masked_fill(flat[:, 2:] == 0, -1e4).view(*outputs.shape[:-1], -1)  # type: ignore[no-any-return]

    def loss(self, outputs: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(self.logits(outputs, targets), targets[..., 0], smoothing=0)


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


Head = Choice | Odds | Measure | Kinds | Likeness | Sequence
