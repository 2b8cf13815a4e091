"""A model as PyTorch layers."""

import math

import torch
from layers import Convolution, Pooling, Upsampling, dense
from models import Model
from torch import Tensor, nn
from torch.nn import functional

# Core's runtime sums this many channels at once.
BLOCK = 16
# It keeps the upper seven bits of each input, of which the middle stands for 0.
INPUT_ZERO = 64
INPUT_STEP = 1 / 32


class Block(nn.Module):
    """A convolution. All but the last are normalised while they learn."""

    def __init__(self, layer: Convolution, inputs: int, is_last: bool) -> None:
        super().__init__()
        self.layer = layer
        # A matrix, as Muon wants it: by output, and by window row, window column and input.
        self.weight = nn.Parameter(torch.empty(layer.channels, math.prod(layer.window) * inputs))
        nn.init.kaiming_uniform_(self.weight, a=10 if is_last else 2)
        self.norm = None if is_last else nn.BatchNorm2d(layer.channels)
        self.bias = nn.Parameter(torch.zeros(layer.channels)) if is_last else None
        if self.norm and layer.residual:
            nn.init.constant_(self.norm.weight, 0.3)

    def forward(self, plane: Tensor) -> Tensor:
        sums = convolve(self.layer, plane, self.weight, self.bias)
        return self.norm(sums) if self.norm else sums

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weights and biases that do the same without normalising."""
        if self.norm is None:
            assert self.bias is not None
            return self.weight.data, self.bias.data
        mean, variance = self.norm.running_mean, self.norm.running_var
        assert mean is not None and variance is not None
        gain = self.norm.weight.data / (variance + self.norm.eps).sqrt()
        return self.weight.data * gain[:, None], self.norm.bias.data - gain * mean


def convolve(layer: Convolution, plane: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    kernel = weight.view(layer.channels, *layer.window, -1).permute(0, 3, 1, 2)
    return functional.conv2d(plane, kernel, bias, layer.stride, layer.padding, layer.dilation)


class Network(nn.Module):
    """The model's layers, and a last one to its heads."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self.outputs = sum(head.outputs for head in model.heads)
        self.layers = (*model.layers, dense(math.ceil(self.outputs / BLOCK) * BLOCK))
        self.blocks: dict[int, Block] = {}
        channels = model.shape[2]
        for index, layer in enumerate(self.layers):
            if isinstance(layer, Convolution):
                self.blocks[index] = Block(layer, channels, index == len(model.layers))
                self.add_module(str(index), self.blocks[index])
                channels = layer.channels
        self.last = self.blocks[len(model.layers)]

    def planes(self, inputs: Tensor) -> list[Tensor]:
        """The input, and what each layer but the last makes of it. `inputs` are bytes by example,
        row, column and channel."""
        kind = torch.bfloat16 if torch.is_autocast_enabled(inputs.device.type) else torch.float32
        signed = (inputs >> 1).view(torch.int8).sub_(INPUT_ZERO)
        planes = [signed.to(kind).mul_(INPUT_STEP).permute(0, 3, 1, 2)]
        for index, layer in enumerate(self.model.layers):
            match layer:
                case Upsampling():
                    planes.append(functional.interpolate(planes[-1], scale_factor=2))
                case Pooling():
                    planes.append(functional.max_pool2d(planes[-1], 2))
                case Convolution(residual=back):
                    sums = self.blocks[index](planes[-1])
                    planes.append((sums + planes[-back] if back else sums).relu_())
        return planes

    def forward(self, inputs: Tensor) -> Tensor:
        """The outputs by example, row, column and channel."""
        features = self.planes(inputs)[-1].float()
        with torch.autocast(inputs.device.type, enabled=False):
            outputs: Tensor = self.last(features)
        return outputs.permute(0, 2, 3, 1)[..., : self.outputs]

    def adjust(self, outputs: slice, scale: float, shift: Tensor) -> None:
        """Multiplies some outputs by `scale`, and then adds `shift`."""
        weight, bias = self.last.folded()
        weight[outputs] *= scale
        bias[outputs] = bias[outputs] * scale + shift
