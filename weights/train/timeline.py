"""Padded batches of timelines, and the errors between them. Tensors are (steps, batch)."""

import numpy as np
import torch
from torch import Tensor

from ink import Array, Rng


def crop(length: int, most: int, rng: Rng) -> slice:
    start = int(rng.integers(max(length - most, 0) + 1))
    return slice(start, start + most)


def padded(sequences: list[Array], steps: int) -> Tensor:
    block = np.zeros((steps, len(sequences), *sequences[0].shape[1:]), np.float32)
    for column, sequence in enumerate(sequences):
        block[: len(sequence), column] = sequence
    return torch.from_numpy(block)


def log_ratio(guess: Tensor, truth: Tensor, floor: float) -> Tensor:
    """Of the two durations. `floor` keeps the very short ones from mattering."""
    return ((guess.sum(0) + floor) / (truth.sum(0) + floor)).log()


def profile_error(guess: Tensor, truth: Tensor, lengths: Tensor) -> Tensor:
    """The mean error of when each step ends, as a share of the duration, overall pace aside."""
    a, b = (dt.cumsum(0) / (dt.sum(0) + 1e-3) for dt in (guess, truth))
    return (a - b).abs().sum(0) / lengths
