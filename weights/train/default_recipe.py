"""How the default model learns: its batches, its loss, and the calibration of its interval."""

import numpy as np
import torch
from torch import Tensor

from corpus import RecordingSet
from examples import (
    SHAPE_FORMS,
    Example,
    Form,
    as_formula,
    as_recorded,
    on_a_quick_pen,
    on_another_device,
    to_tell_apart,
)
from fit import Batch
from ink import Rng
from networks import Network, step_mask
from timeline import crop, log_ratio, padded, profile_error

BUCKETS = (64, 96, 168, 256)  # a batch is sorted by length, and each quarter cropped to one
IN_AIR, RATE_KNOWN = 0, 16  # feature columns
FLOOR_MS = 30.0


def pinball(error: Tensor, quantile: float) -> Tensor:
    return torch.maximum(-quantile * error, (1 - quantile) * error)


def step_ms(y: Tensor, unit_ms: Tensor) -> Tensor:
    return unit_ms * y[..., 0].clamp(-8, 6).exp()


def interval_errors(guess: Tensor, spreads: Tensor, truth: Tensor) -> tuple[Tensor, Tensor]:
    below, above = spreads.clamp(max=1).exp().unbind(-1)
    low, high = guess.detach() * (-below).exp(), guess.detach() * above.exp()
    return log_ratio(low, truth, FLOOR_MS), log_ratio(high, truth, FLOOR_MS)


def measure(network: Network, bucket: Batch) -> dict[str, Tensor]:
    """One value for each example of a bucket."""
    rows, truth, unit_ms, lengths = bucket
    y, live = network(rows, lengths), step_mask(len(rows), lengths)
    guess, air = step_ms(y, unit_ms), rows[..., IN_AIR]
    down, gaps, spreads = 1 - air, air * (unit_ms > 0), y[..., 1:3]
    shares = [(dt * down + 0.01) / (dt * down + 0.01).sum(0) for dt in (guess, truth)]
    gap_errors = ((guess + FLOOR_MS) / (truth + FLOOR_MS)).log().abs() * gaps
    low, high = interval_errors(guess, spreads, truth)
    # With a known rate the gaps need their own interval: in clocked ink only they are guessed.
    gap_low, gap_high = interval_errors(guess * air, spreads, truth * air)
    gap_interval = (pinball(gap_low, 0.1) + pinball(gap_high, 0.9)) * rows[0, :, RATE_KNOWN]
    return {
        "duration_ms": truth.sum(0),
        "error": log_ratio(guess, truth, FLOOR_MS),
        "profile": profile_error(guess, truth, lengths),
        "pen_down": log_ratio(guess * down, truth * down, FLOOR_MS).abs(),
        "pen_down_profile": profile_error(guess * down, truth * down, lengths),
        "steps": (shares[1] * (shares[1] / shares[0]).log()).sum(0),
        "gaps": gap_errors.sum(0) / gaps.sum(0).clamp(min=1),
        "interval": pinball(low, 0.1) + pinball(high, 0.9) + 0.3 * gap_interval,
        "covered": ((low <= 0) & (high >= 0)).float(),
        "shape_logit": (y[..., 3] * live).sum(0) / lengths,
    }


def buckets_of(batch: Batch) -> list[Batch]:
    return [batch[4 * i : 4 * i + 4] for i in range(len(BUCKETS))]


def measure_all(network: Network, batch: Batch) -> dict[str, Tensor]:
    parts = [measure(network, bucket) for bucket in buckets_of(batch)]
    return {name: torch.cat([part[name] for part in parts]) for name in parts[0]}


def calibrate(network: Network, batches: list[Batch]) -> None:
    """The interval learns from errors on inks that the network half remembers, so it is too narrow
    for new people. This refits its width, in the last layer, to ink that training never saw."""
    hidden: list[Tensor] = []
    cases = []
    with network.output.register_forward_pre_hook(lambda _, inputs: hidden.append(inputs[0])):
        for batch in batches:
            timed = (batch[-1][0] == 1).chunk(len(BUCKETS))
            for (rows, truth, unit_ms, lengths), kept in zip(buckets_of(batch), timed, strict=True):
                y = network(rows, lengths)
                parts = hidden.pop(), step_ms(y, unit_ms), y[..., 1:3], truth
                cases.append([part[:, kept] for part in parts])

    weight = torch.zeros_like(network.output.weight[1], requires_grad=True)
    bias = torch.zeros_like(network.output.bias[1:3], requires_grad=True)
    optimiser, steps = torch.optim.Adam([weight, bias]), 1500
    with torch.enable_grad():
        for step, index in enumerate(np.random.default_rng(0).integers(len(cases), size=steps)):
            h, guess, spreads, truth = cases[index]
            low, high = interval_errors(guess, spreads + (h @ weight)[..., None] + bias, truth)
            width = (high - low).detach() + 0.02  # so that narrow intervals count as much
            loss = ((pinball(low, 0.1) + pinball(high, 0.9)) / width).sum() / max(len(low), 1)
            optimiser.zero_grad()
            torch.autograd.backward(loss + 0.03 * weight.square().sum())
            optimiser.param_groups[0]["lr"] = 0.004 * (1 - step / steps)
            optimiser.step()
    network.output.weight[1:3] += weight
    network.output.bias[1:3] += bias


class DefaultRecipe:
    def __init__(
        self, sets: list[RecordingSet], forms: dict[Form, float], size: int, same_shapes: bool
    ) -> None:
        self.size, self.same_shapes = size, same_shapes
        shares: dict[tuple[Form, int], float] = {}
        for form, share in forms.items():
            fitting = [i for i, s in enumerate(sets) if s.has_shape or form not in SHAPE_FORMS]
            shares |= {(form, i): share / len(fitting) for i in fitting}
        self.groups = [(form, sets[i]) for form, i in shares]
        self.shares = np.array(list(shares.values())) / sum(shares.values())
        count = min(9000, 3 * sum(len(s.splits["val"]) for s in sets)) // size + 1
        self.held_out = [self.batch(np.random.default_rng(i), "val") for i in range(count)]

    def draw(self, rng: Rng, split: str) -> list[tuple[Example, int, int]]:
        """Examples with their group and their origin, which twins share, shortest first."""
        drawn: list[tuple[Example, int, int]] = []
        for origin, group in enumerate(rng.choice(len(self.groups), self.size, p=self.shares)):
            if len(drawn) < self.size:
                form, source = self.groups[group]
                recording = source.splits[split][rng.integers(len(source.splits[split]))]
                drawn += [(example, group, origin) for example in form(recording, source, rng)]
        return sorted(drawn[: self.size], key=lambda row: len(row[0].dt))

    def batch(self, rng: Rng, split: str = "train") -> Batch:
        drawn, quarter = self.draw(rng, split), self.size // len(BUCKETS)
        batch, twins = [], list(range(self.size))
        first_of: dict[int, int] = {}
        for bucket, most in enumerate(BUCKETS):
            cut = []
            most = most if self.same_shapes else BUCKETS[-1]
            for i in range(bucket * quarter, (bucket + 1) * quarter):
                example, _, origin = drawn[i]
                part = crop(len(example.dt), most, rng)
                counted = np.arange(len(example.dt)) > 0  # the first point is at time 0
                cut.append(
                    (example.rows[part], example.dt[part], (example.unit_ms * counted)[part])
                )
                if len(example.dt) <= most:
                    twins[i] = first_of.setdefault(origin, i)
            lengths = torch.tensor([len(rows) for rows, _, _ in cut])
            steps = most if self.same_shapes else int(lengths.max())
            batch += [*(padded(list(column), steps) for column in zip(*cut, strict=True)), lengths]
        labels = [(e.weight, e.is_geometry, twins[i], g) for i, (e, g, _) in enumerate(drawn)]
        return [*batch, torch.tensor(labels, dtype=torch.float32).T.contiguous()]

    def loss_of(self, m: dict[str, Tensor], labels: Tensor) -> Tensor:
        weight, is_geometry, twin, _ = labels
        timing = m["error"].abs() + 0.4 * m["pen_down"] + 0.15 * m["gaps"] + m["interval"]
        timing = timing + 6 * m["profile"] + 3 * m["pen_down_profile"] + 0.7 * m["steps"]
        twins_apart = (m["error"] - m["error"].index_select(0, twin.long())).abs()
        kind = torch.nn.functional.binary_cross_entropy_with_logits(
            m["shape_logit"], is_geometry.clamp(min=0), is_geometry.ge(0).float(), reduction="none"
        )
        return torch.mean(weight * timing + 2 * twins_apart + 0.7 * kind)

    def loss(self, network: Network, batch: Batch) -> Tensor:
        return self.loss_of(measure_all(network, batch), batch[-1])

    def validate(self, network: Network) -> tuple[float, str]:
        device = next(network.parameters()).device
        batches = [[tensor.to(device) for tensor in batch] for batch in self.held_out]
        _, is_geometry, _, group = torch.cat([batch[-1] for batch in batches], dim=1)
        calibrate(network, batches)
        measures = [measure_all(network, batch) for batch in batches]
        score = np.mean(
            [float(self.loss_of(m, b[-1])) for m, b in zip(measures, batches, strict=True)]
        )
        m = {name: torch.cat([part[name] for part in measures]) for name in measures[0]}

        report = ""
        for index, (form, source) in enumerate(self.groups):
            mine = group == index
            if form is as_formula:
                continue
            report += f"\n  {form.__name__:18}{source.name:10}"
            if form is not to_tell_apart:
                report += (
                    f" duration {m['error'][mine].expm1().abs().median():6.1%}"
                    f"  profile {m['profile'][mine].mean():6.2%}"
                    f"  held {m['covered'][mine].mean():4.0%}"
                )
            if form in (as_recorded, on_another_device, on_a_quick_pen, to_tell_apart):
                asked = mine & (is_geometry >= 0)
                mistaken = (m["shape_logit"][asked] > 0) != (is_geometry[asked] > 0)
                report += f"  kind mistaken {mistaken.float().mean():5.1%}"
        return float(score), report
