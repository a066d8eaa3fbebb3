#!/usr/bin/env python3
"""Measures what `ductus evaluate writers` does not: the figures of docs/writers.md.

Usage: bench/writers_study.py DUCTUS INK_FILE
Each ink has a `writer` and a `fold` (its sitting), or `imitates` if it is a forgery.
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

Stroke = dict[str, Any]
Sitting = dict[str, list[Stroke]]  # by writer, in the order of drawing
CHANNELS = ("x", "y", "t", "pressure", "tilt_x", "tilt_y")
RANDOM = random.Random(1)


def ductus(command: str, pages: Iterable[Sequence[Stroke]], *flags: str) -> list[list[Stroke]]:
    text = "".join(json.dumps({"strokes": page}) + "\n" for page in pages)
    arguments = [sys.argv[1], command, *flags, "-"]
    done = subprocess.run(arguments, input=text, text=True, capture_output=True, check=True)
    return [json.loads(line)["strokes"] for line in done.stdout.splitlines()]


def identify(known: Sitting, page: Sequence[Stroke], *flags: str, method: str) -> list[Stroke]:
    with tempfile.NamedTemporaryFile() as profile:
        ductus("enroll", known.values(), "--force", "--method", method, "-o", profile.name)
        return ductus("identify", [page], "--profile", profile.name, *flags)[0]


def named_right(strokes: Sequence[Stroke]) -> float:
    """Each writer counts alike."""
    marks = defaultdict(list)
    for stroke in strokes:
        marks[stroke["writer"]].append(stroke["predicted_writer"] == stroke["writer"])
    return fmean(map(fmean, marks.values()))


def taking_turns(sitting: Sitting, writers: Iterable[str], each: int) -> list[Stroke]:
    left = [sitting[writer][:each] for writer in writers]
    page: list[Stroke] = []
    while left := [strokes for strokes in left if strokes]:
        strokes, turn = RANDOM.choice(left), RANDOM.randint(1, 15)
        page += strokes[:turn]
        del strokes[:turn]
    return page


def robustness(known: Sitting, later: Sitting) -> None:
    page = [stroke for strokes in later.values() for stroke in strokes]
    few = {writer: RANDOM.sample(strokes, 20) for writer, strokes in known.items()}
    unequal = known | {writer: few[writer] for writer in sorted(known)[::2]}
    for name, enrolled, tested in (
        ("all strokes enrolled", known, page),
        ("20 strokes a writer", few, page),
        ("every second writer has 20", unequal, page),
        ("half the rate", known, [s | {c: s[c][::2] for c in CHANNELS} for s in page]),
        ("no tilt", known, [{k: v for k, v in s.items() if "tilt" not in k} for s in page]),
    ):
        for method in ("learned", "paper"):
            share = named_right(identify(enrolled, tested, "--closed-set", method=method))
            print(f"{name}, {method}: {share:.1%}")


def teams_of_five(known: Sitting, later: Sitting) -> None:
    figures = defaultdict(list)
    for _ in range(8):
        people = RANDOM.sample(sorted(known), 7)
        team = {writer: known[writer] for writer in people[:5]}
        page = taking_turns(later, team, 150)
        for flags in (["--closed-set"], ["--closed-set", "--context"]):
            answers = identify(team, page, *flags, method="learned")
            figures[f"right with {flags[-1]}"].append(named_right(answers))
        answers = identify(team, taking_turns(later, people, 150), method="learned")
        members = [s["novelty"] for s in answers if s["writer"] in team]
        strangers = [s["novelty"] for s in answers if s["writer"] not in team]
        figures["stranger AUC"].append(fmean(s > m for s in strangers for m in members))
        figures["members called unknown"].append(fmean(novelty > 1 for novelty in members))
        figures["strangers called unknown"].append(fmean(novelty > 1 for novelty in strangers))
    for name, values in figures.items():
        print(f"teams of five, {name}: {fmean(values):.1%}")


def rand_index(page: Sequence[Stroke]) -> float:
    """Adjusted for chance."""

    def agreeing(*keys: str) -> float:
        sizes = Counter(tuple(stroke[key] for key in keys) for stroke in page).values()
        return sum(size * (size - 1) for size in sizes) / (len(page) * (len(page) - 1))

    truth, found = agreeing("writer"), agreeing("cluster")
    return 2 * (agreeing("writer", "cluster") - truth * found) / (truth + found - 2 * truth * found)


def clustering(sittings: Sequence[Sitting]) -> None:
    sizes = [size for size in range(1, 7) for _ in range(12)]
    pages = [
        taking_turns(s := RANDOM.choice(sittings), RANDOM.sample(sorted(s), size), 150 // size)
        for size in sizes
    ]
    for order, given in (("turns", pages), ("no order", [RANDOM.sample(p, len(p)) for p in pages])):
        found = list(zip(sizes, ductus("cluster", given), strict=True))
        excess = [(size, len({s["cluster"] for s in page} - {None}) - size) for size, page in found]
        print(
            f"clustering, {order}: one writer counted as one",
            f"{fmean(extra == 0 for size, extra in excess if size == 1):.0%},",
            f"more within one {fmean(abs(extra) <= 1 for size, extra in excess if size > 1):.0%},",
            f"adjusted Rand {fmean(rand_index(page) for size, page in found if size > 1):.2f}",
        )


def outliers(sittings: Sequence[Sitting], forgeries: Sitting) -> None:
    runs = [
        strokes[first : first + 100]
        for sitting in sittings
        for strokes in sitting.values()
        for first in range(0, len(strokes) - 39, 100)
    ]
    alarms = sum(any(s["verdict"] == "unusual" for s in page) for page in ductus("outliers", runs))
    print(f"outliers: false alarms on {alarms} of {len(runs)} pages")
    others = {w: [s for v in sittings[0] if v != w for s in sittings[0][v]] for w in sittings[0]}
    for name, source in (("another writer's", others), ("a forger's", forgeries)):
        pages = [
            [*run, stroke]
            for run in runs
            if (pool := source.get(run[0]["writer"]))
            for stroke in RANDOM.sample(pool, 5)
        ]
        if planted := [page[-1] for page in ductus("outliers", pages)] if pages else []:
            ranks = [stroke["outlier_rank"] or 999 for stroke in planted]
            print(
                f"outliers, {name} stroke: first {fmean(rank == 1 for rank in ranks):.0%},",
                f"in the first five {fmean(rank <= 5 for rank in ranks):.0%},",
                f"unusual {fmean(stroke['verdict'] == 'unusual' for stroke in planted):.0%}",
            )


def main() -> None:
    folds: dict[int, Sitting] = defaultdict(lambda: defaultdict(list))
    forgeries: Sitting = defaultdict(list)
    with open(sys.argv[2]) as lines:
        for ink in map(json.loads, lines):
            for stroke in ink["strokes"]:
                # Place and clock would give away the recording that a stroke came from.
                stroke |= {c: [round(v - stroke[c][0], 3) for v in stroke[c]] for c in "xyt"}
                if "imitates" in ink:
                    forgeries[ink["imitates"]].append(stroke)
                else:
                    folds[ink["fold"]][ink["writer"]].append(stroke | {"writer": ink["writer"]})
    sittings = [folds[fold] for fold in sorted(folds)]
    *earlier, later = sittings
    known = {writer: [s for sitting in earlier for s in sitting[writer]] for writer in later}
    robustness(known, later)
    teams_of_five(known, later)
    clustering(sittings)
    outliers(sittings, forgeries)


if __name__ == "__main__":
    main()
