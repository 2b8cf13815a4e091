"""Makes a trained network's probabilities true, and checks them."""

from collections.abc import Iterator

import torch
from data import Examples
from heads import Choice, Odds, Sequence
from network import Network
from torch import Tensor


@torch.no_grad()
def choices(
    network: Network, lots: list[Examples]
) -> Iterator[tuple[Choice | Odds | Sequence, slice, list[tuple[Tensor, Tensor]]]]:
    """Each head that chooses, with its columns, and its outputs and targets for each lot."""
    results = [(network.eval()(lot.inputs), lot.targets) for lot in lots]
    for head, own, wanted in network.model.columns():
        if isinstance(head, Choice | Odds | Sequence):
            yield head, own, [(outputs[..., own], targets[..., wanted]) for outputs, targets in results]


def calibrate(network: Network, lots: list[Examples], usual: list[Examples]) -> None:
    """Scales each choice's logits by the one factor that fits unseen examples best, and shifts
    them to its prior from the shares that it learnt with, which the `usual` examples show."""
    learnt = torch.cat([lot.targets for lot in usual])
    firsts = {head: wanted.start for head, _, wanted in network.model.columns()}
    scales = torch.linspace(0.5, 1.5, 26)
    for head, columns, results in choices(network, lots):
        if isinstance(head, Choice | Sequence):
            outputs, targets = (torch.cat(part) for part in zip(*results, strict=True))
            fits = [head.loss(outputs * scale, targets).sum() for scale in scales]
            shift = torch.zeros(head.outputs)
            if isinstance(head, Choice) and head.prior:
                right = learnt[..., firsts[head]]
                counts = right[~right.isnan()].long().bincount()
                shift = (torch.tensor(head.prior) * counts.sum() / counts).log()
            network.adjust(columns, float(scales[torch.stack(fits).argmin()]), shift)


def report(network: Network, lots: list[Examples]) -> None:
    """Prints how often each choice is wrong, by the probability that it gave."""
    edges = [0.0, 0.5, 0.8, 0.9, 0.99, 0.999]
    print("| head | right | " + " | ".join(f"wrong from {edge}" for edge in edges) + " |")
    for head, _, results in choices(network, lots):
        if isinstance(head, Sequence):
            continue
        logits = torch.cat([head.logits(outputs, targets) for outputs, targets in results])
        right = torch.cat([targets[..., 0] for _, targets in results])
        probability, best = logits[~right.isnan()].softmax(1).max(1)
        is_wrong = best != right[~right.isnan()].round()
        bins = torch.bucketize(probability, torch.tensor(edges[1:]), right=True)
        wrong = [is_wrong[bins == index] for index in range(len(edges))]
        counts = " | ".join(f"{int(each.sum())} of {len(each)}" for each in wrong)
        print(f"| {head.name} | {1 - is_wrong.float().mean():.2%} | {counts} |")
