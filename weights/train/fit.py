"""The training loop that every recipe shares: seeded, resumable, and keeping the best weights."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

import checkpoint
from ink import Rng
from muon import Muon
from networks import Network, integer_matrices, on_integer_grid

Batch = list[Tensor]


class Recipe(Protocol):
    def batch(self, rng: Rng) -> Batch:
        """On a GPU every batch must have the same shapes."""

    def loss(self, network: Network, batch: Batch) -> Tensor: ...

    def validate(self, network: Network) -> tuple[float, str]:
        """A score, lower being better, and a report. It may calibrate the network."""


@dataclass
class Schedule:
    steps: int
    check_every: int
    learning_rate: float
    weight_decay: float
    patience: int | None = None  # checks without a gain before stopping
    plain: bool = False  # constant-rate Adam with L2, and no rounding to the integer grid

    def rate_at(self, step: int) -> float:
        if self.plain:
            return self.learning_rate
        warm_up = min(1, (step + 1) / min(200, self.steps / 10))
        return self.learning_rate * warm_up * min(1, (1 - step / self.steps) / 0.7)


class Batches(torch.utils.data.Dataset[Batch]):
    """Each step's batch depends on the seed and the step alone."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        self.recipe, self.seed = recipe, seed

    def __getitem__(self, step: int) -> Batch:
        return self.recipe.batch(np.random.default_rng([self.seed, step]))


class Learner:
    """Optimiser steps. Gradients are taken at the rounded weights and applied to the exact ones."""

    def __init__(self, network: Network, recipe: Recipe, schedule: Schedule) -> None:
        self.network, self.recipe = network, recipe
        self.device = next(network.parameters()).device
        self.rounded = [] if schedule.plain else integer_matrices(network)
        self.exact = [matrix.detach().clone() for matrix in self.rounded]
        self.rate = torch.tensor(0.0, device=self.device)
        matrices: list[Tensor] = []
        others: list[Tensor] = []
        for weight in network.parameters():
            wide = weight.dim() == 2 and min(weight.shape) > 8
            (matrices if wide and not schedule.plain else others).append(weight)
        self.muon = Muon(matrices, schedule.weight_decay)
        self.optimiser = (torch.optim.Adam if schedule.plain else torch.optim.AdamW)(
            others,
            lr=self.rate,
            betas=(0.9, 0.999 if schedule.plain else 0.98),
            weight_decay=schedule.weight_decay,
            fused=True,
            capturable=self.device.type == "cuda",
        )
        self.graph: torch.cuda.CUDAGraph | None = None
        self.slots: Batch = []

    def learn(self, batch: Batch) -> None:
        self.network.zero_grad()
        torch.autograd.backward(self.recipe.loss(self.network, batch))
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        with torch.no_grad():
            for matrix, exact in zip(self.rounded, self.exact, strict=True):
                matrix.copy_(exact)
            self.optimiser.step()
            self.muon.step(self.rate)
            for matrix, exact in zip(self.rounded, self.exact, strict=True):
                exact.copy_(matrix)
                matrix.copy_(on_integer_grid(exact))

    def step(self, batch: Batch, rate: float) -> None:
        self.network.train()
        for group in self.optimiser.param_groups:
            group["lr"] = self.rate.fill_(rate)
        if self.device.type != "cuda":
            self.learn(batch)
        elif self.graph:  # launching thousands of tiny kernels costs more than running them
            for slot, tensor in zip(self.slots, batch, strict=True):
                slot.copy_(tensor, non_blocking=True)
            self.graph.replay()
        else:
            self.slots = [tensor.to(self.device) for tensor in batch]
            self.learn(self.slots)
            self.graph = torch.cuda.CUDAGraph()
            stream = torch.cuda.Stream()  # type: ignore[no-untyped-call]
            with torch.cuda.graph(self.graph, stream=stream, capture_error_mode="thread_local"):
                self.learn(self.slots)


def fit(
    network: Network, recipe: Recipe, schedule: Schedule, out: Path, seed: int, workers: int
) -> None:
    """The best weights go to `out`. Until the run ends, a file beside it lets it resume."""
    learner, resume = Learner(network, recipe, schedule), out.with_suffix(".resume")
    start, best, waited = 0, math.inf, 0
    if resume.exists():
        saved = torch.load(resume, map_location=learner.device)
        network.load_state_dict(saved["network"])
        learner.optimiser.load_state_dict(saved["optimiser"])
        learner.muon.momenta = saved["momenta"]
        learner.exact, (start, best, waited) = saved["exact"], saved["progress"]
        print(f"resuming from step {start}; delete {resume} to start again")
    loader = torch.utils.data.DataLoader(
        Batches(recipe, seed),
        batch_size=None,
        sampler=range(start, schedule.steps),
        num_workers=workers,
        pin_memory=learner.device.type == "cuda",
    )
    for step, batch in enumerate(loader, start + 1):
        if learner.device.type != "cuda":
            torch.manual_seed(seed * 1_000_003 + step)  # dropout, the same after a resume
        learner.step(batch, schedule.rate_at(step - 1))
        if step % schedule.check_every == 0 or step == schedule.steps:
            candidate = checkpoint.frozen(network)
            with torch.no_grad():
                score, report = recipe.validate(candidate)
            print(f"{out.stem}, step {step} of {schedule.steps}: {score:.4f} {report}", flush=True)
            best, waited = (score, 0) if score < best else (best, waited + 1)
            if waited == 0:
                checkpoint.save(candidate, out)
            state = {
                "network": network.state_dict(),
                "optimiser": learner.optimiser.state_dict(),
                "momenta": learner.muon.momenta,
                "exact": learner.exact,
                "progress": (step, best, waited),
            }
            torch.save(state, resume.with_suffix(".part"))
            resume.with_suffix(".part").replace(resume)
            if waited == schedule.patience:
                break
    resume.unlink()
