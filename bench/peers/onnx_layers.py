"""Our layers as ONNX nodes.

Every graph reads `x` (steps, batch, channels), `lengths` and `live` (steps, batch, 1), which is 0
over padding, and writes `y`.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

Floats = NDArray[np.float32]
Weights = dict[str, Floats]

CONTRIB = "com.microsoft"
LSTM_PARTS = ("weight_ih", "weight_hh", "bias_ih", "bias_hh")


@dataclass(frozen=True)
class Form:
    """One way to spell a network."""

    int8: tuple[str, ...] = ()  # how the names of the layers with integer weights start
    unrolled_steps: int | None = None  # None is a Loop, which takes any length
    lstm_operator: bool = False  # for each one-step cell, in place of a MatMul and activations
    masked: bool = True  # False only when there is no padding


def floats(name: str) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, TensorProto.FLOAT, None)


def reorder(gates: Floats, order: str) -> Floats:
    parts = dict(zip("ifgo", np.split(gates, 4), strict=True))
    return np.concatenate([parts[gate] for gate in order])


def quantise(matrix: Floats) -> list[NDArray[Any]]:
    """Transposed 7-bit weights, with a scale and a zero point for each output."""
    scale = np.maximum(np.abs(matrix).max(axis=-1), 1e-12) / 63
    codes = np.round(matrix / scale[..., None]).astype(np.int8)
    return [codes.swapaxes(-1, -2), scale, np.zeros(scale.shape, np.int8)]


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

    def affine(self, x: str, name: str, matrix: Floats, bias: Floats | None) -> str:
        if name.startswith(self.form.int8):
            inputs = (x, *quantise(matrix), "" if bias is None else bias)
            return self.op("DynamicQuantizeMatMul", *inputs, domain=CONTRIB)
        y = self.op("MatMul", x, matrix.T)
        return y if bias is None else self.op("Add", y, bias)

    def linear(self, x: str, name: str) -> str:
        return self.affine(
            x, name, self.weights[f"{name}.weight"], self.weights.get(f"{name}.bias")
        )

    def lstm_node(self, x: str, names: Sequence[str], suffix: str, *lengths_h_c: str) -> list[str]:
        w, r, *biases = (
            np.stack([reorder(self.weights[f"{name}.{part}{suffix}"], "iofg") for name in names])
            for part in LSTM_PARTS
        )
        direction = "forward" if len(names) == 1 else "bidirectional"
        shape: dict[str, Any] = {"hidden_size": r.shape[2], "direction": direction}
        rest = (np.concatenate(biases, axis=1), *lengths_h_c)
        if not names[0].startswith(self.form.int8):
            return self.ops("LSTM", 3, x, w, r, *rest, **shape)
        (w_codes, *w_scale), (r_codes, *r_scale) = quantise(w), quantise(r)
        inputs = (x, w_codes, r_codes, *rest, "", *w_scale, *r_scale)
        return self.ops("DynamicQuantizeLSTM", 3, *inputs, domain=CONTRIB, **shape)

    def lstm(self, x: str, name: str) -> list[str]:
        """A whole layer's output, final h and final c."""
        y, h, c = self.lstm_node(x, [name], "_l0", "lengths", "", "")
        return [self.op("Squeeze", y, [1]), h, c]

    def blstm(self, x: str, name: str) -> str:
        y = self.lstm_node(x, [f"{name}.forwards", f"{name}.backwards"], "_l0", "lengths", "", "")[
            0
        ]
        return self.op("Reshape", self.op("Transpose", y, perm=[0, 2, 1, 3]), [0, 0, -1])

    def cell(self, x: str, h: str, c: str, name: str) -> list[str]:
        """One step. Everything is (1, batch, channels)."""
        if self.form.lstm_operator:
            return self.lstm_node(x, [name], "", "", h, c)[1:]
        ih, hh, *biases = (reorder(self.weights[f"{name}.{part}"], "ifog") for part in LSTM_PARTS)
        both = self.op("Concat", x, h, axis=-1)
        gates = self.affine(both, name, np.hstack([ih, hh]), biases[0] + biases[1])
        width = hh.shape[1]
        ifo, g = self.ops("Split", 2, gates, [3 * width, width], axis=-1)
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

    def model(self, y: str) -> onnx.ModelProto:
        self.nodes.append(helper.make_node("Identity", [y], ["y"]))
        shapes: dict[str, list[str | int]] = {
            "x": ["steps", "batch", "channels"],
            "live": ["steps", "batch", 1],
        }
        sources = [helper.make_tensor_value_info(n, TensorProto.FLOAT, shapes[n]) for n in shapes]
        sources.append(helper.make_tensor_value_info("lengths", TensorProto.INT32, ["batch"]))
        graph = helper.make_graph(
            self.nodes, "main", sources, [floats("y")], list(self.constants.values())
        )
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=sets, ir_version=9)
