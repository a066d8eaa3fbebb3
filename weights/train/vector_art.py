"""Real ink redrawn in clean lines and curves, as a designer would, keeping its times."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.polynomial import polynomial

from ink import Array, Rng, Stroke, arc_lengths
from shapes import corners_of, evenly_spaced, log_uniform, simplified

KNOTS = np.linspace(0, 1, 33)
POWERS = KNOTS[:, None] ** np.arange(16)


class Curve(NamedTuple):
    """One smooth piece, from corner to corner."""

    coefficients: Array  # of a complex polynomial on 0..1 that starts at 0
    t: Array  # the time at each of KNOTS
    turning: float  # radians


class Drawing(NamedTuple):
    start: complex
    curves: list[Curve]


def sharp_corners(z: Array, spacing: float, size: float) -> list[int]:
    """Where an evenly spaced line turns abruptly, and its two ends. Hooks at the ends are none."""
    reach = max(2, round(size / 16 / spacing))
    if len(z) <= 2 * reach + 2:
        return [0, len(z) - 1]
    turn = np.zeros(len(z))
    middle = z[reach:-reach]
    turn[reach:-reach] = abs(
        np.angle((z[2 * reach :] - middle) * (middle - z[: -2 * reach]).conj())
    )
    found: list[int] = []
    for i in sorted(corners_of(z, size / 30), key=lambda i: -turn[i]):
        if turn[i] > np.radians(58) and all(abs(i - other) > reach for other in found):
            found.append(int(i))
    return [0, *sorted(found), len(z) - 1]


def on_circle(z: Array) -> Array:
    """The arc that the points follow, if they do; else the points."""
    fit = np.linalg.lstsq(np.c_[2 * z.real, 2 * z.imag, np.ones(len(z))], abs(z) ** 2)[0]
    centre = fit[0] + 1j * fit[1]
    radii, angles = abs(z - centre), np.unwrap(np.angle(z - centre))
    swing = angles[-1] - angles[0]
    if radii.std() > min(0.1 * radii.mean(), 0.018 * arc_lengths(z)[-1]) or abs(swing) < 0.5:
        return z
    if abs(abs(swing) - 2 * np.pi) < 0.7:
        swing = np.copysign(2 * np.pi, swing)
    return np.asarray(centre + radii.mean() * np.exp(1j * (angles[0] + swing * KNOTS)))


def fitted(piece: Stroke) -> Curve:
    at = np.linspace(0, 1, len(piece.z))
    z, t = np.interp(KNOTS, at, piece.z - piece.z[0]), np.interp(KNOTS, at, piece.t)
    chord = z[-1]
    if len(corners_of(z, 0.075 * abs(chord) + 1e-12)) == 2:
        return Curve(np.array([0, chord]), t, 0.0)
    z = on_circle(z)
    z = z - z[0]
    sides = np.diff(z[corners_of(z, arc_lengths(z)[-1] / 60)])
    turning = float(abs(np.angle(sides[1:] * sides[:-1].conj())).sum())
    degree = min(3 + int(turning / 1.3), 13)
    # A straight line between the ends, plus bulges that vanish at both.
    bulges = POWERS[:, 2 : degree + 1] - KNOTS[:, None]
    weights = np.linalg.lstsq(bulges, z - z[-1] * KNOTS)[0]
    return Curve(np.r_[0, z[-1] - weights.sum(), weights], t, turning)


def redrawn(stroke: Stroke, size: float) -> Drawing:
    spacing = size / 100
    even = evenly_spaced(stroke, spacing)
    cuts = sharp_corners(even.z, spacing, size)
    pieces = (Stroke(even.z[a : b + 1], even.t[a : b + 1]) for a, b in itertools.pairwise(cuts))
    return Drawing(even.z[0], [fitted(piece) for piece in pieces])


def squared_up(drawing: Drawing) -> Drawing:
    """Lines that are nearly level or upright become exactly so."""
    curves = []
    for curve in drawing.curves:
        chord = curve.coefficients[1]
        short, long = sorted([abs(chord.real), abs(chord.imag)])
        if len(curve.coefficients) == 2 and short < 0.25 * long:
            chord = chord.real if abs(chord.real) == long else 1j * chord.imag
            curve = curve._replace(coefficients=np.array([0j, chord]))
        curves.append(curve)
    return Drawing(drawing.start, curves)


def traced(drawing: Drawing, per_radian: float, per_line: int, easing: float = 0) -> Stroke:
    """Points at even values of each curve's parameter, which `easing` bunches as Béziers do."""
    z, t = [np.array([drawing.start])], [drawing.curves[0].t[:1]]
    for curve in drawing.curves:
        count = max(2, int(np.ceil(per_radian * curve.turning))) if curve.turning else per_line
        at = np.arange(1, count + 1) / count
        if curve.turning:
            at += easing * at * (1 - at) * (1 - 2 * at)
        z.append(z[-1][-1] + polynomial.polyval(at, curve.coefficients))
        t.append(np.interp(at, KNOTS, curve.t))
    return Stroke(np.concatenate(z), np.concatenate(t))


def finely_traced(drawings: list[Drawing]) -> list[Stroke]:
    return [traced(drawing, 24, len(KNOTS) - 1) for drawing in drawings]


def exported(drawings: list[Drawing], size: float, rng: Rng) -> list[Stroke]:
    """The polylines that a vector editor or a script might make of a drawing."""
    form = rng.random()
    if form < 0.3:
        tolerance = size / log_uniform(rng, 300, 5000)
        return [simplified(stroke, tolerance) for stroke in finely_traced(drawings)]
    if form < 0.5:
        spacing = size / log_uniform(rng, 14, 400)
        return [evenly_spaced(stroke, spacing) for stroke in finely_traced(drawings)]
    per_line = 1 if rng.random() < 0.5 else int(log_uniform(rng, 2, 100))
    per_radian, easing = log_uniform(rng, 3, 50), rng.uniform(-0.6, 0.6) * (rng.random() < 0.6)
    return [traced(drawing, per_radian, per_line, easing) for drawing in drawings]
