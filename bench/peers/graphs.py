"""Our networks as ONNX graphs, in each of the forms that ONNX Runtime may run best."""

import onnx
from onnx import TensorProto, helper

from networks import Architecture
from onnx_layers import Builder, Form, Weights, floats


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
        return b.model(decoder_loop(b, carried, memory, a.outputs))
    ys = []
    for _ in range(form.unrolled_steps):
        *carried, y = decoder_step(b, carried, memory, a.outputs)
        ys.append(y)
    return b.model(b.op("Concat", *ys, axis=0))


def aligned(weights: Weights, a: Architecture, form: Form) -> onnx.ModelProto:
    """For sequences with no padding."""
    b = Builder(weights, form)
    stream = b.blstm("x", "layers.0")
    for layer in range(1, a.depth):
        if layer == a.depth - 1:
            context = b.attend(b.op("ReduceMean", stream, axes=[0]), *b.remember(stream))
            stream = b.op("Add", stream, b.op("Tanh", b.linear(context, "summary")))
        stream = b.op("Add", stream, b.blstm(stream, f"layers.{layer}"))
    return b.model(b.linear(b.op("Tanh", b.linear(stream, "hidden")), "output"))


def layer(weights: Weights, form: Form) -> onnx.ModelProto:
    """The layer named `lstm`."""
    b = Builder(weights, form)
    return b.model(b.lstm("x", "lstm")[0])
