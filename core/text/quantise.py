"""Turn a sentence-transformers model into an 8-bit ONNX graph, once. Imports torch."""

import copy
import logging
import tempfile
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from .narrowing import Router, narrow

# Model-written. They only show the typical size of each activation.
CALIBRATION = (
    "Great!",
    "The delivery was late and nobody answered my e-mails, so I asked for a refund.",
    "Impossible de me connecter depuis la dernière mise à jour, c'est très pénible.",
    "Where can I find the settings?",
    "La chambre était propre mais le petit déjeuner coûte 25 €.",
    "too many ads 😡 it keeps crashing when i open a video",
    "Das Gerät ist schnell, aber der Akku hält nicht lange.",
    "Good value for money. The staff were friendly and I would come back.",
)
_INPUTS = ["ids", "token_vectors", "quick"]


class _GivenVectors(torch.nn.Module):
    """Stands in for the table of token vectors, which is most of a model and stays on disk."""

    vectors: torch.Tensor

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.vectors


class _Pipeline(torch.nn.Module):
    """Token ids, (texts, tokens), and their vectors, (texts, tokens, width), to a vector a text."""

    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        self.given = _GivenVectors()
        self.router: Router | None = None
        model[0].auto_model.set_input_embeddings(self.given)

    def forward(
        self, ids: torch.Tensor, token_vectors: torch.Tensor, quick: torch.Tensor
    ) -> torch.Tensor:
        self.given.vectors = token_vectors
        if self.router:
            self.router(ids, quick)
        features = {"input_ids": ids, "attention_mask": torch.ones_like(ids)}
        return self.model(features)["sentence_embedding"]


class _Smoothed(torch.nn.Module):
    """The same linear layer, with its loudest input channels moved into the weights.

    A few huge activations otherwise use up the 8-bit range. This halves the error.
    """

    def __init__(self, linear: torch.nn.Linear, inputs: torch.Tensor) -> None:
        super().__init__()
        spread = (inputs - inputs.mean(0)).abs().amax(0)
        scale = (spread + spread.median()).clamp(min=1e-6) ** 0.65
        linear.weight.data = linear.weight.data * scale
        self.linear = linear
        self.register_buffer("inverse", 1 / scale)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        return self.linear(inputs * self.inverse)


def export(model: Any, path: Path, table_path: Path, narrowed: bool) -> None:
    """Write the quantised graph of `model` and its token vectors, leaving `model` as it is.

    A `narrowed` graph can also read English function words quickly.
    """
    lookup = model[0].auto_model.get_input_embeddings()
    with torch.no_grad():
        table = lookup(torch.arange(lookup.num_embeddings))
    np.save(table_path, table.numpy())
    pipeline = _Pipeline(copy.deepcopy(model, {id(lookup): lookup})).eval()
    pipeline.model[0].auto_model.set_attn_implementation("eager")
    samples = [torch.tensor([ids]) for ids in model.tokenizer(list(CALIBRATION))["input_ids"]]
    inputs = _linear_inputs(pipeline, samples, table)
    if narrowed:  # The wide layers keep their scales, so a full reading is the same either way.
        pipeline.router = narrow(pipeline.model[0].auto_model, model.tokenizer, table)
        inputs = _linear_inputs(pipeline, samples, table) | inputs
    for name, layer in list(pipeline.named_modules()):
        if layer in inputs:
            pipeline.set_submodule(name, _Smoothed(layer, torch.cat(inputs[layer])))

    logging.disable(logging.WARNING)  # The quantiser gives advice through the root logger.
    try:
        with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
            full, example = str(Path(folder) / "full.onnx"), samples[1].repeat(2, 1)
            torch.onnx.export(
                pipeline,
                (example, table[example], torch.tensor(1)),
                full,
                input_names=_INPUTS,
                dynamic_axes={name: {0: "texts", 1: "tokens"} for name in _INPUTS[:2]},
                opset_version=17,
                dynamo=False,
            )
            # 7-bit weights (`reduce_range`) cannot overflow on processors without VNNI, and the
            # one graph gives the same vectors there, with VNNI and on Arm.
            quantize_dynamic(
                full,
                path,
                op_types_to_quantize=["MatMul"],
                per_channel=True,
                reduce_range=True,
                weight_type=QuantType.QInt8,
            )
    finally:
        logging.disable(logging.NOTSET)


def _linear_inputs(
    pipeline: _Pipeline, samples: list[torch.Tensor], table: torch.Tensor
) -> dict[torch.nn.Module, list[Any]]:
    seen: dict[torch.nn.Module, list[Any]] = defaultdict(list)
    hooks = [
        layer.register_forward_pre_hook(
            lambda layer, args: seen[layer].append(args[0].flatten(end_dim=-2))
        )
        for layer in pipeline.modules()
        if isinstance(layer, torch.nn.Linear)
    ]
    with torch.no_grad():
        for ids in samples:
            pipeline(ids, table[ids], torch.tensor(1))
    for hook in hooks:
        hook.remove()
    return seen
