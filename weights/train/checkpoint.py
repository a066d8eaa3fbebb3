"""Checkpoints: a network's float32 tensors in a safetensors file, under their PyTorch names."""

import copy
import zlib
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import save as serialise
from torch import Tensor

from networks import Architecture, Network, build

FORMAT = "ductus-ditto"
FORMAT_VERSION = "1"
SIZES = ("inputs", "outputs", "width", "depth", "window", "overlap")
TEST_STEPS = 12


def checksum(tensors: dict[str, Tensor], a: Architecture) -> str:
    """The CRC-32 of the window's sizes, then of the tensors' bytes in the order of their names."""
    parts = (tensors[name].numpy().tobytes() for name in sorted(tensors))
    return f"{zlib.crc32(f'{a.window},{a.overlap}'.encode() + b''.join(parts)):08x}"


def frozen(network: Network) -> Network:
    """A copy, ready for inference."""
    copied = copy.deepcopy(network).eval()
    for module in copied.modules():
        if isinstance(module, torch.nn.LSTM):
            module.flatten_parameters()
    return copied


def save(network: Network, path: Path) -> None:
    """Adds `test.input` and `test.output`, (steps, channels), which the loader replays."""
    network = frozen(network).cpu()
    a = network.architecture
    probe = torch.rand(TEST_STEPS, 1, a.inputs, generator=torch.Generator().manual_seed(0)) - 0.5
    with torch.no_grad():
        answer = network(probe, torch.tensor([TEST_STEPS]))
    tensors = {**network.state_dict(), "test.input": probe[:, 0], "test.output": answer[:, 0]}
    tensors = {name: tensor.clone().contiguous() for name, tensor in tensors.items()}
    metadata = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "architecture": a.kind,
        "attention": "true" if a.attention else "false",
        **{size: str(getattr(a, size)) for size in SIZES},
        "checksum": checksum(tensors, a),
    }
    draft = path.with_name(path.name + ".part")
    draft.write_bytes(serialise(tensors, metadata))
    draft.replace(path)


def load(path: Path, dropout: float = 0.0) -> Network:
    with safe_open(path, "pt") as file:
        metadata = file.metadata() or {}
        tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    if (metadata.get("format"), metadata.get("format_version")) != (FORMAT, FORMAT_VERSION):
        raise ValueError(f"{path} is not a Ductus checkpoint of format version {FORMAT_VERSION}")
    sizes = {size: int(metadata[size]) for size in SIZES}
    attention = metadata["attention"] == "true"
    architecture = Architecture(metadata["architecture"], attention=attention, **sizes)
    if checksum(tensors, architecture) != metadata["checksum"]:
        raise ValueError(f"{path} is damaged: its checksum does not match")
    network = build(architecture, dropout)
    network.load_state_dict({k: v for k, v in tensors.items() if not k.startswith("test.")})
    return network
