"""Checks the times of clean drawings of the GDS and MMG gesture types against real people's."""

import argparse
import collections
import itertools
import json
import math
import subprocess
from pathlib import Path

import numpy as np

import ink

STAR = "M20 95L50 0L80 95L0 36H100L20 95"
CIRCLE = "M50 0A50 50 0 0 0 50 100A50 50 0 0 0 50 0"
GDS = {
    "arrow": "M0 70L100 15L68 8L100 15L84 45",
    "caret": "M0 100L40 0L80 100",
    "check": "M0 60L28 100L90 0",
    "circle": CIRCLE,
    "delete_mark": "M0 0L80 100H0L80 0",
    "left_curly_brace": "M35 0C-5 0 40 50 0 50C40 50 -5 100 35 100",
    "left_sq_bracket": "M45 0H0V100H45",
    "pigtail": "M0 90C40 90 75 45 68 15C63 -5 37 -5 36 25C35 60 65 90 100 88",
    "question_mark": "M0 28C0 -10 55 -8 55 25C55 50 27 50 27 72V100",
    "rectangle": "M0 0V70H100V0H0",
    "right_curly_brace": "M0 0C40 0 -5 50 35 50C-5 50 40 100 0 100",
    "right_sq_bracket": "M0 0H45V100H0",
    "star": STAR,
    "triangle": "M50 0L0 87H100L50 0",
    "v": "M0 0L40 100L80 0",
    "x": "M0 0L80 100V0L0 100",
}
MMG = {
    "D": "M0 0V100M0 0C85 0 85 100 0 100",
    "H": "M0 0V100M0 50H65M65 0V100",
    "I": "M0 0H65M32 0V100M0 100H65",
    "N": "M0 0V100M0 0L70 100M70 100V0",
    "P": "M0 0V100M0 0C65 0 65 52 0 52",
    "T": "M0 0H80M40 0V100",
    "X": "M0 0L80 100M80 0L0 100",
    "arrowhead": "M0 25H100M72 0L100 25L72 50",
    "asterisk": "M15 5L85 95M85 5L15 95M0 50H100",
    "exclamation_point": "M0 0V75M0 98V100",
    "five_point_star": STAR,
    "half_note": "M45 0V84M45 84A22 16 0 0 0 1 84A22 16 0 0 0 45 84",
    "line": "M0 0H100",
    "null": CIRCLE + "M105 -5L-5 105",
    "pitchfork": "M0 0C0 70 70 70 70 0M35 0V100",
    "six_point_star": "M50 0L100 80H0L50 0M0 28H100L50 108L0 28",
}


def predicted_ms(program: Path, path: str) -> float:
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg"><path fill="none" stroke="red" d="{path}"/></svg>'
    )
    timed = subprocess.check_output([program, "time", "-"], input=svg, text=True)
    return float(json.loads(timed)["duration_ms"])


def order_deviation(usual: ink.Array, ours: ink.Array) -> float:
    """The noise in log time that best explains which of two designs each person draws faster."""
    pairs = itertools.combinations(range(len(ours)), 2)
    leads = [
        np.log(ours[a] / ours[b]) * np.where(usual[:, a] > usual[:, b], 1, -1) for a, b in pairs
    ]

    def likelihood(deviation: float) -> float:
        z = np.concatenate(leads) / (deviation * math.sqrt(2))
        return sum(math.log(math.erfc(-value) + 1e-12) for value in z)

    return max((step / 100 for step in range(5, 60)), key=likelihood)


def report(data: Path, designs: dict[str, str], program: Path) -> None:
    taken = collections.defaultdict(list)
    for one in ink.objects(data):
        if one["pace"] == "medium":
            ms = one["strokes"][-1]["t"][-1] - one["strokes"][0]["t"][0]
            taken[one["writer"], one["label"]].append(ms)
    writers = sorted({writer for writer, _ in taken})
    usual = np.array([[np.median(taken[w, label]) for label in designs] for w in writers])
    people = np.median(usual, axis=0)
    ours = np.array([predicted_ms(program, path) for path in designs.values()])
    for label, a, b in zip(designs, ours, people, strict=True):
        print(f"  {label:20}{a:6.0f} ms; people {b:6.0f} ms")
    tempos = np.log(usual / ours).mean(axis=1).std()
    deviation = order_deviation(usual, ours)
    print(
        f"{data.name}: median error {np.median(abs(ours / people - 1)):.0%}, "
        f"bias {np.median(ours / people) - 1:+.0%}, r {np.corrcoef(ours, people)[0, 1]:.3f}; "
        f"in log time, one person's ratios stray by {deviation:.2f} "
        f"and people's tempos by {tempos:.2f}"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gds", type=Path)
    parser.add_argument("mmg", type=Path)
    parser.add_argument("--program", type=Path, default=Path("build/ductus"))
    args = parser.parse_args()
    report(args.gds, GDS, args.program)
    report(args.mmg, MMG, args.program)
