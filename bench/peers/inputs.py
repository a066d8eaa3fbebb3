"""What the contestants are run on."""

from collections.abc import Sequence

import numpy as np

from networks import Architecture
from onnx_layers import Floats

RANDOM = np.random.default_rng(0)


def noise(lengths: Sequence[int], channels: int) -> list[Floats]:
    return [RANDOM.normal(0, 0.5, (length, channels)).astype(np.float32) for length in lengths]


def recorded_stroke(length: int) -> dict[str, list[int]]:
    """A wandering stroke in whole pixels, which speeds up and slows down as a hand does."""
    heading = RANDOM.normal(0, 0.2, length).cumsum()
    speed = 1 + 8 * np.abs(np.sin(np.linspace(0, np.pi * RANDOM.integers(1, 4), length)))
    steps = speed * RANDOM.lognormal(0, 0.2, length) * np.stack([np.cos(heading), np.sin(heading)])
    x, y = np.round(500 + steps.cumsum(axis=1)).astype(int).tolist()
    return {"x": x, "y": y}


def paper_rows(length: int) -> Floats:
    """One stroke as (dx, dy, pen stays down, pen lifts, ink ends)."""
    rows = np.zeros((length, 5), np.float32)
    rows[1:, :2] = np.diff(list(recorded_stroke(length).values())).T / 2
    rows[:-1, 2] = rows[-1, 4] = 1
    return rows


def features(lengths: Sequence[int], architecture: Architecture) -> list[Floats]:
    """The paper's decoder feeds on its own output, and is steady only on input that is like ink."""
    if architecture.kind == "paper":
        return [paper_rows(length) for length in lengths]
    return noise(lengths, architecture.inputs)
