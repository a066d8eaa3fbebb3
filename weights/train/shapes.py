"""Ink as geometry: the forms in which it arrives once its samples are gone."""

import numpy as np
from numba import njit

from ink import Array, Rng, Stroke, arc_lengths


@njit(cache=True)
def corners_of(z: Array, tolerance: float) -> Array:
    """The indices that Ramer-Douglas-Peucker keeps."""
    keep = np.zeros(len(z), np.bool_)
    keep[0] = keep[-1] = True
    spans = [(0, len(z) - 1)]
    while spans:
        a, b = spans.pop()
        chord, farthest, at = z[b] - z[a], tolerance, -1
        for i in range(a + 1, b):
            along = min(1.0, max(0.0, ((z[i] - z[a]) / chord).real)) if chord != 0 else 0.0
            distance = abs(z[i] - z[a] - chord * along)
            if distance > farthest:
                farthest, at = distance, i
        if at >= 0:
            keep[at] = True
            spans.append((a, at))
            spans.append((at, b))
    return np.flatnonzero(keep)


def simplified(stroke: Stroke, tolerance: float) -> Stroke:
    keep = corners_of(stroke.z, tolerance)
    return Stroke(stroke.z[keep], stroke.t[keep])


def evenly_spaced(stroke: Stroke, spacing: float) -> Stroke:
    if len(stroke.z) < 2:
        return stroke
    arc = arc_lengths(stroke.z) + 1e-9 * spacing * np.arange(len(stroke.z))
    at = np.linspace(0, arc[-1], 1 + max(1, round(arc[-1] / spacing)))
    return Stroke(np.interp(at, arc, stroke.z), np.interp(at, arc, stroke.t))


def subdivided(stroke: Stroke, parts: int) -> Stroke:
    """The same polyline with more anchor points."""
    index = np.arange(len(stroke.z))
    at = np.arange(index[-1] * parts + 1) / parts
    return Stroke(np.interp(at, index, stroke.z), np.interp(at, index, stroke.t))


def rounded(strokes: list[Stroke], unit: float) -> list[Stroke]:
    return [Stroke(np.round(stroke.z / unit) * unit, stroke.t) for stroke in strokes]


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(low * (high / low) ** rng.random())


def as_geometry(strokes: list[Stroke], size: float, rng: Rng) -> list[Stroke]:
    """Hand-drawn ink after a tool has simplified it or spaced it evenly."""
    form, usual = rng.random(), rng.random() < 0.7
    if form < 0.5:
        tolerance = size / (log_uniform(rng, 120, 260) if usual else log_uniform(rng, 60, 500))
        strokes = [simplified(stroke, tolerance) for stroke in strokes]
        return rounded(strokes, size / rng.uniform(200, 400)) if rng.random() < 0.15 else strokes
    spacing = size / (log_uniform(rng, 22, 45) if usual else log_uniform(rng, 14, 200))
    return [evenly_spaced(stroke, spacing) for stroke in strokes]
