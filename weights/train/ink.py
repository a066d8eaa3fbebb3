"""Timed ink for training, read from ink JSON."""

import json
import lzma
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Rng = np.random.Generator
PACES = ("slow", "medium", "fast")
LONGEST_PAUSE_MS = 4000  # beyond this the person was doing something else


class Stroke(NamedTuple):
    z: Array  # x + iy
    t: Array  # milliseconds


@dataclass
class Ink:
    strokes: list[Stroke]
    split: str
    writer: str | None
    pace: str | None
    device: str | None


def diagonal(strokes: list[Stroke]) -> float:
    z = np.concatenate([stroke.z for stroke in strokes])
    return float(np.hypot(np.ptp(z.real), np.ptp(z.imag))) or 1.0


def arc_lengths(z: Array) -> Array:
    """The distance along a line to each of its points."""
    return np.concatenate([[0], np.cumsum(np.abs(np.diff(z)))])


def pen_down_ms(strokes: list[Stroke]) -> float:
    return float(sum(stroke.t[-1] - stroke.t[0] for stroke in strokes))


def rate_hz(strokes: list[Stroke]) -> float:
    """Points a second while the pen is down."""
    return 1000 * max(sum(len(s.t) - 1 for s in strokes), 1) / max(pen_down_ms(strokes), 1)


def backwards(strokes: list[Stroke]) -> list[Stroke]:
    end = strokes[-1].t[-1]
    return [Stroke(stroke.z[::-1], end - stroke.t[::-1]) for stroke in strokes[::-1]]


def retimed(strokes: list[Stroke], factor: float) -> list[Stroke]:
    return [Stroke(stroke.z, stroke.t * factor) for stroke in strokes]


def mapped(strokes: list[Stroke], plain: complex, mirrored: complex = 0) -> list[Stroke]:
    """Any linear map of the plane: z becomes plain * z + mirrored * conj(z)."""
    return [Stroke(plain * s.z + mirrored * s.z.conj(), s.t) for s in strokes]


def objects(path: Path) -> Iterator[dict[str, Any]]:
    """The inks of a file that holds one, an array of them, or one a line, perhaps as .xz."""
    data = path.read_bytes()
    text = (lzma.decompress(data) if path.suffix == ".xz" else data).decode("utf-8-sig")
    decoder, at = json.JSONDecoder(), 0
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        value, at = decoder.raw_decode(text, at)
        yield from value if isinstance(value, list) else [value]


def recorded_strokes(ink: dict[str, Any]) -> list[Stroke]:
    """Empty unless one pen drew the ink and every time was recorded, in order."""
    strokes = [stroke for stroke in ink["strokes"] if stroke["x"]]
    if not strokes or any(
        "t" not in s or s.get("simultaneous") or np.any(s.get("estimated")) for s in strokes
    ):
        return []
    t = np.array([t for stroke in strokes for t in stroke["t"]], float)
    dt = np.diff(t, prepend=t[0])
    if not np.all(dt >= -2):  # a coarse clock may step back by a tick; null fails too
        return []
    t = np.cumsum(dt.clip(0, LONGEST_PAUSE_MS))
    if len(t) < 3 or t[-1] < 50:
        return []
    times = np.split(t, np.cumsum([len(stroke["x"]) for stroke in strokes])[:-1])
    return [
        Stroke(np.array(s["x"], float) + 1j * np.array(s["y"], float), own)
        for s, own in zip(strokes, times, strict=True)
    ]


def read(path: Path) -> list[Ink]:
    """The usable inks of a file. One in ten of those without a `split` goes to validation."""
    inks, skipped, other_split = [], 0, 0
    for ink in objects(path):
        if ink.get("split", "train") not in ("train", "val"):
            other_split += 1
            continue
        if not (strokes := recorded_strokes(ink)):
            skipped += 1
            continue
        held_out = zlib.crc32(strokes[0].z.tobytes()) % 10 == 0
        split = ink.get("split", "val" if held_out else "train")
        pace = ink.get("pace") if ink.get("pace") in PACES else None
        inks.append(Ink(strokes, split, ink.get("writer"), pace, ink.get("device")))
    print(
        f"{path.name}: {len(inks)} inks; left out {skipped} untimed, multitouch or disordered, "
        f"and {other_split} whose split is neither train nor val"
    )
    if {ink.split for ink in inks} != {"train", "val"}:
        raise SystemExit(f"{path} has too few timed inks to both train and validate on")
    return inks
