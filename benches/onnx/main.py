"""Times a network in our runtime and in ONNX Runtime, by turns and on one thread.

Usage: benches/onnx/compare MODEL WIDTH HEIGHT CHANNELS
"""

import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import onnxruntime  # type: ignore[import-untyped]
from numpy.typing import NDArray
from onnx import helper, numpy_helper
from onnxruntime import quantization

ROUNDS = 5
# Runs are repeated for this many seconds, and the fastest counts, as in network-speed.rs.
TURN = 0.3


def graph(file: bytes, shape: list[int]) -> onnx.ModelProto:
    """The network of a `.model` file, in floating point. Its layout is in core's `network`."""
    nodes: list[onnx.NodeProto] = []
    constants: list[onnx.TensorProto] = []
    file, channels, at = zlib.decompress(file.removeprefix(b"GVNET3")), shape[1], 4

    def take(dtype: str, count: int) -> NDArray[np.float32]:
        nonlocal at
        values = np.frombuffer(file, dtype, count, at)
        at += values.nbytes
        return values.astype(np.float32)

    def node(kind: str, *inputs: str | NDArray[np.float32], **attributes: object) -> str:
        names = []
        for each in inputs:
            if not isinstance(each, str):
                constants.append(numpy_helper.from_array(each, f"constant{len(constants)}"))
            names.append(each if isinstance(each, str) else constants[-1].name)
        nodes.append(helper.make_node(kind, names, [f"node{len(nodes)}"], **attributes))  # type: ignore[arg-type]
        return str(nodes[-1].output[0])

    planes = ["input"]
    while at < len(file):
        kind = take("<u2", 1)[0]
        if kind == 1:
            planes.append(node("Resize", planes[-1], "", np.array([1, 1, 2, 2], np.float32)))
            continue
        if kind == 2:
            planes.append(node("MaxPool", planes[-1], kernel_shape=[2, 2], strides=[2, 2]))
            continue
        outputs, tall, wide, down, across, top, left, dilation, back = map(int, take("<u2", 9))
        # A residual's scales are left out, since a network that was trained for ONNX has none.
        scales, biases, *_ = take("<f4", outputs * (3 if back else 2)).reshape(-1, outputs)
        weights = take("i1", outputs * tall * wide * channels).reshape(outputs, tall, wide, channels)
        weights = (weights * scales[:, None, None, None]).transpose(0, 3, 1, 2)
        sums = node(
            "Conv", planes[-1], weights, biases,
            strides=[down, across], pads=[top, left] * 2, dilations=[dilation] * 2,
        )  # fmt: skip
        sums = node("Add", sums, planes[-back]) if back else sums
        planes.append(node("Relu", sums) if at < len(file) else sums)
        channels = outputs
    first = helper.make_tensor_value_info("input", onnx.TensorProto.FLOAT, shape)
    last = helper.make_tensor_value_info(planes[-1], onnx.TensorProto.FLOAT, None)
    whole = helper.make_graph(nodes, "network", [first], [last], constants)
    return helper.make_model(whole, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)


class Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, feed: dict[str, NDArray[np.float32]]) -> None:
        self.feeds = iter([feed])

    def get_next(self) -> dict[str, NDArray[np.float32]] | None:
        return next(self.feeds, None)


def sessions(
    model: onnx.ModelProto, feed: dict[str, NDArray[np.float32]]
) -> Iterator[tuple[str, onnxruntime.InferenceSession]]:
    """ONNX Runtime with the network as it is, and as its own quantiser makes it."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    with tempfile.TemporaryDirectory() as folder:
        floats, whole = Path(folder, "floats.onnx"), Path(folder, "bytes.onnx")
        onnx.save(model, floats)
        unsigned = quantization.QuantType.QUInt8
        quantization.quantize_static(floats, whole, Samples(feed), per_channel=True, activation_type=unsigned)
        yield "ONNX Runtime, 32 bits", onnxruntime.InferenceSession(floats, options)
        yield "ONNX Runtime, 8 bits", onnxruntime.InferenceSession(whole, options)


def main() -> None:
    program, path, *sizes = sys.argv[1:]
    width, height, channels = map(int, sizes)
    shape = [1, channels, height, width]
    feed = {"input": np.random.default_rng(1).integers(128, size=shape).astype(np.float32)}
    peers = dict(sessions(graph(Path(path).read_bytes(), shape), feed))
    times: dict[str, list[float]] = {}
    for _ in range(ROUNDS):
        for line in subprocess.check_output([program, path, *sizes], text=True).splitlines():
            name, ms, rate = line.split("\t")
            times.setdefault(f"ours, {name}", []).append(float(ms))
            work = float(ms) * float(rate)
        for name, session in peers.items():
            end = time.perf_counter() + TURN
            while (start := time.perf_counter()) < end:
                session.run(None, feed)
                times.setdefault(name, []).append(1e3 * (time.perf_counter() - start))
    print("| runtime | ms | billions of multiplications a second |\n|---|---|---|")
    for name, each in times.items():
        print(f"| {name} | {min(each):.3g} | {work / min(each):.0f} |")


if __name__ == "__main__":
    main()
