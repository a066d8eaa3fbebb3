"""The two networks, as the C++ runs them. Tensors are (steps, batch, channels), end-padded."""

from dataclasses import dataclass
from typing import Literal

import torch
from torch import Tensor, nn

State = tuple[Tensor, Tensor]  # an LSTM's h and c
WRITERS = ("output.", "attention.score.")


@dataclass(frozen=True)
class Architecture:
    kind: Literal["paper", "aligned"]
    inputs: int
    outputs: int
    width: int  # even: each direction of a BLSTM has half
    depth: int
    attention: bool
    window: int  # the most steps that run at once
    overlap: int  # the steps that neighbouring windows share


def step_mask(steps: int, lengths: Tensor) -> Tensor:
    """True at the steps that are not padding."""
    return torch.arange(steps, device=lengths.device)[:, None] < lengths


def reverse(x: Tensor, lengths: Tensor) -> Tensor:
    """Each sequence backwards, with its padding still at the end."""
    order = (lengths - 1 - torch.arange(len(x), device=x.device)[:, None]) % len(x)
    rows = order * len(lengths) + torch.arange(len(lengths), device=x.device)
    return x.flatten(0, 1).index_select(0, rows.flatten()).view(x.shape)


def final_state(lstm: nn.LSTM, x: Tensor, h: Tensor, lengths: Tensor) -> State:
    """The state at each sequence's own end, which nn.LSTM gives only for slow, packed input."""
    weights = dict(lstm.named_parameters())
    before = torch.cat([torch.zeros_like(h[:1]), h[:-1]])
    gates = nn.functional.linear(x, weights["weight_ih_l0"], weights["bias_ih_l0"])
    gates = gates + nn.functional.linear(before, weights["weight_hh_l0"], weights["bias_hh_l0"])
    i, f, g, _ = gates.chunk(4, dim=-1)
    live = step_mask(len(x), lengths)[..., None]
    log_forget = nn.functional.logsigmoid(f) * live
    kept = (log_forget.flip(0).cumsum(0).flip(0) - log_forget).exp()
    last = (lengths - 1)[None, :, None].expand(1, -1, h.shape[-1])
    return h.gather(0, last)[0], (i.sigmoid() * g.tanh() * kept * live).sum(0)


class Blstm(nn.Module):
    def __init__(self, inputs: int, width: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, width // 2)
        self.backwards = nn.LSTM(inputs, width // 2)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        back = self.backwards(reverse(x, lengths))[0]
        return torch.cat([self.forwards(x)[0], reverse(back, lengths)], dim=-1)

    def final_state(self, x: Tensor, h: Tensor, lengths: Tensor) -> State:
        """The forward state after the last step, beside the backward state after the first."""
        ahead, back = h.chunk(2, dim=-1)
        a = final_state(self.forwards, x, ahead, lengths)
        b = final_state(self.backwards, reverse(x, lengths), reverse(back, lengths), lengths)
        return torch.cat([a[0], b[0]], dim=-1), torch.cat([a[1], b[1]], dim=-1)


class Attention(nn.Module):
    """Additive global attention, scored in half the width."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width // 2, bias=False)
        self.key = nn.Linear(width, width // 2)
        self.score = nn.Linear(width // 2, 1, bias=False)

    def forward(self, state: Tensor, keys: Tensor, memory: Tensor, live: Tensor) -> State:
        """The context and the weights. `keys` is `self.key(memory)`."""
        scores = self.score(torch.tanh(keys + self.query(state)))[..., 0]
        weights = torch.where(live, scores, -torch.inf).softmax(0)
        return (weights[..., None] * memory).sum(0), weights


class PaperNetwork(nn.Module):
    """The encoder and autoregressive decoder of Kumar and Leiva's DITTO."""

    def __init__(self, architecture: Architecture, dropout: float = 0.0) -> None:
        super().__init__()
        self.architecture = a = architecture
        self.blstm = Blstm(a.inputs, a.width)
        self.encoder = nn.ModuleList(nn.LSTM(a.width, a.width) for _ in range(a.depth - 1))
        self.attention = Attention(a.width) if a.attention else None
        sizes = [a.outputs + a.width * a.attention] + [a.width] * (a.depth - 1)
        self.decoder = nn.ModuleList(nn.LSTMCell(size, a.width) for size in sizes)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(a.width, a.outputs)

    def encode(self, x: Tensor, lengths: Tensor) -> tuple[Tensor, State]:
        """The memory, and the top layer's final state."""
        memory = self.blstm(x, lengths)
        if not self.encoder:
            return memory, self.blstm.final_state(x, memory, lengths)
        for lstm in self.encoder:
            x, h = memory, lstm(memory)[0]
            memory = x + h
        assert isinstance(lstm, nn.LSTM)
        return memory, final_state(lstm, x, h, lengths)

    def decode(self, x: Tensor, lengths: Tensor) -> tuple[Tensor, list[Tensor]]:
        """(dt, three pen-state logits) at each step, and each step's attention weights."""
        memory, start = self.encode(x, lengths)
        live = step_mask(len(x), lengths)
        keys = self.attention.key(memory) if self.attention else None
        zero = torch.zeros_like(start[0])
        states = [start] + [(zero, zero)] * (len(self.decoder) - 1)
        previous = x.new_zeros(x.shape[1], self.architecture.outputs)
        outputs, alignments = [], []
        for _ in range(len(x)):
            # The context enters the first layer, and the later ones through the residual stream.
            stream, first = zero, previous
            if self.attention:
                stream, weights = self.attention(states[-1][0], keys, memory, live)
                first = torch.cat([previous, stream], dim=-1)
                alignments.append(weights)
            for layer, cell in enumerate(self.decoder):
                states[layer] = cell(stream if layer else first, states[layer])
                stream = stream + states[layer][0]
            y = self.output(self.dropout(stream))
            previous = torch.cat([y[:, :1], y[:, 1:].softmax(-1)], dim=-1)
            outputs.append(y)
        return torch.stack(outputs), alignments

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        return self.decode(x, lengths)[0]


class AlignedNetwork(nn.Module):
    """Residual BLSTMs with one output a step. The last also reads a summary of the whole ink."""

    def __init__(self, architecture: Architecture, dropout: float = 0.0) -> None:
        super().__init__()
        self.architecture = a = architecture
        if a.depth < 2 or not a.attention:
            raise ValueError("the aligned network needs attention and a depth of 2 or more")
        sizes = [a.inputs] + [a.width] * (a.depth - 1)
        self.layers = nn.ModuleList(Blstm(size, a.width) for size in sizes)
        self.attention = Attention(a.width)
        self.summary = nn.Linear(a.width, a.width)
        self.dropout = nn.Dropout(dropout)
        self.hidden = nn.Linear(a.width, a.width // 2)
        self.output = nn.Linear(a.width // 2, a.outputs)

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        first, *middle, last = self.layers
        stream = first(x, lengths)
        for layer in middle:
            stream = stream + layer(self.dropout(stream), lengths)
        live = step_mask(len(x), lengths)
        mean = (stream * live[..., None]).sum(0) / lengths[:, None]
        context, _ = self.attention(mean, self.attention.key(stream), stream, live)
        stream = stream + torch.tanh(self.summary(self.dropout(context)))
        stream = stream + last(self.dropout(stream), lengths)
        y: Tensor = self.output(torch.tanh(self.hidden(stream)))
        return y


Network = PaperNetwork | AlignedNetwork


def build(architecture: Architecture, dropout: float = 0.0) -> Network:
    return (PaperNetwork if architecture.kind == "paper" else AlignedNetwork)(architecture, dropout)


def integer_matrices(network: Network) -> list[Tensor]:
    """Views of the weights that the integer path rounds: all but the biases, and those that read
    the features or the fed-back output, or write the outputs or the attention scores."""
    matrices = []
    for name, weight in network.named_parameters():
        reads_features = name.startswith(("blstm.", "layers.0.")) and "weight_ih" in name
        if weight.dim() == 2 and not reads_features and not name.startswith(WRITERS):
            fed_back = network.architecture.outputs if name == "decoder.0.weight_ih" else 0
            matrices.append(weight.detach()[:, fed_back:])
    return [matrix for matrix in matrices if matrix.numel()]


def on_integer_grid(matrix: Tensor) -> Tensor:
    """Rounds each row as the integer path does: to 63 levels a sign, or as few as let each run of
    eight products add up in 16 bits."""
    peak = matrix.abs().amax(1, keepdim=True).clamp(min=1e-12)
    runs = nn.functional.pad(matrix, (0, -matrix.shape[1] % 16)).reshape(len(matrix), -1, 4, 2, 2)
    load = torch.maximum(runs.clamp(min=0).sum((2, 4)), -runs.clamp(max=0).sum((2, 4)))
    heaviest = load.flatten(1).amax(1, keepdim=True).clamp(min=1e-12)
    step = peak / (124 * peak / heaviest).floor().clamp(max=63)
    return (matrix / step).round() * step
