"""Fine-tuning by AdamW. A run that was killed goes on from its checkpoint, to the same weights."""

import logging
import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
import safetensors.torch
import torch

from freshner import progress
from freshner.io.writing.checkpoints import Checkpoints
from freshner.kernels.compiled import Floats, Ints, Mask
from freshner.taggers.transformer.devices import fastest_type
from freshner.taggers.transformer.encoder import Encoder
from freshner.taggers.transformer.windows import Window, batches_by_length

logger = logging.getLogger(__name__)

_BATCH = 512  # Pieces.
_FEWEST_STEPS = 400  # A small text gets smaller batches and then more passes, to have this many.
_SMALLEST_BATCH = 128
_MOST_EPOCHS = 20
_SHUFFLED_TOGETHER = 1000  # Windows. They are sorted by length only among so many.
_WARMING = 0.08  # The share of the work in which the rate rises. Then it falls to zero.
_TOP_PACE = 10  # The new layer learns so many times as fast.
_DECAY = 0.01
_STEEPEST = 1.0  # The norm to which a gradient is cut.

# Most sentences are soon learned, and would cost most of the time. So one whose loss was below
# _LEARNED comes back in the next pass only with a chance in proportion, but never under _REVIEW.
_LEARNED, _REVIEW = 1.0, 0.15

_WORK_PER_SAVE = 50  # So that checkpoints take a fiftieth of the time.


@dataclass(frozen=True, eq=False)
class Examples:
    windows: Sequence[Window]
    allowed: Mask  # (words, tags) The tags that fit the labels. As a rule, one for each word.


@dataclass(frozen=True)
class Plan:
    epochs: int
    rate: float
    frozen: float
    seed: int


class Tuning:
    def __init__(self, encoder: Encoder, examples: Examples, plan: Plan) -> None:
        self._encoder, self._examples, self._plan = encoder, examples, plan
        self._bounds = [0, *accumulate(len(window.firsts) for window in examples.windows)]
        pieces = sum(len(window.pieces) for window in examples.windows)
        self._batch = int(np.clip(pieces * plan.epochs // _FEWEST_STEPS, _SMALLEST_BATCH, _BATCH))
        enough = min(math.ceil(_FEWEST_STEPS * self._batch / pieces), _MOST_EPOCHS)
        self._epochs = max(plan.epochs, enough)

        self._weights = _learning(encoder.network, plan.frozen)
        below = {id(weight) for weight in encoder.network.base_model.parameters()}
        groups = [
            {"params": [weight], "pace": 1 if id(weight) in below else _TOP_PACE}
            | {"weight_decay": _DECAY * (weight.ndim > 1)}
            for weight in self._weights.values()
        ]
        self._optimiser = torch.optim.AdamW(groups, fused=True)

        self._epoch = self._step = 0
        self._losses = np.full(
            len(examples.windows), np.inf, np.float32
        )  # When each was last seen.
        self._ranking = self._losses.copy()  # The same, at the start of this pass.

    def run(self, title: str, checkpoints: Checkpoints, key: str, jobs: int) -> None:
        if saved := checkpoints.load(key):
            self._resume(saved)
        next_save = 0.0  # The first comes at once, so that a full disk shows before the long work.
        self._encoder.network.train()
        with _threads(jobs), torch.random.fork_rng():
            while self._epoch < self._epochs:
                batches = self._batches()
                name = f"{title}, pass {self._epoch + 1} of {self._epochs}"
                with progress.step(name, len(batches) - self._step) as advance:
                    while self._step < len(batches):
                        done = (self._epoch + (self._step + 0.5) / len(batches)) / self._epochs
                        self._learn(batches[self._step], done)
                        self._step += 1
                        advance(1)
                        if (began := time.monotonic()) > next_save:
                            checkpoints.save(key, self._saved())
                            next_save = began + _WORK_PER_SAVE * (time.monotonic() - began)
                self._epoch, self._step, self._ranking = self._epoch + 1, 0, self._losses.copy()
        checkpoints.save(key, self._saved())

    def _batches(self) -> list[Ints]:
        random = np.random.default_rng((self._plan.seed, self._epoch))
        chances = np.clip(self._ranking / _LEARNED, _REVIEW, 1)
        rows = random.permutation(np.flatnonzero(random.random(len(chances)) < chances))
        batches = [
            group[members]
            for group in np.array_split(rows, len(rows) // _SHUFFLED_TOGETHER + 1)
            for members in batches_by_length(
                [self._examples.windows[r] for r in group], self._batch
            )
        ]
        return [batches[at] for at in random.permutation(len(batches))]

    def _learn(self, rows: Ints, done: float) -> None:
        """A word's loss is −log Σ P(tag), over the tags that fit its labels."""
        torch.manual_seed(hash((self._plan.seed, self._epoch, self._step)))  # For the dropout.
        words = [np.arange(self._bounds[row], self._bounds[row + 1]) for row in rows]
        device = self._encoder.network.device
        with torch.autocast(device.type, torch.bfloat16, fastest_type(device) == torch.bfloat16):
            logits = self._encoder.logits([self._examples.windows[row] for row in rows])
        allowed = torch.tensor(self._examples.allowed[np.concatenate(words)], device=device)
        losses = logits.logsumexp(-1) - logits.masked_fill(~allowed, -math.inf).logsumexp(-1)
        torch.autograd.backward(losses.sum() / self._batch)
        by_word: Floats = losses.detach().cpu().numpy()
        self._losses[rows] = np.add.reduceat(by_word, [0, *accumulate(map(len, words[:-1]))])

        rate = self._plan.rate * min(done / _WARMING, (1 - done) / (1 - _WARMING))
        for group in self._optimiser.param_groups:
            group["lr"] = rate * group["pace"]
        torch.nn.utils.clip_grad_norm_(self._weights.values(), _STEEPEST)
        self._optimiser.step()
        self._optimiser.zero_grad()

    def _saved(self) -> bytes:
        tensors = {
            "place": torch.tensor([self._epoch, self._step]),
            "losses": torch.tensor(np.stack((self._losses, self._ranking))),
        }
        for name, weight in self._weights.items():
            parts = {"weight": weight.detach(), **self._optimiser.state[weight]}
            tensors |= {f"{name}/{part}": tensor for part, tensor in parts.items()}
        return safetensors.torch.save(tensors)

    def _resume(self, saved: bytes) -> None:
        try:
            tensors = safetensors.torch.load(saved)
        except safetensors.SafetensorError:  # The power failed before it had reached the disk.
            return
        logger.info("Going on from the checkpoint of an earlier run.")
        self._epoch, self._step = tensors.pop("place").tolist()
        self._losses, self._ranking = tensors.pop("losses").numpy()
        for key, tensor in tensors.items():
            name, _, part = key.rpartition("/")
            weight = self._weights[name]
            if part == "weight":
                weight.data.copy_(tensor)
            else:
                self._optimiser.state[weight][part] = tensor.to(weight.device, copy=True)


def _learning(network: Any, frozen: float) -> dict[str, torch.nn.Parameter]:
    """Freezes the table of pieces, which is most of the weights, and the lowest layers."""
    depth = getattr(network.config, "num_hidden_layers", 0)
    stacks = (part for part in network.modules() if isinstance(part, torch.nn.ModuleList))
    layers = next((stack for stack in stacks if len(stack) == depth), torch.nn.ModuleList())
    if lowest := layers[: int(frozen * depth)]:
        getattr(network.base_model, "embeddings", lowest).requires_grad_(False)
        lowest.requires_grad_(False)
    network.get_input_embeddings().requires_grad_(False)
    return {name: weight for name, weight in network.named_parameters() if weight.requires_grad}


@contextmanager
def _threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)
