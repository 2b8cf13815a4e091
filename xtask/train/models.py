"""The embedded networks: their layers, what their outputs mean, and how long they learn."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Layer:
    """A convolution. Its channels are a multiple of 16."""

    window: tuple[int, int]
    channels: int
    stride: int = 1
    padding: int = 0
    pools: bool = False


@dataclass(frozen=True)
class Choice:
    """Outputs that are the logits of so many classes. They have one target: the right class."""

    name: str
    size: int
    weight: float = 1.0
    # How common each class is taken to be in use, where that differs from the examples.
    prior: tuple[float, ...] | None = None


@dataclass(frozen=True)
class Measure:
    """Outputs that are so many numbers, each with its own target."""

    name: str
    size: int
    weight: float


@dataclass(frozen=True)
class Model:
    """A network, and its schooling. A dense layer to the heads follows `layers`."""

    path: str
    shape: tuple[int, int, int]
    layers: tuple[Layer, ...]
    heads: tuple[Choice | Measure, ...]
    examples: int
    epochs: int
    # So many examples with held-out fonts and sprites calibrate it, and as many more test it.
    trials: int = 30_000
    # For each axis along which examples may be mirrored, the targets whose sign that changes.
    mirrors: tuple[tuple[int, tuple[int, ...]], ...] = ()


# As in core's `ocr/form.rs`. Accents are rarer in use than among the examples.
SHAPES = 121
ACCENT = Choice("accent", 14, prior=(0.987,) + (0.001,) * 13)

MODELS = {
    "glyphs": Model(
        path="gamevision-core/data/glyphs.model",
        shape=(24, 24, 1),
        layers=(
            Layer((6, 6), 16, stride=2, padding=2),
            Layer((3, 3), 32, padding=1, pools=True),
            Layer((3, 3), 64, padding=1, pools=True),
            Layer((3, 3), 192),
        ),
        heads=(Choice("shape", SHAPES + 2), ACCENT),
        examples=1_500_000,
        epochs=3,
    ),
    "cells": Model(
        path="gamevision-core/data/cells.model",
        shape=(32, 32, 3),
        layers=(
            Layer((4, 4), 16, stride=2, padding=1),
            Layer((3, 3), 32, stride=2, padding=1),
            Layer((3, 3), 48, padding=1),
            Layer((3, 3), 64, stride=2, padding=1),
            Layer((3, 3), 64, padding=1),
            Layer((4, 4), 192),
        ),
        heads=(
            # Boards have many more blank cells than the examples, and fewer covered ones.
            Choice("content", 5, prior=(0.42, 0.02, 0.06, 0.03, 0.47)),
            Choice("shape", SHAPES),
            ACCENT,
            # With no turn favoured, the evidence of many cells can be summed.
            Choice("turn", 4, weight=0.7, prior=(0.25,) * 4),
            Choice("crowded", 2, weight=0.5),
            Choice("remnant", 2, weight=0.5),
            Measure("bounds", 4, weight=4.0),
        ),
        examples=2_400_000,
        epochs=4,
    ),
    "tiles": Model(
        path="gamevision-tents/data/tiles.model",
        shape=(24, 24, 3),
        layers=(
            Layer((4, 4), 16, stride=2, padding=1),
            Layer((3, 3), 32, stride=2, padding=1),
            Layer((3, 3), 48, padding=1, pools=True),
            Layer((3, 3), 96),
        ),
        heads=(Choice("tile", 5),),
        examples=500_000,
        epochs=5,
        mirrors=((2, ()),),
    ),
    "symbols": Model(
        path="gamevision-set/data/symbols.model",
        shape=(24, 40, 3),
        layers=(
            Layer((4, 4), 16, stride=2),
            Layer((3, 3), 32, stride=2),
            Layer((3, 3), 48),
            Layer((3, 7), 144),
        ),
        heads=(
            Choice("presence", 3, weight=2.0),
            Choice("color", 3),
            Choice("shading", 3, weight=1.5),
            Choice("shape", 3, weight=0.5),
            Measure("geometry", 6, weight=0.6),
            Choice("hue", 9, weight=0.3),
            Choice("texture", 5, weight=0.3),
            Choice("figure", 6, weight=0.6),
            Measure("ink", 3, weight=0.8),
            Measure("fill", 3, weight=1.5),
            Measure("outline", 9, weight=1.0),
        ),
        examples=360_000,
        epochs=10,
        trials=12_000,
        mirrors=((1, (5, 7, 9)), (2, (4, 7, 9))),
    ),
    "games": Model(
        path="gamevision-core/data/looks.model",
        shape=(80, 80, 2),
        layers=(
            Layer((4, 4), 16, stride=2, padding=1),
            Layer((3, 3), 16, stride=2, padding=1),
            Layer((3, 3), 32, padding=1, pools=True),
            Layer((3, 3), 32, padding=1, pools=True),
            Layer((2, 2), 32, pools=True),
            Layer((2, 2), 32),
        ),
        heads=(Choice("game", 3),),
        examples=48_000,
        epochs=8,
        trials=2_000,
        mirrors=((1, ()), (2, ())),
    ),
}
