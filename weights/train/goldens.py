"""Writes the small files of PyTorch's answers that the C++ tests compare against.

The sizes are awkward on purpose, and the weights large enough to bend every activation.
"""

from pathlib import Path

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

import checkpoint
from networks import Architecture, Attention, Blstm, build

FOLDER = Path(__file__).resolve().parents[2] / "tests" / "ditto" / "golden"
STEPS = 37
LENGTHS = torch.tensor([STEPS])


def enliven(module: nn.Module) -> None:
    for name, weight in module.named_parameters():
        spread = 0.3 if weight.dim() == 1 else weight.shape[1] ** -0.5
        nn.init.normal_(weight, std=3 * spread if "score" in name else spread)


def layer_answers() -> dict[str, Tensor]:
    x = torch.randn(STEPS, 1, 6)
    state = torch.randn(1, 6)
    dense, lstm, blstm, attention = nn.Linear(6, 19), nn.LSTM(6, 9), Blstm(6, 10), Attention(6)
    layers = nn.ModuleDict({"dense": dense, "lstm": lstm, "blstm": blstm, "attention": attention})
    enliven(layers)
    context, weights = attention(state, attention.key(x), x, torch.ones(STEPS, 1, dtype=torch.bool))
    return {
        **layers.state_dict(),
        "input": x[:, 0],
        "dense.output": dense(x)[:, 0],
        "lstm.output": lstm(x)[0][:, 0],
        "lstm.backward_output": lstm(x.flip(0))[0].flip(0)[:, 0],
        "blstm.output": blstm(x, LENGTHS)[:, 0],
        "attention.state": state,
        "attention.context": context,
        "attention.weights": weights[:, 0],
    }


def architectures() -> dict[str, Architecture]:
    variants = {
        f"paper_{depth}{'_attention' * attention}": Architecture(
            "paper", 5, 4, 6, depth, attention, window=100, overlap=20
        )
        for depth in (1, 2, 3)
        for attention in (False, True)
    }
    return {**variants, "aligned": Architecture("aligned", 7, 3, 10, 3, True, 100, 20)}


@torch.no_grad()
def main() -> None:
    torch.manual_seed(0)
    answers = layer_answers()
    for name, architecture in architectures().items():
        network = build(architecture).eval()
        enliven(network)
        checkpoint.save(network, FOLDER / f"{name}.safetensors")
        x = torch.randn(STEPS, 1, architecture.inputs)
        answers[f"{name}.input"] = x[:, 0]
        answers[f"{name}.output"] = network(x, LENGTHS)[:, 0]
    tensors = {name: tensor.clone().contiguous() for name, tensor in answers.items()}
    save_file(tensors, FOLDER / "answers.safetensors")


if __name__ == "__main__":
    main()
