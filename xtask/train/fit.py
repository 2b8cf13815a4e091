"""Teaches a network, and then makes its probabilities true."""

from collections.abc import Iterator

import torch
from lessons import Examples, mirror, planes
from models import Choice, Measure, Model
from network import Network
from torch.nn import functional

BATCH = 256
PEAK_RATE = 5e-3
WARM_UP = 0.03
WEIGHT_DECAY = 0.05
# The part of each target that is spread over all classes, so that none is ruled out for good.
SMOOTHING = 1e-3
# An error in a measure beyond this counts only linearly.
KNEE = 0.05


def heads(model: Model) -> Iterator[tuple[Choice | Measure, slice, slice]]:
    """Each head, with its columns among the outputs and among the targets."""
    output = target = 0
    for head in model.heads:
        targets = 1 if isinstance(head, Choice) else head.size
        yield head, slice(output, output + head.size), slice(target, target + targets)
        output, target = output + head.size, target + targets


def loss(model: Model, outputs: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    total = outputs.new_zeros(())
    for head, own_outputs, own_targets in heads(model):
        taught = ~targets[:, own_targets.start].isnan()
        given, wanted = outputs[taught, own_outputs], targets[taught, own_targets]
        if isinstance(head, Choice):
            error = functional.cross_entropy(
                given, wanted[:, 0].long(), reduction="sum", label_smoothing=SMOOTHING
            )
        else:
            error = functional.smooth_l1_loss(given, wanted, reduction="sum", beta=KNEE)
        total = total + head.weight * error
    return total / len(outputs)


def fit(network: Network, examples: Examples, epochs: int, device: str) -> None:
    """AdamW, with a rate that rises and then falls to nothing."""
    network.to(device, memory_format=torch.channels_last).train()  # type: ignore[call-overload]
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=WEIGHT_DECAY, fused=True)
    steps, step = epochs * (len(examples) // BATCH), 0
    # Half precision is twice as fast where the processor has it, and far slower where it hasn't.
    halved = device != "cpu" or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    for epoch in range(1, epochs + 1):
        order = torch.randperm(len(examples))[: len(examples) // BATCH * BATCH]
        total = 0.0
        for chosen in order.split(BATCH):  # type: ignore[no-untyped-call]
            step += 1
            optimizer.param_groups[0]["lr"] = PEAK_RATE * min(step / WARM_UP, steps - step) / steps
            inputs, targets = examples.batch(chosen)
            mirror(network.model, inputs, targets)
            with torch.autocast(device, dtype=torch.bfloat16, enabled=halved):
                outputs = network(planes(inputs.to(device)))
            error = loss(network.model, outputs, targets.to(device))
            optimizer.zero_grad()
            error.backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            total += error.item()
        print(f"epoch {epoch} of {epochs}: loss {total * BATCH / len(order):.4f}", flush=True)
    network.cpu().eval()


@torch.no_grad()
def choices(
    network: Network, examples: Examples
) -> Iterator[tuple[Choice, slice, torch.Tensor, torch.Tensor]]:
    """Each choice with its columns, and its logits and right classes wherever it is taught."""
    batches = examples.inputs.split(BATCH)  # type: ignore[no-untyped-call]
    outputs = torch.cat([network(planes(inputs)) for inputs in batches])
    for head, own_outputs, own_targets in heads(network.model):
        if isinstance(head, Choice):
            right = examples.targets[:, own_targets.start]
            taught = ~right.isnan()
            yield head, own_outputs, outputs[taught, own_outputs], right[taught].long()


def calibrate(network: Network, examples: Examples) -> None:
    """Scales each choice's logits by the one factor that fits unseen examples best, and
    shifts them to its prior."""
    scales = torch.linspace(0.5, 1.5, 51)
    for head, columns, logits, right in choices(network, examples):
        losses = torch.stack([functional.cross_entropy(logits * scale, right) for scale in scales])
        shift = torch.zeros(head.size)
        if head.prior:
            shift = (torch.tensor(head.prior) * len(right) / right.bincount()).log()
        network.adjust(columns, float(scales[losses.argmin()]), shift)


def report(network: Network, examples: Examples) -> None:
    """Prints how often each choice is wrong, by the probability that it gave."""
    edges = [0.0, 0.5, 0.8, 0.9, 0.99, 0.999]
    print("| head | right | " + " | ".join(f"wrong from {edge}" for edge in edges) + " |")
    for head, _, logits, right in choices(network, examples):
        probability, best = logits.softmax(1).max(1)
        bins = torch.bucketize(probability, torch.tensor(edges[1:]), right=True)
        wrong = [(best != right)[bins == index] for index in range(len(edges))]
        counts = " | ".join(f"{int(each.sum())} of {len(each)}" for each in wrong)
        print(f"| {head.name} | {(best == right).float().mean():.2%} | {counts} |")
