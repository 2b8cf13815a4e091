"""The embedded networks: their layers, what their outputs mean, and how long they learn."""

from collections.abc import Iterator
from dataclasses import dataclass

from heads import Choice, Head, Kinds, Measure, Odds, Sequence
from layers import Convolution, Layer, Pooling, Upsampling, dense, halving, residual


@dataclass(frozen=True)
class Model:
    """A network, and how it is trained. A dense layer to the heads follows `layers`."""

    path: str
    # The rows, columns and channels of an example, and the rows and columns of its targets.
    shape: tuple[int, int, int]
    layers: tuple[Layer, ...]
    heads: tuple[Head, ...]
    steps: int
    batch: int
    places: tuple[int, int] = (1, 1)
    # How often an example is used, on average.
    reuse: float = 4
    # A batch is made of runs of so many examples that were drawn one after another.
    run: int = 1
    # The part of each batch that is chosen by how wrong the network last was about it.
    mined: float = 0
    # So many examples with held-out fonts and sprites calibrate it, and as many more test it.
    trials: int = 30_000
    # About what a weight takes in the file. A detector needs more: all else rests on its outlines.
    bits: float = 4
    # For each axis along which examples may be mirrored, the targets whose sign that changes.
    mirrors: tuple[tuple[int, tuple[int, ...]], ...] = ()

    def columns(self) -> Iterator[tuple[Head, slice, slice]]:
        """Each head, with its columns among the outputs and among the targets."""
        output = target = 0
        for head in self.heads:
            yield head, slice(output, output + head.outputs), slice(target, target + head.targets)
            output, target = output + head.outputs, target + head.targets


# As in core's `ocr/form.rs`. Accents are rarer in use than among the examples.
SHAPES = 121
ACCENT = Choice("accent", 14, weight=2.0, prior=(0.974,) + (0.002,) * 13)
# As in core's `ocr/text/tokens.rs`.
TOKENS = 202

MODELS = {
    "card-detector": Model(
        path="gamevision-set/data/detector.model",
        shape=(224, 224, 3),
        layers=(
            halving(16, side=4),
            halving(32),
            residual(32),
            halving(48),
            residual(48),
            halving(80),
            residual(80),
            residual(80, dilation=2),
            residual(80, dilation=3),
            dense(48),
            Upsampling(),
            residual(48, back=7),
            residual(48),
        ),
        heads=(Odds("card", weight=0.06), Measure("frame", 7, weight=0.03)),
        steps=100_000,
        batch=12,
        places=(28, 28),
        mined=0.25,
        trials=2_000,
        bits=5.5,
        mirrors=((1, (2, 5, 7)), (2, (1, 5, 7))),
    ),
    "cards": Model(
        path="gamevision-set/data/cards.model",
        shape=(64, 96, 6),
        layers=(
            halving(16, side=4),
            halving(32),
            residual(32),
            halving(64),
            residual(64),
            residual(64),
            halving(80),
            residual(80),
            halving(96),
            dense(192, (2, 3)),
            dense(192),
        ),
        heads=(
            Choice("presence", 3, has_evidence=True),
            Choice("number", 3),
            Kinds("color", 12),
            Kinds("shading", 12),
            Kinds("shape", 12),
            Choice("ink", 9, weight=0.35),
            Choice("fill", 5, weight=0.35),
            Choice("figure", 8, weight=0.35),
            # The reader has no use for this. Learning it teaches the layers what embeddings need.
            Measure("artwork", 34, weight=0.1),
            Measure("corners", 8, weight=0.3),
        ),
        steps=120_000,
        batch=128,
        run=16,
        trials=20_000,
    ),
    "text-detector": Model(
        path="gamevision-core/data/text.model",
        shape=(192, 192, 3),
        layers=(
            halving(16, side=4),
            halving(32),
            residual(32),
            halving(48),
            residual(48),
            halving(80),
            residual(80),
            residual(80, dilation=2),
            residual(80, dilation=3),
            dense(48),
            Upsampling(),
            residual(48, back=7),
            dense(32),
            Upsampling(),
            residual(32, back=12),
        ),
        heads=(
            Odds("line", weight=0.03),
            Measure("spine", 5, weight=0.015),
            Odds("letter", weight=0.01),
            Odds("hidden", weight=0.003),
            Measure("cell", 8, weight=0.004),
        ),
        steps=100_000,
        batch=12,
        places=(48, 48),
        mined=0.09,
        reuse=3,
        trials=1_000,
        bits=5.5,
    ),
    "lines": Model(
        path="gamevision-core/data/lines.model",
        shape=(24, 256, 3),
        layers=(
            halving(32, side=4),
            Convolution(48, stride=(2, 1)),
            residual(48),
            Convolution(80, stride=(2, 1)),
            Convolution(160, padding=(0, 1)),
            *(Convolution(160, (1, 3), padding=(0, far), dilation=far, residual=1) for far in (2, 4, 8)),
            dense(160),
        ),
        heads=(Sequence("text", TOKENS, weight=0.1), Odds("struck", 0.005), Odds("covered", 0.005)),
        steps=120_000,
        batch=32,
        places=(1, 128),
        reuse=3,
        trials=3_000,
    ),
    "cells": Model(
        path="gamevision-core/data/cells.model",
        shape=(32, 32, 3),
        layers=(
            halving(16, side=4),
            halving(32),
            Convolution(48),
            residual(48),
            halving(64),
            Convolution(64),
            residual(64),
            dense(192, (4, 4)),
        ),
        heads=(
            # Boards have many more blank cells than the examples, and fewer covered ones.
            Choice("content", 5, prior=(0.42, 0.02, 0.06, 0.03, 0.47)),
            Choice("shape", SHAPES),
            ACCENT,
            # With no pose favoured, the evidence of many cells can be summed.
            Choice("pose", 8, weight=0.7, prior=(1 / 8,) * 8),
            Choice("crowded", 2, weight=0.5),
            Choice("remnant", 2, weight=0.5),
            Measure("bounds", 4, weight=4.0),
        ),
        steps=100_000,
        batch=256,
        bits=5.5,
    ),
    "tiles": Model(
        path="gamevision-tents/data/tiles.model",
        shape=(24, 24, 3),
        layers=(halving(16, side=4), halving(32), Convolution(48), Pooling(), dense(96, (3, 3))),
        # Played boards have more grass than the examples.
        heads=(Choice("tile", 6, prior=(0.135, 0.195, 0.302, 0.189, 0.157, 0.022)),),
        steps=30_000,
        batch=256,
        bits=4.8,
        mirrors=((2, ()),),
    ),
    "games": Model(
        path="gamevision-core/data/looks.model",
        shape=(80, 80, 2),
        layers=(
            halving(16, side=4),
            halving(16),
            Convolution(32),
            Pooling(),
            Convolution(32),
            Pooling(),
            dense(32, (2, 2)),
            Pooling(),
            dense(32, (2, 2)),
        ),
        heads=(Choice("game", 3),),
        steps=1_500,
        batch=256,
        reuse=8,
        trials=2_000,
        mirrors=((1, ()), (2, ())),
    ),
}
