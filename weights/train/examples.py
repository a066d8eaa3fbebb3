"""Training examples for the default model: one recording, in each form that users bring."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import devices
import formulas
import vector_art
from corpus import PACE_TEMPO, Recording, RecordingSet
from features import aligned_features
from ink import PACES, Array, Rng, Stroke, diagonal, mapped, rate_hz, retimed
from motion import Motion, hurried
from shapes import as_geometry, log_uniform, rounded, subdivided

RATE_GIVEN, PACE_GIVEN = 0.25, 0.1  # how often a user passes each hint


class Example(NamedTuple):
    rows: Array
    dt: Array  # milliseconds
    unit_ms: Array
    is_geometry: float = -1  # what telling the points apart should say; -1 where it is not asked
    weight: float = 1  # of its times in the loss


Form = Callable[[Recording, RecordingSet, Rng], list[Example]]


def turned(strokes: list[Stroke], rng: Rng) -> list[Stroke]:
    """Often flipped or turned by right angles, which keeps a pixel grid as it is."""
    if rng.random() < 0.7:
        return strokes
    quarter = 1j ** int(rng.integers(4))
    return mapped(strokes, quarter) if rng.random() < 0.5 else mapped(strokes, 0, quarter)


def distortion(rng: Rng) -> tuple[complex, complex]:
    angle = rng.normal(0, 0.15) if rng.random() < 0.8 else rng.uniform(0, 2 * np.pi)
    plain, mirrored = np.exp(1j * angle), 0.07 * complex(*rng.normal(size=2))
    return (plain, mirrored) if rng.random() < 0.8 else (mirrored, plain)


def some_strokes(count: int, rng: Rng) -> slice:
    if count < 2 or rng.random() < 0.88:
        return slice(None)
    first = int(rng.integers(count))
    return slice(first, int(rng.integers(first, count)) + 1)


def sampled(strokes: list[Stroke], rate: float, pace: str, rng: Rng) -> Example:
    rated, paced = rng.random() < RATE_GIVEN, rng.random() < PACE_GIVEN
    features = aligned_features(strokes, False, rate if rated else 0, pace if paced else None)
    return Example(*features, is_geometry=-1 if rated else 0)


def as_recorded(r: Recording, source: RecordingSet, rng: Rng) -> list[Example]:
    strokes = turned(r.strokes[some_strokes(len(r.strokes), rng)], rng)
    rate = r.device_rate_hz * np.exp(rng.normal(0, 0.01 if r.ink.writer else 0.08))
    return [sampled(strokes, rate, r.ink.pace or source.pace_of(r.tempo), rng)]


def with_a_lift(motions: list[Motion], rng: Rng) -> list[Motion]:
    """The longest stroke with a part of it made in the air."""
    index = max(range(len(motions)), key=lambda i: motions[i].ms)
    z, ms, gap_ms = motions[index]
    if len(z) < 80:
        return motions
    a = int(len(z) * rng.uniform(0.2, 0.55))
    b = a + int(min(len(z) * rng.uniform(0.1, 0.3), 100))
    tick = ms / (len(z) - 1)
    before = Motion(z[: a + 1], a * tick, gap_ms)
    after = Motion(z[b:], ms - b * tick, (b - a) * tick)
    return [*motions[:index], before, after, *motions[index + 1 :]]


def in_flight(motion: Motion, rng: Rng) -> Motion:
    """A quick pen lands and lifts while it moves."""
    early, late = (int(min(len(motion.z) * 0.25, 25) * rng.random()) for _ in range(2))
    z = motion.z[early : len(motion.z) - late]
    return motion._replace(z=z, ms=motion.ms * (len(z) - 1) / (len(motion.z) - 1))


def fluent(motions: list[Motion], tempo: float, rng: Rng) -> list[Motion]:
    """As in handwriting, the pen crosses each gap as fast as it would draw across it."""
    tempo *= np.exp(rng.normal(0, 0.25))
    result = motions[:1]
    for motion in motions[1:]:
        reach = np.sqrt(abs(motion.z[0] - result[-1].z[-1]))
        result.append(motion._replace(gap_ms=(30 + tempo * reach) * np.exp(rng.normal(0, 0.3))))
    return result


def performed(r: Recording, source: RecordingSet, rng: Rng) -> tuple[list[Stroke], float, float]:
    """The movement made again on another device: the ink, its rate and the hand's tempo."""
    kind = rng.choice(3, p=[0.1, 0.15, 0.75] if r.ink.device == "mouse" else [0.45, 0.45, 0.1])
    device = (devices.pen_tablet, devices.touch_screen, devices.mouse)[kind](rng)
    motions = r.motions[some_strokes(len(r.motions), rng)]
    # A pen is quicker than a finger or a mouse, so slow populations speed up on one.
    haste = min(1, PACE_TEMPO["medium"] / source.tempo) ** rng.uniform(0, (1.6, 1, 0.3)[kind])
    variation = np.exp(rng.normal(-0.1 if kind == 0 else 0, 0.2))
    if rng.random() < (0.7, 0.15, 0)[kind]:
        motions = fluent(motions, r.tempo, rng)
        motions = [in_flight(m, rng) for m in motions] if rng.random() < 0.6 else motions
        motions = with_a_lift(motions, rng) if rng.random() < 0.3 else motions
    plain, mirrored = distortion(rng)
    stretch = haste * variation
    motions = [
        Motion(plain * m.z + mirrored * m.z.conj(), m.ms * stretch, m.gap_ms * stretch)
        for m in motions
    ]
    return devices.record(motions, device, rng), device.rate_hz, r.tempo * variation


def on_another_device(r: Recording, source: RecordingSet, rng: Rng) -> list[Example]:
    strokes, nominal, tempo = performed(r, source, rng)
    # Users give the rate from the data sheet, or one that they measured, lost events and all.
    measured = rate_hz(strokes) if sum(len(s.t) for s in strokes) > 20 else nominal
    rate = nominal * (measured / nominal) ** rng.uniform(0.2, 1.4) * np.exp(rng.normal(0, 0.005))
    return [sampled(strokes, rate, source.pace_of(tempo), rng)]


def on_a_quick_pen(r: Recording, source: RecordingSet, rng: Rng) -> list[Example]:
    """A hurried hand on a fine tablet is nearly as smooth as a formula, yet is none."""
    factor = max(1, r.tempo / log_uniform(rng, 70, 200))
    motions = [hurried(m, factor) for m in r.motions[some_strokes(len(r.motions), rng)]]
    motions = fluent([in_flight(m, rng) for m in motions], r.tempo / factor, rng)
    device = devices.pen_tablet(rng)
    strokes = mapped(devices.record(motions, device, rng), 1j ** int(rng.integers(4)))
    return [Example(*aligned_features(strokes, False, 0, None), is_geometry=0, weight=0.3)]


def hand_drawn_geometry(r: Recording, source: RecordingSet, rng: Rng) -> list[Stroke]:
    origin = rng.random()
    if origin < 0.07:
        strokes = performed(r, source, rng)[0]
    else:
        strokes = r.strokes[some_strokes(len(r.strokes), rng)]
        strokes = mapped(strokes, *distortion(rng)) if origin < 0.45 else turned(strokes, rng)
    return as_geometry(strokes, diagonal(strokes), rng)


def at_pace(strokes: list[Stroke], r: Recording, pace: str) -> list[Stroke]:
    """Moves the population to a pace, and leaves this person's place within it."""
    return retimed(strokes, PACE_TEMPO[pace] / r.usual_tempo)


def some_pace(rng: Rng) -> str | None:
    return PACES[rng.integers(3)] if rng.random() < PACE_GIVEN else None


def as_shape(r: Recording, source: RecordingSet, rng: Rng) -> list[Example]:
    if pace := some_pace(rng):
        strokes = at_pace(as_geometry(mapped(r.strokes, *distortion(rng)), 1, rng), r, pace)
    else:
        strokes = hand_drawn_geometry(r, source, rng)
    return [Example(*aligned_features(strokes, True, 0, pace))]


def perhaps_rounded(strokes: list[Stroke], rng: Rng) -> list[Stroke]:
    """As a file's decimals, or a script's whole pixels, would leave it."""
    unit = diagonal(strokes) / log_uniform(rng, 130, 2000)
    return rounded(strokes, unit) if rng.random() < 0.35 else strokes


def vector_exports(r: Recording, count: int, rng: Rng) -> list[list[Stroke]]:
    square = rng.random() < 0.6
    drawings = [vector_art.squared_up(d) if square else d for d in r.drawings]
    drawings = drawings[some_strokes(len(drawings), rng)]
    size = diagonal([vector_art.traced(d, 3, 1) for d in drawings])
    linear = distortion(rng) if rng.random() < 0.35 else (1, 0)
    exports = [mapped(vector_art.exported(drawings, size, rng), *linear) for _ in range(count)]
    return [*exports[:-1], perhaps_rounded(exports[-1], rng)]


def as_vector_art(r: Recording, source: RecordingSet, rng: Rng) -> list[Example]:
    """Two exports of one clean drawing, which must take the same time: that of a medium pace."""
    pace = some_pace(rng)
    return [
        Example(*aligned_features(at_pace(strokes, r, pace or "medium"), True, 0, pace))
        for strokes in vector_exports(r, 2, rng)
    ]


def as_formula(r: Recording, source: RecordingSet, rng: Rng) -> list[Example]:
    """One curve with few and with many points, which must take the same time, whatever that is."""
    curve, linear = formulas.formula(rng), distortion(rng)
    linear = linear if rng.random() < 0.5 else (1j ** int(rng.integers(4)), 0)
    coarse, fine = (formulas.plotted(curve, n) for n in (formulas.smooth_count(curve, rng), 600))
    plots = perhaps_rounded(coarse, rng), fine
    return [Example(*aligned_features(mapped(p, *linear), True, 0, None), weight=0) for p in plots]


def to_tell_apart(r: Recording, source: RecordingSet, rng: Rng) -> list[Example]:
    """Geometry read as if it were samples, which is how `auto` first meets it."""
    origin = rng.random()
    if origin < 0.4:
        strokes = hand_drawn_geometry(r, source, rng)
        if origin < 0.06:
            parts = int(rng.integers(2, 11))
            strokes = [subdivided(stroke, parts) for stroke in strokes]
    elif origin < 0.6:
        strokes = at_pace(vector_exports(r, 1, rng)[0], r, "medium")
    elif origin < 0.77:
        strokes = turned(formulas.ruled(rng), rng)
    else:
        strokes = formulas.plotted(formulas.formula(rng), int(log_uniform(rng, 8, 500)))
        step = np.mean(abs(np.diff(strokes[0].z)))
        if rng.random() < 0.25:  # as a file's decimals round it
            strokes = rounded(strokes, step / log_uniform(rng, 40, 1000))
        strokes = turned(strokes, rng)
    features = aligned_features(strokes, False, 0, some_pace(rng))
    return [Example(*features, is_geometry=1, weight=0.1 if origin < 0.6 else 0)]


SAMPLED_FORMS: dict[Form, float] = {
    as_recorded: 0.22,
    on_another_device: 0.22,
    on_a_quick_pen: 0.06,
}
SHAPE_FORMS: dict[Form, float] = {
    as_shape: 0.31,
    as_vector_art: 0.06,
    as_formula: 0.025,
    to_tell_apart: 0.105,
}
