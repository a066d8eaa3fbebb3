"""Runs the same weights in Ductus, ONNX Runtime and PyTorch on one thread, and prints the ratios.

Start it with bench/peers/run. Times are for one gesture, also where they are run in batches.
"""

import argparse
import itertools
import json
import os
import subprocess
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

import torch

import checkpoint
import graphs
import networks
from contestants import Contestant, Modules, Padded, pytorch
from inputs import features, noise, recorded_stroke
from onnx_layers import Form, Weights
from race import print_header, print_row, race, shortlist

WEIGHTS = Path(__file__).resolve().parents[2] / "weights"
STEPS = 70
MIXED_LENGTHS = [40 + n * 37 % 61 for n in range(244)]  # 40 to 100, and 70 on average


def weights_of(module: torch.nn.Module) -> Weights:
    return {name: tensor.numpy() for name, tensor in module.state_dict().items()}


def report(
    work: str, ours: Contestant, peers: list[Contestant], times: dict[Contestant, float], count: int
) -> float:
    best = min(peers, key=lambda peer: times[peer])
    print_row(work, times[ours] / count, best.name, times[best] / count)
    return times[best] / count


def onnx_networks(
    modules: Modules, network: networks.Network, batches: Padded, label: str = ""
) -> Iterator[Contestant]:
    """Every form of the network that suits these batches."""
    a, weights, single = network.architecture, weights_of(network), len(batches.order) == 1
    if a.kind == "aligned":
        later = tuple(f"layers.{layer}" for layer in range(1, a.depth))
        for name, int8 in {"f32": (), "int8": later}.items():
            graph = graphs.aligned(weights, a, Form(int8, masked=False))
            yield modules.onnx_runtime(name, graph, batches, a.outputs)
        return
    precisions = {"f32": (), "int8 encoder": ("encoder",), "int8": ("encoder", "decoder")}
    loops = {"loop": None, "unrolled": STEPS} if single else {"loop": None}
    for precision, loop, operator in itertools.product(precisions, loops, (False, True)):
        graph = graphs.paper(
            weights, a, Form(precisions[precision], loops[loop], operator, not single)
        )
        name = f"{precision}, {loop}, {'LSTM' if operator else 'MatMul'} cells{label}"
        yield modules.onnx_runtime(name, graph, batches, a.outputs)
        if single:
            yield modules.onnx_runtime(f"{name}, not prepacked", graph, batches, a.outputs, False)


def one_gesture(modules: Modules, path: Path, title: str, caps: Sequence[str] = ()) -> None:
    network = checkpoint.load(path).eval()
    a = network.architecture
    sequences = features([STEPS], a)
    reference = pytorch("f32", network, Padded(sequences, 1))
    expected = reference.answer()
    peers = shortlist(onnx_networks(modules, network, Padded(sequences, 1)), expected)
    int8, f32 = (modules.network(path, sequences, a.outputs, exact) for exact in (False, True))
    capped = {cap: modules.network(path, sequences, a.outputs, False, cap) for cap in caps}
    times = race([int8, f32, *capped.values(), *peers, reference], expected)

    report(f"{title}, one gesture, int8", int8, peers, times, 1)
    report("the same", int8, [reference], times, 1)
    report("the same, f32", f32, peers, times, 1)
    for cap, ours in capped.items():
        if cap == "native":
            print_row("the same, int8", times[int8], "Ductus, `-march=native`", times[ours])
        else:
            report(f"the same, int8, capped at {cap}", ours, peers, times, 1)


def mixed_batch(modules: Modules, path: Path) -> float:
    """Returns the best peer's seconds a gesture."""
    network = checkpoint.load(path).eval()
    sequences = features(MIXED_LENGTHS, network.architecture)
    expected = pytorch("f32", network, Padded(sequences, 64)).answer()

    def entrants() -> Iterator[Contestant]:
        for size in (32, 64, 128, 256):
            yield from onnx_networks(modules, network, Padded(sequences, size), f", batch {size}")
        for size in (128, 256):
            yield pytorch(f"batch {size}", network, Padded(sequences, size))

    peers = shortlist(entrants(), expected)
    ours = modules.network(path, sequences, network.architecture.outputs, f32=False)
    times = race([ours, *peers], expected)
    return report("paper's network, mixed lengths, int8", ours, peers, times, len(sequences))


def one_layer(modules: Modules, width: int, count: int, on_grid: bool) -> None:
    layer = torch.nn.ModuleDict({"lstm": torch.nn.LSTM(width, width)})
    for matrix in layer.parameters():
        if on_grid and matrix.dim() == 2:
            matrix.data = networks.on_integer_grid(matrix.data)
    integer = torch.ao.quantization.quantize_dynamic(layer)  # type: ignore[no-untyped-call]
    weights, sequences = weights_of(layer), noise([STEPS] * count, width)

    def entrants() -> Iterator[Contestant]:
        for size in (1,) if count == 1 else (8, 16, 32, 64):
            batches, label = Padded(sequences, size), f", batch {size}" * (count > 1)
            yield pytorch(f"f32{label}", lambda x, _: layer["lstm"](x)[0], batches)
            yield pytorch(f"int8{label}", lambda x, _: integer["lstm"](x)[0], batches, exact=False)
            for name, form in {"f32": Form(), "int8": Form(("lstm",))}.items():
                yield modules.onnx_runtime(
                    name + label, graphs.layer(weights, form), batches, width
                )

    expected = next(entrants()).answer()
    peers = shortlist(entrants(), expected)
    int8, f32 = (modules.layer(weights, sequences, exact) for exact in (False, True))
    times = race([int8, f32, *peers], expected)
    title = f"LSTM layer {width}" + ", batched" * (count > 1) + ", any weights" * (not on_grid)
    if count == 1:
        report(f"{title}, f32", f32, [peer for peer in peers if peer.exact], times, count)
    if on_grid:
        report(f"{title}, int8", int8, peers, times, count)


def command_line(program: Path, peer_seconds: float) -> None:
    """Times the whole process, from NDJSON in a file to NDJSON in a pipe."""
    lengths = MIXED_LENGTHS * 30

    def seconds(clock: Callable[[], float], *options: str) -> float:
        start = clock()
        subprocess.run([program, "time", *options, file.name], stdout=subprocess.PIPE, check=True)
        return (clock() - start) / len(lengths)

    def processor() -> float:
        return os.times().children_user + os.times().children_system

    with tempfile.NamedTemporaryFile("w", suffix=".ndjson") as file:
        for length in lengths:
            print(json.dumps({"strokes": [recorded_stroke(length)]}), file=file)
        file.flush()
        rounds = [
            (
                seconds(processor, "--threads=1", "--model=paper"),
                seconds(processor, "--threads=1"),
                seconds(time.perf_counter, "--threads=1"),
                seconds(time.perf_counter, "--threads=2"),
            )
            for _ in range(3)
        ]
    paper, default, one, two = map(median, zip(*rounds, strict=True))
    against = "the best peer's batch inference alone, paper's network"
    print_row("`ductus time --model paper`, NDJSON", paper, against, peer_seconds)
    print_row("`ductus time`, NDJSON", default, against, peer_seconds)
    print_row("`ductus time`, two threads, by the clock", two, "one thread", one)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("part", choices=["all", "gesture", "layer", "batch"])
    args = parser.parse_args()
    warnings.simplefilter("ignore")  # PyTorch's quantisation is deprecated, and says so often.
    torch.set_num_threads(1)
    torch.manual_seed(0)
    modules = Modules(args.build)
    isa, version = modules.dispatched.instruction_set(), modules.onnx.onnx_version()
    print(
        f"Ductus on {isa.decode()}, ONNX Runtime {version.decode()}, PyTorch {torch.__version__}\n"
    )
    print_header()

    paper = WEIGHTS / "paper.safetensors"
    if args.part in ("all", "gesture"):
        caps = ["avx2", "sse2"] if isa.startswith(b"avx") else []
        one_gesture(modules, paper, "paper's network", [*caps, "native"])
        one_gesture(modules, WEIGHTS / "default.safetensors", "default model")
    if args.part in ("all", "layer"):
        for width in (32, 64, 128):
            one_layer(modules, width, 1, on_grid=False)
            one_layer(modules, width, 1, on_grid=True)
            one_layer(modules, width, 64, on_grid=True)
    if args.part in ("all", "batch"):
        command_line(args.build / "ductus", mixed_batch(modules, paper))


if __name__ == "__main__":
    main()
