"""A model as PyTorch layers, and as the file that core's `network` module reads."""

import math

import numpy as np
import torch
from models import Model
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

MAGIC = b"GVNET1"
# Core's runtime sums this many channels at once, and holds values in so many parts of 1.
BLOCK = 16
ONE = 256
MOST_WEIGHT_BITS = 14
# A layer's weights keep so many bits of its largest. The rest is noise, which can't be compressed.
KEPT_BITS = 11


def coarse(weights: torch.Tensor) -> torch.Tensor:
    """Whole weights, without their lowest bits."""
    step: int = 2 ** max(0, int(weights.abs().max()).bit_length() - KEPT_BITS)
    return ((weights / step).round() * step).clamp(step - 32768, 32768 - step)


class Network(nn.Module):
    """Each layer is normalised while it learns; saving folds that into its weights."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self.outputs = sum(head.size for head in model.heads)
        self.blocks: list[tuple[nn.Conv2d, nn.BatchNorm2d, bool]] = []
        self.body = nn.Sequential()
        channels = model.shape[2]
        for layer in model.layers:
            convolution = nn.Conv2d(
                channels, layer.channels, layer.window, layer.stride, layer.padding, bias=False
            )
            norm = nn.BatchNorm2d(layer.channels)
            pool = [nn.MaxPool2d(2)] * layer.pools
            self.body.extend([convolution, norm, *pool, nn.ReLU(inplace=True)])
            self.blocks.append((convolution, norm, layer.pools))
            channels = layer.channels
        self.last = nn.Conv2d(channels, math.ceil(self.outputs / BLOCK) * BLOCK, 1)

    def forward(self, planes: torch.Tensor) -> torch.Tensor:
        features = self.body(planes).float()
        with torch.autocast(planes.device.type, enabled=False):
            outputs: torch.Tensor = self.last(features)
        return outputs.flatten(1)[:, : self.outputs]

    def adjust(self, outputs: slice, scale: float, shift: torch.Tensor) -> None:
        """Multiplies some outputs by `scale`, and then adds `shift`."""
        assert self.last.bias is not None
        self.last.weight.data[outputs] *= scale
        self.last.bias.data[outputs] = self.last.bias.data[outputs] * scale + shift

    def to_bytes(self) -> bytes:
        layers = [(fuse_conv_bn_eval(conv, norm), pools) for conv, norm, pools in self.blocks]
        parts = [torch.tensor([*self.model.shape, self.outputs])]
        for layer, pools in [*layers, (self.last, False)]:
            assert layer.bias is not None
            weights = layer.weight.data.permute(2, 3, 1, 0).flatten()
            bits = min(MOST_WEIGHT_BITS, math.floor(math.log2(32767 / weights.abs().max())))
            sizes = [*layer.kernel_size, layer.stride[0], layer.padding[0], layer.out_channels]
            whole = coarse((weights * 2**bits).round())
            parts += [torch.tensor([*sizes, pools, bits]), layer.bias.data * ONE, whole]
        values = torch.cat(parts).round().numpy()
        assert np.abs(values).max() <= 32767, "a bias is too large for 16 bits"
        return MAGIC + bytes(values.astype("<i2").tobytes())
