"""Network inputs and targets, from the library's own feature code."""

import ctypes
import functools
import os
import subprocess
import tempfile
from ctypes import c_bool, c_double, c_int, c_size_t, c_void_p
from pathlib import Path

import numpy as np

from ink import PACES, Array, Stroke

HERE = Path(__file__).resolve().parent
PAPER_INPUTS, ALIGNED_INPUTS, OUTPUTS = 5, 20, 4


@functools.cache
def library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/features.so"
        flags = ["-std=c++20", "-O2", "-shared", "-fPIC", f"-I{HERE.parents[1] / 'include'}"]
        compiler = os.environ.get("CXX", "c++")
        subprocess.run([compiler, *flags, HERE / "features.cpp", "-o", built], check=True)
        loaded = ctypes.CDLL(built)
    loaded.trace.argtypes = [c_void_p, c_void_p, c_void_p, c_size_t, c_bool, c_void_p]
    loaded.trace.restype = c_size_t
    loaded.paper_features.argtypes = [c_void_p]
    loaded.paper_features.restype = c_double
    loaded.aligned_features.argtypes = [c_bool, c_double, c_int, c_void_p, c_void_p]
    return loaded


def trace(strokes: list[Stroke], shape: bool) -> Array:
    """The milliseconds that each step of the ink took."""
    if shape:  # where a dot has a step of its own
        strokes = [s if len(s.t) > 1 else Stroke(s.z.repeat(2), s.t.repeat(2)) for s in strokes]
    z = np.concatenate([stroke.z for stroke in strokes])
    t = np.concatenate([stroke.t for stroke in strokes])
    x, y, places = z.real.copy(), z.imag.copy(), np.empty(len(z))
    ends = np.cumsum([len(stroke.t) for stroke in strokes], dtype=np.int64)
    steps = library().trace(
        x.ctypes.data, y.ctypes.data, ends.ctypes.data, len(ends), shape, places.ctypes.data
    )
    if shape:
        starts = np.r_[0, ends[:-1]]
        times = np.interp(np.arange(steps), places, t)
        times[places[starts].astype(int)] = t[starts]  # a wait at the start is pen-down time
        t = times
    return np.maximum(np.diff(t, prepend=t[0]), 0)


def paper_features(strokes: list[Stroke]) -> tuple[Array, Array, float]:
    """The inputs, each step's time in units of the output, and that unit in milliseconds."""
    dt = trace(strokes, shape=False)
    rows = np.empty((len(dt), PAPER_INPUTS), np.float32)
    unit_ms = library().paper_features(rows.ctypes.data)
    return rows, dt / unit_ms, unit_ms


def aligned_features(
    strokes: list[Stroke], shape: bool, rate_hz: float, pace: str | None
) -> tuple[Array, Array, Array]:
    """The inputs, each step's milliseconds, and each step's unit of output in milliseconds."""
    dt = trace(strokes, shape)
    rows, units = np.empty((len(dt), ALIGNED_INPUTS), np.float32), np.empty(2)
    code = 1 + PACES.index(pace) if pace else 0
    library().aligned_features(shape, rate_hz, code, rows.ctypes.data, units.ctypes.data)
    return rows, dt, units[rows[:, 0].astype(int)]
