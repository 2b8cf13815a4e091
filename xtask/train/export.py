"""Rounds a network to bytes, in the file that core's `network` module reads."""

import struct
import zlib

import torch
from data import Examples
from layers import Convolution
from network import INPUT_STEP, INPUT_ZERO, Network
from rounding import rounded
from torch import Tensor

MAGIC = b"GVNET3"
# A value between layers reaches this at most.
LARGEST = 127
# So many batches show how large they grow.
BATCHES_FOR_STEPS = 12
# So many of a channel's values are enough to choose its step by.
MOST_SAMPLES = 200_000


def steps(plane: Tensor) -> Tensor:
    """For each channel, the step whose rounding and clipping together lose least."""
    values = plane.transpose(0, 1).flatten(1)
    most = values.amax(1).clamp(min=1e-3 * float(values.max()))
    values = values[:, torch.randperm(values.shape[1])[:MOST_SAMPLES]]
    tried = torch.linspace(0.5, 1.1, 7)[:, None] * most / LARGEST
    clipped = torch.stack([(values - LARGEST * step[:, None]).relu().square().mean(1) for step in tried])
    noise = (values > 0).float().mean(1) * tried.square() / 12
    return tried.gather(0, (clipped + noise).argmin(0, keepdim=True))[0]


@torch.no_grad()
def to_bytes(network: Network, lots: list[Examples]) -> bytes:
    """The file. The examples show what can be rounded off."""
    planes = network.eval().planes(torch.cat([lot.inputs for lot in lots[:BATCHES_FOR_STEPS]]))
    # For each plane and for the outputs, what 1 stands for in each channel.
    units = [torch.full((planes[0].shape[1],), INPUT_STEP)]
    for layer, plane in zip(network.model.layers, planes[1:], strict=True):
        units.append(steps(plane) if isinstance(layer, Convolution) else units[-1])
    units.append(torch.ones(network.last.layer.channels))

    convolutions = rounded(network, units, lots)
    parts = [struct.pack("<2H", len(units[0]), network.outputs)]
    for index, layer in enumerate(network.layers):
        parts.append(layer.header())
        if isinstance(layer, Convolution):
            whole, scales, biases = convolutions[index]
            if index == 0:
                biases = biases - INPUT_ZERO * whole.sum(1) * scales
            carried = [units[index + 1 - layer.residual]] if layer.residual else []
            factors = torch.stack([scales, biases, *carried]) / units[index + 1]
            parts[-1] += factors.numpy().astype("<f4").tobytes()
            parts.append(whole.numpy().astype("i1").tobytes())
    return MAGIC + deflated(parts)


def deflated(parts: list[bytes]) -> bytes:
    """A zlib stream with a Huffman code for each part. Weights repeat only by chance, so looking
    for repeats would make it longer."""
    stream = zlib.compressobj(memLevel=9, strategy=zlib.Z_HUFFMAN_ONLY)
    return b"".join(stream.compress(part) + stream.flush(zlib.Z_BLOCK) for part in parts) + stream.flush()
