"""Turns a network's file back into weights that can go on learning: the reverse of `export`."""

import io
import struct
import zlib

import numpy as np
import torch
from export import MAGIC
from layers import Convolution
from network import INPUT_STEP, INPUT_ZERO, Block, Network, convolve
from torch import Tensor

# A normalised layer does the same whatever the size of its weights. This is about where runs take them.
USUAL_WEIGHT = 0.1


@torch.no_grad()
def restore(network: Network, stored: bytes, inputs: Tensor) -> None:
    """Makes `network` do what the file does. `inputs` show how the sums of each layer are spread."""
    file = io.BytesIO(zlib.decompress(stored.removeprefix(MAGIC)))

    def expect(header: bytes) -> None:
        if file.read(len(header)) != header:
            raise ValueError(f"the file has other layers than the model, before byte {file.tell()}")

    def rows(count: int, length: int, kind: str) -> Tensor:
        values = np.frombuffer(file.read(count * length * np.dtype(kind).itemsize), kind)
        return torch.tensor(values, dtype=torch.float32).view(count, length)

    expect(struct.pack("<2H", inputs.shape[3], network.outputs))
    # For each plane, what 1 stands for in each of its channels.
    units = [torch.full((inputs.shape[3],), INPUT_STEP)]
    for index, layer in enumerate(network.layers):
        expect(layer.header())
        if not isinstance(layer, Convolution):
            units.append(units[-1])
            continue
        block, back = network.blocks[index], layer.residual
        scales, biases, *carried = rows(3 if back else 2, layer.channels, "<f4")
        weights = rows(layer.channels, block.weight.shape[1], "i1") * scales[:, None]
        if index == 0:
            biases = biases + INPUT_ZERO * weights.sum(1)
        weights = weights / units[-1].repeat(layer.window[0] * layer.window[1])
        if block.bias is not None:
            block.weight.copy_(weights)
            block.bias.copy_(biases)
        else:
            sums = convolve(layer, network.eval().planes(inputs)[index], weights, None)
            spread, mean = torch.std_mean(sums, (0, 2, 3))
            units.append(units[-back] / carried[0] if back else 1 / spread)
            unfold(block, weights * units[-1][:, None], biases * units[-1], mean * units[-1], spread * units[-1])


def unfold(block: Block, weights: Tensor, biases: Tensor, mean: Tensor, spread: Tensor) -> None:
    """The reverse of `Block.folded`, for weights whose sums have this mean and this spread."""
    norm, gain = block.norm, USUAL_WEIGHT / weights.square().mean(1).sqrt()
    assert norm is not None
    block.weight.copy_(weights * gain[:, None])
    norm.running_mean, norm.running_var = gain * mean, (gain * spread).square()
    norm.weight.copy_(spread)
    norm.bias.copy_(biases + mean)
