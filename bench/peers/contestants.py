"""Ductus, ONNX Runtime and PyTorch, each set up to do one piece of work and be timed."""

import ctypes
import time
import weakref
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray

from onnx_layers import LSTM_PARTS, Floats, Weights

KERNEL_BATCH = 8  # ditto::kernels::Batch::capacity


@dataclass(frozen=True)
class Contestant:
    name: str
    exact: bool  # float arithmetic throughout
    seconds: Callable[[], float]  # does the work once
    answer: Callable[[], Floats]  # the output rows of each sequence in turn


class Call(ctypes.Structure):
    _fields_ = [(name, ctypes.c_void_p) for name in ("x", "live", "lengths", "y")] + [
        (name, ctypes.c_int64) for name in ("steps", "batch", "inputs", "outputs")
    ]


def aligned_copy(array: NDArray[Any]) -> NDArray[Any]:
    """On a 64-byte boundary, as every runtime prefers."""
    return torch.tensor(array).contiguous().numpy()


def lengths_of(sequences: Sequence[Floats]) -> NDArray[np.int32]:
    return np.array([len(sequence) for sequence in sequences], np.int32)


class Padded:
    """The sequences in batches of like length, which wastes the least on padding."""

    def __init__(self, sequences: Sequence[Floats], size: int) -> None:
        self.order = np.argsort(lengths_of(sequences), kind="stable")
        runs = np.split(self.order, range(size, len(sequences), size))
        self.lengths = [lengths_of([sequences[n] for n in run]) for run in runs]
        pad = torch.nn.utils.rnn.pad_sequence
        self.x = [pad([torch.from_numpy(sequences[n]) for n in run]).numpy() for run in runs]

    def rows(self, ys: Sequence[Floats]) -> Floats:
        pairs = zip(ys, self.lengths, strict=True)
        answers = [y[:length, n] for y, lengths in pairs for n, length in enumerate(lengths)]
        return np.concatenate([answers[n] for n in np.argsort(self.order)])


class Modules:
    """The C++ modules that bench/peers/CMakeLists.txt builds."""

    def __init__(self, build: Path) -> None:
        self.dispatched, self.native, self.onnx = (
            ctypes.CDLL(str(build / f"libpeers_{name}.so")) for name in ("ductus", "native", "onnx")
        )
        self.native.seconds_for.restype = ctypes.c_double
        self.dispatched.instruction_set.restype = self.onnx.onnx_version.restype = ctypes.c_char_p

    def timer(self, make_job: Any, *arguments: Any, keep: object = None) -> Callable[[], float]:
        """Makes a job, and holds on to the arrays that it points into."""
        make_job.restype = ctypes.c_void_p
        plain = [a.ctypes if isinstance(a, np.ndarray) else a for a in arguments]
        job = ctypes.c_void_p(make_job(*plain))
        if not job:
            raise SystemExit(f"{make_job.__name__} failed")

        def seconds(_held: object = (arguments, keep)) -> float:
            return float(self.native.seconds_for(job))

        weakref.finalize(seconds, self.native.release, job)
        return seconds

    def network(
        self, path: Path, sequences: Sequence[Floats], outputs: int, f32: bool, cap: str = "best"
    ) -> Contestant:
        """The cap "native" is a plain #include, built with -march=native."""
        module = self.native if cap == "native" else self.dispatched
        x = np.concatenate(sequences)
        y = np.zeros((len(x), outputs), np.float32)
        arguments = (bytes(path), f32, cap.encode(), x, y, lengths_of(sequences), len(sequences))
        return Contestant("Ductus", f32, self.timer(module.network_job, *arguments), lambda: y)

    def layer(self, weights: Weights, sequences: Sequence[Floats], f32: bool) -> Contestant:
        ih, hh, *biases = (weights[f"lstm.{part}_l0"] for part in LSTM_PARTS)
        x = aligned_copy(np.stack(Padded(sequences, KERNEL_BATCH).x))
        y = aligned_copy(x)
        arguments = (ih, hh, biases[0] + biases[1], f32, x, y, np.array(x.shape, np.int32))
        seconds = self.timer(self.native.layer_job, *arguments)
        return Contestant("Ductus", f32, seconds, lambda: y.swapaxes(1, 2).reshape(-1, y.shape[3]))

    def onnx_runtime(
        self, name: str, graph: onnx.ModelProto, batches: Padded, outputs: int, prepack: bool = True
    ) -> Contestant:
        ys, arrays, calls = [], [], []
        for x, lengths in zip(batches.x, batches.lengths, strict=True):
            live = (np.arange(len(x))[:, None] < lengths).astype(np.float32)
            ys.append(aligned_copy(np.zeros((*live.shape, outputs), np.float32)))
            arrays.append((x, live, lengths, ys[-1]))
            calls.append(Call(*(array.ctypes.data for array in arrays[-1]), *x.shape, outputs))
        data = graph.SerializeToString()
        arguments = (data, len(data), prepack, (Call * len(calls))(*calls), len(calls))
        seconds = self.timer(self.onnx.onnx_job, *arguments, keep=arrays)
        exact = b"DynamicQuantize" not in data
        return Contestant(f"ONNX Runtime, {name}", exact, seconds, lambda: batches.rows(ys))


def pytorch(
    name: str,
    forward: Callable[[torch.Tensor, torch.Tensor], torch.Tensor],
    batches: Padded,
    exact: bool = True,
) -> Contestant:
    pairs = zip(batches.x, batches.lengths, strict=True)
    calls = [(torch.from_numpy(x), torch.from_numpy(lengths).long()) for x, lengths in pairs]
    ys: list[torch.Tensor] = []

    @torch.inference_mode()
    def seconds() -> float:
        start = time.process_time()
        ys[:] = [forward(*call) for call in calls]
        return time.process_time() - start

    seconds()
    return Contestant(
        f"PyTorch, {name}", exact, seconds, lambda: batches.rows([y.numpy() for y in ys])
    )
