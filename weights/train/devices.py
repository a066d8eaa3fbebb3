"""Imaginary digitisers that record a real hand's movement again."""

from dataclasses import dataclass

import numpy as np
from numba import njit

from ink import Array, Rng, Stroke
from motion import Motion, position
from shapes import log_uniform


@dataclass
class Device:
    rate_hz: float
    jitter: float  # of each sample's moment, in periods
    dropped: float  # the share of samples lost
    pixel: float  # what coordinates are rounded to, in ink sizes; 0 for none
    noise: float  # in ink sizes
    lag: float  # the share of the last position that its filter keeps
    threshold: float  # the least move that it reports, in ink sizes; 0 reports a still pen too
    slop: float  # the least first move
    repeats_end: bool  # pen-up is a sample of its own


def usual_rate(rng: Rng, rates: list[int]) -> float:
    return float(rng.choice(rates)) if rng.random() < 0.8 else log_uniform(rng, 35, 280)


def sometimes(rng: Rng, chance: float, low: float, high: float) -> float:
    return log_uniform(rng, low, high) if rng.random() < chance else 0.0


def pen_tablet(rng: Rng) -> Device:
    pixel = sometimes(rng, 0.9, 1 / 8000, 1 / 120)
    return Device(
        rate_hz=usual_rate(rng, [75, 100, 100, 100, 120, 125, 133, 133, 150, 200, 240]),
        jitter=sometimes(rng, 0.3, 0.01, 0.2),
        dropped=sometimes(rng, 0.1, 0.003, 0.05),
        pixel=pixel,
        noise=sometimes(rng, 0.8, 1 / 10000, 1 / 400),
        lag=sometimes(rng, 0.4, 0.2, 0.7),
        threshold=0.9 * pixel * (rng.random() < 0.25),
        slop=0.0,
        repeats_end=rng.random() < 0.15,
    )


def touch_screen(rng: Rng) -> Device:
    pixel = log_uniform(rng, 1 / 2500, 1 / 120)
    return Device(
        rate_hz=usual_rate(rng, [60, 60, 60, 60, 60, 80, 90, 100, 120, 120, 120, 240]),
        jitter=sometimes(rng, 0.7, 0.01, 0.35),
        dropped=sometimes(rng, 0.35, 0.003, 0.15),
        pixel=pixel * (rng.random() < 0.7),
        noise=sometimes(rng, 0.85, 1 / 5000, 1 / 300),
        lag=sometimes(rng, 0.4, 0.2, 0.7),
        threshold=pixel * rng.choice([0, 0, 0.9, 0.9, 0.9, 0.9, 1.9, 4.9]),
        slop=sometimes(rng, 0.35, 1 / 200, 1 / 15),
        repeats_end=rng.random() < 0.35,
    )


def mouse(rng: Rng) -> Device:
    pixel = log_uniform(rng, 1 / 900, 1 / 60)
    return Device(
        rate_hz=usual_rate(rng, [60, 60, 60, 100, 125, 125, 125, 144, 250]),
        jitter=sometimes(rng, 0.7, 0.03, 0.35),
        dropped=sometimes(rng, 0.3, 0.003, 0.15),
        pixel=pixel,
        noise=0.0,
        lag=0.0,
        threshold=pixel * rng.choice([0, 0.9, 0.9, 0.9, 0.9, 0.9, 1.9, 4.9]),
        slop=0.0,
        repeats_end=rng.random() < 0.3,
    )


@njit(cache=True)
def reported(z: Array, lag: float, pixel: float, threshold: float, slop: float) -> Array:
    """Filters and rounds `z` in place, and says which samples become events."""
    keep = np.zeros(len(z), np.bool_)
    smooth, last, least = z[0], z[0], 0.0
    for i in range(len(z)):
        smooth = z[i] = lag * smooth + (1 - lag) * z[i]
        if pixel:
            z[i] = pixel * complex(round(smooth.real / pixel), round(smooth.imag / pixel))
        if abs(z[i] - last) >= least:
            keep[i], last, least = True, z[i], threshold if i else max(slop, threshold)
    return keep


def record(motions: list[Motion], device: Device, rng: Rng) -> list[Stroke]:
    """`motions` are in units of the ink's size."""
    strokes, now, period = [], 0.0, 1000 / device.rate_hz
    for motion in motions:
        count = 1 + int(motion.ms / period + rng.random())
        t = period * np.arange(count)
        t[1:] += period * (device.jitter * rng.normal(size=count - 1)).clip(-0.49, 0.49)
        z = position(motion, np.minimum(t / max(motion.ms, 1), 1))
        z += device.noise * rng.normal(size=2 * count).view(complex)
        keep = reported(z, device.lag, device.pixel, device.threshold, device.slop)
        if device.dropped:
            keep[1:] &= rng.random(count - 1) >= device.dropped
        start = now + motion.gap_ms
        now = start + t[-1]
        z, t = z[keep], start + t[keep]
        if device.repeats_end:
            now += period * rng.uniform(0.3, 1.5)
            z, t = np.append(z, z[-1]), np.append(t, now)
        strokes.append(Stroke(z, t))
    return strokes
