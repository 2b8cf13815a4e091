"""Rounds weights to few bits, so that a model compresses well and loses little by it.

Each weight's error is made up for by those that are not yet rounded, as in GPTQ (Frantar and others,
2022). The less a channel matters to the loss, the more coarsely it is rounded.
"""

import math

import torch
from data import Examples
from fit import losses
from network import Block, Network
from torch import Tensor, nn
from torch.nn import functional

LARGEST_WEIGHT = 127
# Each input is taken to vary on its own by this part of the mean variance: real pictures hold
# surprises, which must not undo the making up.
DAMPING = 0.1
# A channel that the examples hardly need may matter to other pictures. So each gets this part of
# the mean importance in its layer, on top of its own.
LEAST_IMPORTANCE = 0.5
# So many windows of each lot show how a layer's inputs go together.
MOST_WINDOWS = 1_024


class Usage:
    """Sums up what goes into a convolution, and how much the loss depends on what comes out."""

    def __init__(self, block: Block) -> None:
        self.layer = block.layer
        channels, taps = block.weight.shape
        self.count, self.sums, self.products = 0, torch.zeros(taps), torch.zeros(taps, taps)
        self.squared_gradients = torch.zeros(channels)

    def watch(self, _: nn.Module, inputs: tuple[Tensor], sums: Tensor) -> None:
        layer, plane = self.layer, inputs[0].detach()
        windows = functional.unfold(plane, layer.window, layer.dilation, layer.padding, layer.stride)
        # In the order of the weights: by window row, window column and input.
        windows = torch.unflatten(windows, 1, (plane.shape[1], -1)).permute(0, 3, 2, 1).flatten(2).flatten(0, 1)
        windows = windows[torch.randperm(len(windows))[:MOST_WINDOWS]]
        self.count += len(windows)
        self.sums += windows.sum(0)
        self.products += windows.T @ windows
        sums.register_hook(self.add_gradient)  # type: ignore[no-untyped-call]

    def add_gradient(self, gradient: Tensor) -> None:
        self.squared_gradients += gradient.square().sum((0, 2, 3))


def usages(network: Network, lots: list[Examples]) -> dict[int, Usage]:
    """For each convolution, by its place among the layers."""
    found = {index: Usage(block) for index, block in network.blocks.items()}
    hooks = [network.blocks[index].register_forward_hook(usage.watch) for index, usage in found.items()]
    for lot in lots:
        with torch.enable_grad():
            loss = losses(network.model, network.eval()(lot.inputs), lot.targets).sum()
            loss.backward()  # type: ignore[no-untyped-call]
    for hook in hooks:
        hook.remove()
    return found


class Rounder:
    """Rounds one convolution. `units` is what 1 stands for in each channel of its input."""

    def __init__(self, block: Block, usage: Usage, units: Tensor) -> None:
        weights, self.biases = block.folded()
        units, mean = units.repeat(math.prod(block.layer.window)), usage.sums / usage.count
        self.weights, self.mean = weights * units, mean / units
        covariance = (usage.products / usage.count - mean.outer(mean)) / units.outer(units)
        covariance += DAMPING * covariance.diag().mean() * torch.eye(len(mean))
        # Row by row, how an error in one weight is best shared among the later ones.
        self.shares = torch.linalg.cholesky(covariance.double().inverse(), upper=True).float()
        variances = ((self.weights @ covariance) * self.weights).sum(1).clamp(min=1e-12)
        importance = usage.squared_gradients * variances
        importance += LEAST_IMPORTANCE * importance.mean()
        # With steps in these proportions, each weight of the network adds as much to the loss.
        self.steps = (importance / variances * self.shares.diag().pow(-2).mean()).rsqrt()

    def entropies(self) -> Tensor:
        """The bits of each weight at `steps`, if a channel's weights are normally distributed."""
        deviations = self.weights.square().mean(1, keepdim=True).sqrt().clamp(min=1e-12)
        bits: Tensor = (deviations / self.steps[:, None] * math.sqrt(math.tau * math.e)).log2()
        return bits.expand_as(self.weights).flatten()

    def rounded(self, coarseness: float) -> tuple[Tensor, Tensor, Tensor]:
        """Whole weights, and each channel's scale and bias."""
        largest = self.weights.abs().amax(1).clamp(min=1e-12)
        scales = (coarseness * self.steps).clamp(largest / LARGEST_WEIGHT, largest)
        weights, whole = self.weights / scales[:, None], torch.empty_like(self.weights)
        for tap, shares in enumerate(self.shares):
            whole[:, tap] = weights[:, tap].round().clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)
            weights[:, tap:] -= (weights[:, tap] - whole[:, tap]).outer(shares[tap:] / shares[tap])
        return whole, scales, self.biases + (self.weights - whole * scales[:, None]) @ self.mean


def rounded(
    network: Network, units: list[Tensor], lots: list[Examples]
) -> dict[int, tuple[Tensor, Tensor, Tensor]]:
    """Each convolution's whole weights, scales and biases, for inputs in these `units`."""
    used = usages(network, lots)
    rounders = {index: Rounder(block, used[index], units[index]) for index, block in network.blocks.items()}
    bits = torch.cat([rounder.entropies() for rounder in rounders.values()]).mean()
    coarseness = 2 ** (float(bits) - network.model.bits)
    return {index: rounder.rounded(coarseness) for index, rounder in rounders.items()}
