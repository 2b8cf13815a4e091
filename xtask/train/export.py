"""Rounds a network to bytes, in the file that core's `network` module reads."""

import struct

import torch
from layers import Convolution, Pooling, Upsampling
from network import INPUT_STEP, INPUT_ZERO, Network
from torch import Tensor

MAGIC = b"GVNET2"
# A value between layers reaches this at most.
LARGEST = 127
# A weight could be twice as large, but its last bit would be noise, which can't be compressed.
LARGEST_WEIGHT = 63
# So many of a channel's values are enough to choose its step by.
MOST_SAMPLES = 200_000


def steps(plane: Tensor) -> Tensor:
    """For each channel, the step whose rounding and clipping together lose least."""
    values = plane.transpose(0, 1).flatten(1)
    most = values.amax(1).clamp(min=1e-3 * float(values.max()))
    values = values[:, torch.randperm(values.shape[1])[:MOST_SAMPLES]]
    tried = torch.linspace(0.5, 1.1, 7)[:, None] * most / LARGEST
    clipped = torch.stack([(values - LARGEST * step[:, None]).relu().square().mean(1) for step in tried])
    rounded = (values > 0).float().mean(1) * tried.square() / 12
    return tried.gather(0, (clipped + rounded).argmin(0, keepdim=True))[0]


@torch.no_grad()
def to_bytes(network: Network, inputs: Tensor) -> bytes:
    """The file. `inputs` show how large the values between layers grow."""
    planes = network.eval().planes(inputs)
    # For each plane, what 1 stands for in each of its channels.
    units = [torch.full((inputs.shape[3],), INPUT_STEP)]
    file = MAGIC + struct.pack("<2H", inputs.shape[3], network.outputs)
    for index, layer in enumerate(network.layers):
        file += layer.header()
        match layer:
            case Upsampling() | Pooling():
                units.append(units[-1])
            case Convolution(channels, window, residual=back):
                is_last = index + 1 == len(planes)
                unit = torch.ones(channels) if is_last else steps(planes[index + 1])
                weights, biases = network.blocks[index].folded()
                weights = weights * units[-1].repeat(window[0] * window[1])
                scales = weights.abs().amax(1).clamp(min=1e-12) / LARGEST_WEIGHT
                whole = (weights / scales[:, None]).round()
                if index == 0:
                    biases = biases - INPUT_ZERO * whole.sum(1) * scales
                factors = [scales, biases, units[-back]] if back else [scales, biases]
                file += (torch.stack(factors) / unit).numpy().astype("<f4").tobytes()
                file += whole.numpy().astype("i1").tobytes()
                units.append(unit)
    return file
