"""Muon (Jordan et al., 2024): momentum steps, equally long in every direction of a matrix."""

import torch
from torch import Tensor


def orthogonalised(matrices: Tensor) -> Tensor:
    """Each matrix with its singular values pushed near 1, by five Newton-Schulz rounds."""
    tall = matrices.shape[1] > matrices.shape[2]
    x: Tensor = matrices.mT if tall else matrices
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)
    for _ in range(5):
        gram = x @ x.mT
        x = 3.4445 * x + (2.0315 * gram @ gram - 4.775 * gram) @ x
    return x.mT if tall else x


class Muon:
    """PyTorch's own works in bfloat16, which most CPUs have to emulate."""

    def __init__(self, weights: list[Tensor], weight_decay: float) -> None:
        shapes = sorted({weight.shape for weight in weights})
        self.groups = [[w for w in weights if w.shape == shape] for shape in shapes]
        self.momenta = [group[0].new_zeros(len(group), *group[0].shape) for group in self.groups]
        self.weight_decay = weight_decay

    def step(self, rate: Tensor) -> None:
        for group, momentum in zip(self.groups, self.momenta, strict=True):
            gradients = torch.stack([w.grad for w in group if w.grad is not None])
            momentum.lerp_(gradients, 0.05)
            adam_sized = 0.2 * max(group[0].shape) ** 0.5
            updates = adam_sized * orthogonalised(gradients.lerp(momentum, 0.95))
            for weight, update in zip(group, updates, strict=True):
                weight -= rate * (update + self.weight_decay * weight)
