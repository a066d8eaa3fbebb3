"""Sets of recordings, with what augmentation needs to know of each ink and of each population."""

import collections
import multiprocessing
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import ink as ink_json
from ink import PACES, Ink, Stroke, diagonal, mapped, pen_down_ms, rate_hz
from motion import Motion, effort, motion_of
from vector_art import Drawing, redrawn

# Pen-down milliseconds for a unit of effort, at each pace: the medians of GDS.
PACE_TEMPO = {"slow": 430.0, "medium": 280.0, "fast": 180.0}


@dataclass
class Recording:
    ink: Ink
    strokes: list[Stroke]  # with a diagonal of 1
    motions: list[Motion]
    drawings: list[Drawing]
    tempo: float  # pen-down milliseconds for a unit of effort
    usual_tempo: float = 0  # the median of its set at its pace
    device_rate_hz: float = 0  # the median of its writer, or its own if it has none


@dataclass
class RecordingSet:
    name: str
    splits: dict[str, list[Recording]]
    has_shape: bool  # whether its times can be trusted along the line, not only point by point
    tempo: float  # the median

    def pace_of(self, tempo: float) -> str:
        """The pace that a tempo is among these people."""
        return PACES[1 + (tempo < 0.8 * self.tempo) - (tempo > 1.25 * self.tempo)]


def prepared(ink: Ink) -> Recording:
    strokes = mapped(ink.strokes, 1 / diagonal(ink.strokes))
    drawings = [redrawn(stroke, 1) for stroke in strokes]
    tempo = max(pen_down_ms(strokes), 20) / effort(strokes, 1)
    return Recording(ink, strokes, motion_of(strokes), drawings, tempo)


def load(path: Path, has_shape: bool, workers: int) -> RecordingSet:
    with multiprocessing.get_context("fork").Pool(workers) as pool:
        recordings = pool.map(prepared, ink_json.read(path))
    tempos, rates = collections.defaultdict(list), collections.defaultdict(list)
    for r in recordings:
        tempos[r.ink.pace].append(r.tempo)
        rates[r.ink.writer, r.ink.device].append(rate_hz(r.strokes))
    usual_tempo = {pace: float(np.median(values)) for pace, values in tempos.items()}
    usual_rate = {person: float(np.median(values)) for person, values in rates.items()}
    for r in recordings:
        r.usual_tempo = usual_tempo[r.ink.pace]
        r.device_rate_hz = (
            usual_rate[r.ink.writer, r.ink.device] if r.ink.writer else rate_hz(r.strokes)
        )
    splits = {s: [r for r in recordings if r.ink.split == s] for s in ("train", "val")}
    tempo = float(np.median([r.tempo for r in recordings]))
    return RecordingSet(path.name.split(".")[0], splits, has_shape, tempo)
