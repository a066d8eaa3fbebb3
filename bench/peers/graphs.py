"""Our networks as ONNX graphs, written by hand in each of the forms that ONNX Runtime may run best.

Every graph reads `x` (steps, batch, channels) and `lengths`, and writes `y`. A network's also reads
`live` (steps, batch, 1), which is 0 over padding.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import onnx
from networks import Architecture
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Weights = dict[str, NDArray[np.float32]]


@dataclass(frozen=True)
class Form:
    """How the paper's decoder is spelt."""

    unrolled_steps: int | None = None  # None is a Loop, which takes any length
    lstm_operator: bool = False  # for each one-step cell, in place of a MatMul and activations
    masked: bool = True  # False only when there is no padding


def floats(name: str) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)


def reorder(gates: NDArray[np.float32], order: str) -> NDArray[np.float32]:
    parts = dict(zip("ifgo", np.split(gates, 4), strict=True))
    return np.concatenate([parts[gate] for gate in order])


@dataclass
class Builder:
    weights: Weights
    form: Form
    nodes: list[onnx.NodeProto] = field(default_factory=list)
    constants: dict[tuple[Any, ...], onnx.TensorProto] = field(default_factory=dict)
    numbers: "itertools.count[int]" = field(default_factory=itertools.count)

    def name(self) -> str:
        return f"n{next(self.numbers)}"

    def constant(self, value: Any) -> str:
        """Equal values share one initialiser."""
        array = np.asarray(value)
        array = array.astype(np.float32) if array.dtype.kind == "f" else array
        key = (array.shape, array.dtype, array.tobytes())
        if key not in self.constants:
            self.constants[key] = numpy_helper.from_array(array, self.name())
        return str(self.constants[key].name)

    def ops(self, kind: str, count: int, *inputs: Any, **attributes: Any) -> list[str]:
        names = [item if isinstance(item, str) else self.constant(item) for item in inputs]
        outputs = [self.name() for _ in range(count)]
        self.nodes.append(helper.make_node(kind, names, outputs, self.name(), **attributes))
        return outputs

    def op(self, kind: str, *inputs: Any, **attributes: Any) -> str:
        return self.ops(kind, 1, *inputs, **attributes)[0]

    def linear(self, x: str, name: str) -> str:
        y = self.op("MatMul", x, self.weights[f"{name}.weight"].T)
        bias = self.weights.get(f"{name}.bias")
        return y if bias is None else self.op("Add", y, bias)

    def lstm_node(self, x: str, names: Sequence[str], suffix: str, *rest: str) -> list[str]:
        w, r, *biases = (
            np.stack([reorder(self.weights[f"{name}.{part}{suffix}"], "iofg") for name in names])
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        direction = "forward" if len(names) == 1 else "bidirectional"
        inputs = (x, w, r, np.concatenate(biases, axis=1), *rest)
        return self.ops("LSTM", 3, *inputs, hidden_size=r.shape[2], direction=direction)

    def lstm(self, x: str, name: str) -> list[str]:
        """A whole layer's output, final h and final c."""
        y, h, c = self.lstm_node(x, [name], "_l0", "lengths")
        return [self.op("Squeeze", y, [1]), h, c]

    def blstm(self, x: str, name: str) -> str:
        y = self.lstm_node(x, [f"{name}.forwards", f"{name}.backwards"], "_l0", "lengths")[0]
        return self.op("Reshape", self.op("Transpose", y, perm=[0, 2, 1, 3]), [0, 0, -1])

    def cell(self, x: str, h: str, c: str, name: str) -> list[str]:
        """One step. Everything is (1, batch, channels)."""
        if self.form.lstm_operator:
            return self.lstm_node(x, [name], "", "", h, c)[1:]
        ih, hh, *biases = (
            reorder(self.weights[f"{name}.{part}"], "ifog")
            for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        both = self.op("MatMul", self.op("Concat", x, h, axis=-1), np.hstack([ih, hh]).T)
        width = hh.shape[1]
        ifo, g = self.ops("Split", 2, self.op("Add", both, sum(biases)), [3 * width, width], axis=-1)
        i, f, o = self.ops("Split", 3, self.op("Sigmoid", ifo), axis=-1)
        c = self.op("Add", self.op("Mul", f, c), self.op("Mul", i, self.op("Tanh", g)))
        return [self.op("Mul", o, self.op("Tanh", c)), c]

    def remember(self, stream: str) -> list[str]:
        """Attention's keys (batch, units, steps), values (batch, steps, width) and mask."""
        keys = self.op("Transpose", self.linear(stream, "attention.key"), perm=[1, 2, 0])
        mask = self.op("Log", self.op("Transpose", "live", perm=[1, 2, 0]))
        return [keys, self.op("Transpose", stream, perm=[1, 0, 2]), mask]

    def attend(self, state: str, keys: str, values: str, mask: str) -> str:
        score = self.weights["attention.score.weight"]
        query = self.op("Reshape", self.linear(state, "attention.query"), [-1, score.size, 1])
        scores = self.op("MatMul", score, self.op("Tanh", self.op("Add", keys, query)))
        if self.form.masked:
            scores = self.op("Add", scores, mask)
        context = self.op("MatMul", self.op("Softmax", scores, axis=-1), values)
        return self.op("Reshape", context, [1, -1, self.weights["attention.key.weight"].shape[1]])

    def model(self, y: str, inputs: Sequence[str]) -> onnx.ModelProto:
        self.nodes.append(helper.make_node("Identity", [y], ["y"]))
        shapes = {"x": ["steps", "batch", "channels"], "live": ["steps", "batch", 1]}
        sources = [helper.make_tensor_value_info(n, TensorProto.FLOAT, shapes[n]) for n in inputs]
        sources.append(helper.make_tensor_value_info("lengths", TensorProto.INT32, ["batch"]))
        graph = helper.make_graph(
            self.nodes, "main", sources, [floats("y")], list(self.constants.values())
        )
        return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=9)


def decoder_step(b: Builder, carried: list[str], memory: list[str], outputs: int) -> list[str]:
    """From the last output and each layer's h and c, to the next ones followed by y."""
    previous, *states = carried
    stream = b.attend(states[-2], *memory)
    x = b.op("Concat", previous, stream, axis=-1)
    for n in range(0, len(states), 2):
        states[n : n + 2] = b.cell(x, states[n], states[n + 1], f"decoder.{n // 2}")
        x = stream = b.op("Add", stream, states[n])
    y = b.linear(stream, "output")
    time, logits = b.ops("Split", 2, y, [1, outputs - 1], axis=-1)
    return [b.op("Concat", time, b.op("Softmax", logits, axis=-1), axis=-1), *states, y]


def decoder_loop(b: Builder, carried: list[str], memory: list[str], outputs: int) -> str:
    outer, b.nodes = b.nodes, []
    names = [b.name() for _ in carried]
    results = decoder_step(b, names, memory, outputs)
    count = helper.make_tensor_value_info("count", TensorProto.INT64, [])
    go = helper.make_tensor_value_info("go", TensorProto.BOOL, [])
    body = helper.make_graph(
        b.nodes, "step", [count, go, *map(floats, names)], [go, *map(floats, results)]
    )
    b.nodes = outer
    steps = b.op("Gather", b.op("Shape", "x"), 0)
    return b.op("Squeeze", b.ops("Loop", len(results), steps, True, *carried, body=body)[-1], [1])


def paper(weights: Weights, a: Architecture, form: Form) -> onnx.ModelProto:
    """The full network: attention, and a depth of two or more."""
    b = Builder(weights, form)
    stream = b.blstm("x", "blstm")
    for layer in range(a.depth - 1):
        y, h, c = b.lstm(stream, f"encoder.{layer}")
        stream = b.op("Add", stream, y)
    memory = b.remember(stream)
    zero = b.op("Sub", h, h)
    carried = [b.op("Slice", zero, [0], [a.outputs], [2]), h, c] + [zero] * (2 * a.depth - 2)
    if form.unrolled_steps is None:
        return b.model(decoder_loop(b, carried, memory, a.outputs), ["x", "live"])
    ys = []
    for _ in range(form.unrolled_steps):
        *carried, y = decoder_step(b, carried, memory, a.outputs)
        ys.append(y)
    return b.model(b.op("Concat", *ys, axis=0), ["x", "live"])


def aligned(weights: Weights, a: Architecture) -> onnx.ModelProto:
    """For sequences of one length."""
    b = Builder(weights, Form(masked=False))
    stream = b.blstm("x", "layers.0")
    for layer in range(1, a.depth):
        if layer == a.depth - 1:
            context = b.attend(b.op("ReduceMean", stream, axes=[0]), *b.remember(stream))
            stream = b.op("Add", stream, b.op("Tanh", b.linear(context, "summary")))
        stream = b.op("Add", stream, b.blstm(stream, f"layers.{layer}"))
    return b.model(b.linear(b.op("Tanh", b.linear(stream, "hidden")), "output"), ["x", "live"])


def layer(weights: Weights) -> onnx.ModelProto:
    """The layer named `lstm`."""
    b = Builder(weights, Form())
    return b.model(b.lstm("x", "lstm")[0], ["x"])
