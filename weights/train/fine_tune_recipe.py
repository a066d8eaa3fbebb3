"""How the default model adapts to one device, from a few hundred or thousand inks."""

from dataclasses import replace

import torch
from torch import Tensor

from corpus import RecordingSet
from default_recipe import DefaultRecipe
from examples import Form, as_recorded, as_shape, to_tell_apart
from ink import backwards

FORMS: dict[Form, float] = {as_recorded: 0.9, as_shape: 0.05, to_tell_apart: 0.05}


def widened(source: RecordingSet) -> RecordingSet:
    """So few inks are soon learned by heart. Played backwards they are new, yet the device's own,
    so a third of the training inks are."""
    train = source.splits["train"]
    train = 2 * train + [replace(r, strokes=backwards(r.strokes)) for r in train]
    return replace(source, splits={**source.splits, "train": train})


class FineTuneRecipe(DefaultRecipe):
    def __init__(self, sets: list[RecordingSet], size: int, same_shapes: bool) -> None:
        super().__init__([widened(source) for source in sets], FORMS, size, same_shapes)

    def loss_of(self, m: dict[str, Tensor], labels: Tensor) -> Tensor:
        """Also draws the duration towards the mean, and more so for long inks, since a study
        averages milliseconds. Errors in log time alone aim at the median, which is shorter."""
        error = m["error"].expm1()
        squared = torch.nn.functional.huber_loss(error, 0 * error, reduction="none", delta=0.3)
        weight = labels[0] * (m["duration_ms"] / 1000).sqrt()
        return super().loss_of(m, labels) + 30 * torch.mean(weight * squared)
