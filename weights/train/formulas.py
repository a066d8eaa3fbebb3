"""Curves that programs plot. Nobody drew them, so they teach what geometry is, never its times."""

from collections.abc import Callable

import numpy as np

from ink import Array, Rng, Stroke
from shapes import log_uniform, rounded, subdivided

Formula = Callable[[Array], Array]  # from 0..1 to x + iy


def bezier_chain(rng: Rng) -> Formula:
    count = int(rng.integers(1, 6))
    reach, arriving, leaving = rng.normal(size=(3, count)) + 1j * rng.normal(size=(3, count))
    leaving = np.where(rng.random(count) < 0.7, np.roll(arriving, 1), leaving)
    starts = np.cumsum(2 * reach) - 2 * reach

    def curve(along: Array) -> Array:
        i = np.minimum((along * count).astype(int), count - 1)
        u = along * count - i
        hull = leaving[i] * (1 - u) + (2 * reach[i] - arriving[i]) * u
        return np.asarray(starts[i] + 3 * u * (1 - u) * hull + 2 * reach[i] * u**3)

    return curve


def formula(rng: Rng) -> Formula:
    """An ellipse or Lissajous figure, waves, loops, a spiral, a rosette, a heart, or Béziers."""
    sweep = 2 * np.pi * rng.choice([0.5, 1, 1, 1, 2, 3, rng.uniform(0.3, 4)])
    a, b = [(1, 1), (1, 1), (1, 1), (1, 1), (1, 2), (3, 2)][rng.integers(6)]
    aspect = log_uniform(rng, 0.3, 3) if rng.random() < 0.6 else 1
    height, loop = rng.uniform(0.05, 0.7), rng.integers(2) * rng.uniform(0, 0.4)
    core, petals = rng.random() ** 2, rng.integers(1, 6)
    lobes = rng.uniform(0, [1.5, 0.5, 0.2, 0.1]) * [-1, 1, 1, 1]  # hearts, drops and the like
    choices: list[Formula] = [
        lambda u: np.cos(a * sweep * u) + 1j * aspect * np.sin(b * sweep * u),
        lambda u: u + loop * np.cos(sweep * u) + 1j * height * np.sin(sweep * u),
        lambda u: (core + u) * np.exp(1j * sweep * u),
        lambda u: (1 + height * np.cos(petals * 2 * np.pi * u)) * np.exp(2j * np.pi * u),
        lambda u: (
            np.sin(2 * np.pi * u) ** 3 + 1j * np.cos(2 * np.pi * np.outer(u, [1, 2, 3, 4])) @ lobes
        ),
        bezier_chain(rng),
    ]
    return choices[rng.choice(6, p=[0.25, 0.17, 0.13, 0.1, 0.12, 0.23])]


def plotted(curve: Formula, count: int) -> list[Stroke]:
    """Points at even values of the parameter, with dummy times."""
    u = np.linspace(0, 1, count)
    return [Stroke(curve(u), 1000 * u)]


def ruled(rng: Rng) -> list[Stroke]:
    """Polygons, zigzags or hatching, perhaps with more anchors on each side, or on whole pixels."""
    parts = 1 if rng.random() < 0.3 else int(log_uniform(rng, 2, 60))
    count = int(log_uniform(rng, 1, 60 / parts**0.8 + 1.5))
    corners, grid = 2 + int(rng.integers(7)) * (count < 6), int(log_uniform(rng, 2, 30))
    strokes: list[Stroke] = []
    for index in range(count):
        z = rng.integers(grid + 1, size=corners) + 1j * rng.integers(grid + 1, size=corners)
        if index and grid % 2:
            z = strokes[0].z + index * grid / count * 1j
        strokes.append(Stroke(z, 1000.0 * index + np.linspace(0, 700, corners)))
    strokes = [subdivided(stroke, parts) for stroke in strokes]
    pixel = grid / max(log_uniform(rng, 80, 600), 2.5 * parts)
    return rounded(strokes, pixel) if rng.random() < 0.4 else strokes


def smooth_count(curve: Formula, rng: Rng) -> int:
    """Enough points for the curve to look like one: a few a radian, or more."""
    sides = np.diff(curve(np.linspace(0, 1, 200)))
    turning = abs(np.angle(sides[1:] * sides[:-1].conj())).sum()
    return int(8 + turning * log_uniform(rng, 2.5, 14))
