"""How the paper's network learns: as the paper says, or with the changes in the model card."""

import numpy as np
import torch
from torch import Tensor

from examples import distortion, turned
from features import paper_features
from fit import Batch
from ink import Array, Ink, Rng, Stroke, backwards, mapped
from motion import blurred
from networks import Network, PaperNetwork, step_mask
from shapes import log_uniform
from timeline import crop, log_ratio, padded, profile_error

WINDOW = 100
COLLAGES = 0.45  # of the examples


def with_a_gap(stroke: Stroke, rng: Rng) -> list[Stroke]:
    """A part of the stroke made in the air, so that unistrokes can teach what a pen lift is."""
    a = int(len(stroke.t) * rng.uniform(0.2, 0.6)) + 1
    b = a + int(len(stroke.t) * rng.uniform(0.1, 0.3))
    return [Stroke(stroke.z[:a], stroke.t[:a]), Stroke(stroke.z[b:], stroke.t[b:])]


def augmented(strokes: list[Stroke], rng: Rng) -> list[Stroke]:
    strokes = backwards(strokes) if rng.random() < 0.35 else strokes
    if len(strokes) == 1 and len(strokes[0].t) > 20 and rng.random() < 0.1:
        strokes = with_a_gap(strokes[0], rng)
    return mapped(strokes, *distortion(rng)) if rng.random() < 0.15 else turned(strokes, rng)


def uneven(places: Array, last: int, rng: Rng) -> Array:
    """Places along a stroke, as a device that loses or repeats events would report them."""
    steps = np.diff(places, prepend=0)
    if len(steps) > 1 and rng.random() < 0.4:
        lost = 1 if rng.random() < 0.5 else rng.integers(1, len(steps))
        steps[lost] *= log_uniform(rng, 2, 20)
    if rng.random() < 0.25:
        steps[1:] *= rng.random(len(steps) - 1) > (0.15 if len(steps) > 4 else 1)
    overshoot = max(float(steps.sum()) - last, 0)
    return np.clip(steps.cumsum() - overshoot, 0, last)


def collage(inks: list[list[Stroke]], points: int, rng: Rng) -> list[Stroke]:
    """Pieces of strokes at another speed and grain, scattered as one ink. Without these, attention
    loses its place in any ink that is quicker, smoother or more broken than the training set's."""
    pixel, blur = rng.choice([0.01, 1, log_uniform(rng, 0.2, 3)]), rng.uniform(0.1, 3)
    speed, pieces = log_uniform(rng, 0.3, 3), log_uniform(rng, 1, 8)
    strokes: list[Stroke] = []
    end, now = 0j, 0.0
    while (room := points - point_count(strokes)) > 0:
        source = max(inks[rng.integers(len(inks))], key=lambda stroke: len(stroke.t))
        last, stride = len(source.t) - 1, speed * log_uniform(rng, 0.7, 1.4)
        count = int(min(room, 1 + rng.exponential(points / pieces), 1 + last / stride))
        at = rng.random() * (last - stride * (count - 1)) + stride * np.arange(count)
        if strokes and rng.random() < 0.15:  # a dot or a tick
            at = at[: rng.integers(1, 5)]
        at = uneven(at, last, rng)
        z = np.interp(at, np.arange(last + 1), blurred(source.z, blur))
        jump = log_uniform(rng, 5, 300) * np.exp(2j * np.pi * rng.random())
        z = end + jump + (z - z[0]) * np.exp(2j * np.pi * rng.random())
        dt = np.diff(source.t, prepend=source.t[0])[at.astype(int)]
        t = now + 100 + abs(jump) + dt.cumsum()
        strokes.append(Stroke(np.round(z / pixel) * pixel, t))
        end, now = z[-1], t[-1]
    return strokes


def point_count(strokes: list[Stroke]) -> int:
    return sum(len(stroke.t) for stroke in strokes)


def collated(inks: list[list[Stroke]], same_shapes: bool, rng: Rng) -> Batch:
    rows, times = [], []
    for strokes in inks:
        features, dt, _ = paper_features(strokes)
        part = crop(len(dt), WINDOW, rng)
        rows.append(features[part])
        times.append(dt[part])
    lengths = [len(dt) for dt in times]
    steps = WINDOW if same_shapes else max(lengths)
    return [padded(rows, steps), padded(times, steps), torch.tensor(lengths)]


class PaperRecipe:
    def __init__(self, inks: list[Ink], size: int, as_written: bool, same_shapes: bool) -> None:
        self.size, self.as_written, self.same_shapes = size, as_written, same_shapes
        inks = [ink for ink in inks if not as_written or point_count(ink.strokes) <= WINDOW]
        self.train = sorted((i.strokes for i in inks if i.split == "train"), key=point_count)
        held_out = [i.strokes for i in inks if i.split == "val"]
        rng, chosen = np.random.default_rng(0), held_out[:: 1 + len(held_out) // 600]
        self.held_out = collated(chosen, True, rng)
        self.collages = collated([collage(held_out, WINDOW, rng) for _ in range(200)], True, rng)
        self.unit_ms = paper_features(held_out[0])[2]

    def batch(self, rng: Rng) -> Batch:
        # Inks of like length waste fewer steps on padding.
        share = (rng.integers(3) + rng.random(self.size)) / 3
        share = rng.random(self.size) if self.same_shapes else share
        inks = [self.train[int(at * len(self.train))] for at in share]
        inks = inks if self.as_written else [self.varied(ink, rng) for ink in inks]
        return collated(inks, self.same_shapes, rng)

    def varied(self, ink: list[Stroke], rng: Rng) -> list[Stroke]:
        if rng.random() < COLLAGES:
            return collage(self.train, min(point_count(ink), WINDOW), rng)
        return augmented(ink, rng)

    def loss(self, network: Network, batch: Batch) -> Tensor:
        assert isinstance(network, PaperNetwork)
        rows, truth, lengths = batch
        y, alignments = network.decode(rows, lengths)
        live = step_mask(len(rows), lengths)
        state = -(rows[..., 2:] * y[..., 1:].log_softmax(-1)).sum(-1)
        if self.as_written:
            return ((((y[..., 0] - truth) ** 2 + state) * live).sum(0) / lengths).mean()

        per_step = torch.nn.functional.huber_loss(y[..., 0], truth, reduction="none") + 0.3 * state
        if alignments:  # each output belongs to one input, so show attention where to look
            step = torch.arange(len(rows), device=rows.device)
            near = (-0.5 * (step[:, None] - step).abs()).exp()[..., None]
            per_step = per_step - 0.3 * ((torch.stack(alignments) * near).sum(1) + 1e-4).log()
        counted = live & (torch.arange(len(rows), device=rows.device) > 0)[:, None]
        guess, truth = y[..., 0].clamp(min=0) * counted, truth * counted
        down = 1 - rows[..., 3].roll(1, 0)
        whole = 2 * log_ratio(guess * down, truth * down, 2).abs() + 8 * profile_error(
            guess, truth, lengths
        )
        return ((per_step * live).sum(0) / lengths + whole).mean()

    def validate(self, network: Network) -> tuple[float, str]:
        device = next(network.parameters()).device
        rows, truth, lengths = batch = [tensor.to(device) for tensor in self.held_out]
        guess = network(rows, lengths)[..., 0].clamp(min=0) * step_mask(len(rows), lengths)
        error_ms = self.unit_ms * (guess[1:] - truth[1:]).sum(0).abs().mean()
        profile = profile_error(guess[1:], truth[1:], lengths).mean()
        report = f"(duration MAE {error_ms:.0f} ms an ink, profile {profile:.2%})"
        score = float(self.loss(network, batch))
        if not self.as_written:
            score += COLLAGES * float(self.loss(network, [t.to(device) for t in self.collages]))
        return score, report
