"""Times contestants in turns, checks their answers, and prints the table."""

from collections.abc import Iterable, Sequence
from statistics import median

import numpy as np

from contestants import Contestant
from onnx_layers import Floats

ROUNDS = 7
ROUND_SECONDS = 0.04
FINALISTS = 3


def sample(contestant: Contestant) -> float:
    """The median time of one short, warm round."""
    times = [contestant.seconds()]
    while sum(times) < ROUND_SECONDS or len(times) < 2:
        times.append(contestant.seconds())
    return median(times[1:])


def check(contestant: Contestant, expected: Floats) -> None:
    """Floats must agree within 1e-4 of the largest output. Our integers must agree within 10% RMS;
    a peer's get 30%, so that coarse rounding does not keep its fastest set-up out."""
    error = contestant.answer() - expected
    if contestant.exact:
        share, limit = np.abs(error).max() / np.abs(expected).max(), 1e-4
    else:
        share = np.linalg.norm(error) / np.linalg.norm(expected)
        limit = 0.1 if contestant.name == "Ductus" else 0.3
    if not share <= limit:
        raise SystemExit(f"{contestant.name} differs from PyTorch by {share:.2g}")


def shortlist(peers: Iterable[Contestant], expected: Floats) -> list[Contestant]:
    """The fastest few float set-ups and the fastest few integer ones."""
    timed: dict[bool, list[tuple[float, Contestant]]] = {True: [], False: []}
    for peer in peers:
        entry = (sample(peer), peer)
        check(peer, expected)
        timed[peer.exact] = sorted([*timed[peer.exact], entry], key=lambda e: e[0])[:FINALISTS]
    return [peer for entries in timed.values() for _, peer in entries]


def race(contestants: Sequence[Contestant], expected: Floats) -> dict[Contestant, float]:
    """Each one's median seconds. They take turns, so that a slow spell falls on all alike."""
    rounds = [[sample(contestant) for contestant in contestants] for _ in range(ROUNDS)]
    for contestant in contestants:
        check(contestant, expected)
    return dict(zip(contestants, map(median, zip(*rounds, strict=True)), strict=True))


def print_header() -> None:
    print("| work | Ductus, µs | against | its µs | ratio |\n| --- | --: | --- | --: | --: |")


def print_row(work: str, ours: float, against: str, theirs: float) -> None:
    times = f"{ours * 1e6:,.1f} | {against} | {theirs * 1e6:,.1f}"
    print(f"| {work} | {times} | {theirs / ours:.2f}x |", flush=True)
