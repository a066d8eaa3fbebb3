"""The hand's movement behind a recording, with the device's clock and pixels smoothed away."""

from typing import NamedTuple

import numpy as np

from ink import Array, Stroke
from shapes import corners_of

TICK_MS = 4.0
SMOOTHING_MS = 11.0  # a hand has next to no power above 15 Hz


class Motion(NamedTuple):
    z: Array  # about one point every TICK_MS, from pen-down to pen-up
    ms: float  # pen-down time
    gap_ms: float  # time in the air before it


def blurred(values: Array, sigma: float) -> Array:
    """Gaussian smoothing that keeps both ends, and the slope there."""
    reach = int(3 * sigma) + 1
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    padded = np.pad(values, reach, "reflect", reflect_type="odd")
    return np.convolve(padded, bell / bell.sum(), "valid")


def without_opening_jump(stroke: Stroke) -> Stroke:
    """Some devices report touch-down late, as a jump that takes no time."""
    if len(stroke.t) < 8:
        return stroke
    steps = abs(np.diff(stroke.z[:8]))
    speed = steps[2:].sum() / max(stroke.t[7] - stroke.t[2], 1)
    for start in (2, 1):
        if steps[:start].sum() > 2.5 * speed * max(stroke.t[start] - stroke.t[0], 10):
            return Stroke(stroke.z[start:], stroke.t[start:])
    return stroke


def motion_of(strokes: list[Stroke]) -> list[Motion]:
    motions, lifted = [], None
    for stroke in map(without_opening_jump, strokes):
        ms, z = float(stroke.t[-1] - stroke.t[0]), stroke.z[[0, -1]]
        if ms >= TICK_MS:
            # Timestamps jitter more than samples do, but a long wait is real.
            t = np.maximum.accumulate(stroke.t + (blurred(stroke.t, 1.2) - stroke.t).clip(-8, 8))
            ticks = np.linspace(t[0], t[-1], 1 + round(ms / TICK_MS))
            z = blurred(np.interp(ticks, t, stroke.z), SMOOTHING_MS / TICK_MS)
        motions.append(Motion(z, ms, 0.0 if lifted is None else stroke.t[0] - lifted))
        lifted = stroke.t[-1]
    return motions


def hurried(motion: Motion, factor: float) -> Motion:
    """The movement `factor` times as fast, without the detail that a hand could no longer make."""
    z = blurred(motion.z, 1.5 * factor * SMOOTHING_MS / TICK_MS)
    ticks = np.linspace(0, 1, max(2, round(len(z) / factor)))
    z = position(motion._replace(z=z), ticks)
    return Motion(z, motion.ms / factor, motion.gap_ms / factor)


def position(motion: Motion, share: Array) -> Array:
    """Where the hand is at each share of its pen-down time, by Catmull-Rom."""
    last = len(motion.z) - 1
    at = share * last
    i = np.minimum(at.astype(int), last - 1)
    u = at - i
    b, c = motion.z[i], motion.z[i + 1]
    a = np.where(i > 0, motion.z[i - 1], 2 * b - c)
    d = np.where(i + 2 <= last, motion.z[np.minimum(i + 2, last)], 2 * c - b)
    cubic = c - a + u * (2 * a - 5 * b + 4 * c - d + u * (3 * (b - c) + d - a))
    return np.asarray(b + 0.5 * u * cubic)


def effort(strokes: list[Stroke], size: float) -> float:
    """How much there is to draw. A movement's time grows about as the root of its length."""
    sides = (abs(np.diff(stroke.z[corners_of(stroke.z, size / 40)])) for stroke in strokes)
    return float(sum(0.15 + np.sqrt(side / size).sum() for side in sides))
