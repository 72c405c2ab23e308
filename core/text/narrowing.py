"""Quick reading: English function words take a narrow feed-forward layer. Imports torch.

Two thirds of a BERT layer's arithmetic is its feed-forward part, and most tokens of a review are
function words, punctuation or plain praise, for which that part does much the same each time. For
those, it is replaced by the token's usual output plus a ridge regression on the few neurons that
vary most. Negations and the words that name a subject keep the whole layer.
"""

from collections.abc import Iterable
from itertools import chain, cycle, groupby
from typing import Any

import torch

from . import lexicon
from .kinds import examples
from .languages import detect
from .words import bare, words_in

# Speed against the cosine with the full vectors. Set with benchmarks/encoding.py.
NEURONS = 128  # Of the 1,536 in MiniLM.
RIDGE = 0.01  # As a share of the neurons' mean variance.
LEAST_USES = 2  # Of a token in the built-in examples, to tell its usual output.
_NEGATIONS = lexicon.REVERSERS | {"nothing", "neither", "nor"}


class Router(torch.nn.Module):
    """Sorts the tokens of a batch into those of the wide layers and those of the narrow ones."""

    slot_of: torch.Tensor  # (vocabulary,): a narrow token's row in the tables, from 1, or else 0.

    def __init__(self, slot_of: torch.Tensor) -> None:
        super().__init__()
        self.register_buffer("slot_of", slot_of)

    def forward(self, ids: torch.Tensor, quick: torch.Tensor) -> None:
        """With `quick` at 0, every token goes wide."""
        slots = self.slot_of[ids.flatten()] * quick
        is_narrow, first = slots > 0, torch.zeros(1, dtype=torch.long)
        # Both lists start with the first token, whose result is not used, so that none is empty.
        self.wide = torch.cat([first, (~is_narrow).nonzero().flatten()])
        self.narrow = torch.cat([first, is_narrow.nonzero().flatten()])
        self.slots = slots[self.narrow]
        in_wide, in_narrow = (~is_narrow).long().cumsum(0), is_narrow.long().cumsum(0)
        self.order = torch.where(is_narrow, in_wide[-1] + 1 + in_narrow, in_wide)


class _Routed(torch.nn.Module):
    """A feed-forward part in two widths. `usual` is each narrow token's offset, (slots, width)."""

    usual: torch.Tensor

    def __init__(
        self, router: Router, wide: torch.nn.Module, narrow: torch.nn.Module, usual: torch.Tensor
    ) -> None:
        super().__init__()
        self.router, self.wide, self.narrow = router, wide, narrow
        self.register_buffer("usual", usual)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        router, tokens = self.router, states.reshape(1, -1, self.usual.shape[1])
        wide = self.wide(tokens.index_select(1, router.wide))
        narrow = self.narrow(tokens.index_select(1, router.narrow)) + self.usual[router.slots]
        return torch.cat([wide, narrow], 1).index_select(1, router.order).reshape_as(states)


@torch.no_grad()
def narrow(bert: Any, tokenizer: Any, table: torch.Tensor) -> Router:
    """Give each layer of `bert` a narrow path, fitted on the built-in English examples.

    `table` holds the token vectors, (vocabulary, width). Call the router before each pass.
    """
    sample = _sample()
    by_length = groupby(sorted(tokenizer(sample)["input_ids"], key=len), key=len)
    batches = [torch.tensor(list(ids)) for _, ids in by_length]
    tokens = torch.cat([ids.flatten() for ids in batches])
    light = torch.tensor([*light_tokens(tokenizer, sample)])
    uses = torch.bincount(tokens[torch.isin(tokens, light)], minlength=len(table))
    has_slot = uses >= LEAST_USES
    router, is_narrow = Router(has_slot.cumsum(0) * has_slot), has_slot[tokens]
    slots = router.slot_of[tokens[is_narrow]]
    states = torch.cat([bert.embeddings(inputs_embeds=table[ids]).flatten(0, 1) for ids in batches])
    for layer in bert.encoder.layer:
        texts = zip(states.split([ids.numel() for ids in batches]), batches, strict=True)
        attended = torch.cat(
            [layer.attention(part.view(*ids.shape, -1))[0].flatten(0, 1) for part, ids in texts]
        )
        up, activation = layer.intermediate.dense, layer.intermediate.intermediate_act_fn
        down = layer.output.dense
        neurons = activation(up(attended))
        outputs = down(neurons)
        states = layer.output.LayerNorm(outputs + attended)

        kept, slopes, usual = _fit(neurons[is_narrow], outputs[is_narrow], slots, down)
        narrow_up = _linear(up.weight[kept], up.bias[kept])
        layer.intermediate = torch.nn.Identity()
        layer.output.dense = _Routed(
            router,
            torch.nn.Sequential(up, activation, down),
            torch.nn.Sequential(narrow_up, activation, _linear(slopes.T, down.bias)),
            usual - down.bias,
        )
    return router


def _sample() -> list[str]:
    """As passages come: in lower case, and some with their final stop."""
    texts = examples()["text"].str.lower().tolist()
    spoken = detect(texts, ("en", "fr", "de", "es"))
    own = [text for text, code in zip(texts, spoken, strict=True) if code == "en"]
    return [text + end for text, end in zip(own, cycle(("", ".", "", ".", "!")))]


def light_tokens(tokenizer: Any, sample: list[str]) -> set[int]:
    """Those of the sample's words that name no subject, less any that a negation needs."""

    def tokens(words: Iterable[str]) -> set[int]:
        return set(chain(*tokenizer(list(words))["input_ids"]))

    words = {word for text in sample for word in words_in(text)}
    negations = {word for word in words if bare(word) in _NEGATIONS or word.endswith("n't")}
    plain = lexicon.STOP["en"] | lexicon.PRAISE
    light = {word for word in words if bare(word) in plain}
    marks = (f"a{mark}" for mark in ".,!'’")  # Alone, a mark may be cut otherwise.
    return (tokens(light) - tokens(negations)) | tokens(marks)


def _fit(
    neurons: torch.Tensor, outputs: torch.Tensor, slots: torch.Tensor, down: torch.nn.Linear
) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    """The neurons to keep, their slopes (kept, width), and each token's offset (slots, width)."""
    uses = torch.bincount(slots)[:, None]

    def by_token(values: torch.Tensor) -> torch.Tensor:
        """Each token's mean, as if it had one more use at the mean of all."""
        return values.mean(0).repeat(len(uses), 1).index_add_(0, slots, values) / (uses + 1)

    usual_neurons, usual_outputs = by_token(neurons), by_token(outputs)
    changes = neurons - usual_neurons[slots]
    kept = (changes.square().sum(0) * down.weight.square().sum(0)).topk(NEURONS).indices
    changes = changes[:, kept]
    gram = changes.T @ changes
    gram += RIDGE * gram.diagonal().mean() * torch.eye(len(kept))
    slopes = torch.linalg.solve(gram, changes.T @ (outputs - usual_outputs[slots]))
    return kept, slopes, usual_outputs - usual_neurons[:, kept] @ slopes


def _linear(weight: torch.Tensor, bias: torch.Tensor) -> torch.nn.Linear:
    layer = torch.nn.Linear(weight.shape[1], weight.shape[0])
    layer.weight.data, layer.bias.data = weight.contiguous(), bias.clone()
    return layer
