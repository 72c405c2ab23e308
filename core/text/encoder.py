"""Texts in, unit vectors out: 8-bit ONNX on a processor, sentence-transformers on CUDA."""

import hashlib
import json
import logging
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path
from tokenizers import Tokenizer

from ..progress import Progress, silent
from ..vectors import unit
from . import models

LAYOUT = 3  # Of a prepared folder. Raise it when the files there change.
BATCH_TOKENS = 384  # Small batches stay in the processor's cache.
MIN_COSINE = 0.99
# Model-written. The fast graph is used only if it agrees with the original model on these.
PROBES = (
    "It logs me out every time I switch networks.",
    "Très bon accueil, les prix restent corrects pour le quartier.",
    "I like the new look, but finding my old orders now takes far too many taps.",
    "Not worth it",
)

log = logging.getLogger(__name__)

type Backend = Callable[[list[str], bool], np.ndarray]  # From texts, and whether to be quick.


@dataclass(frozen=True)
class Encoder:
    """Reads each text to its end: a long one is cut in windows whose vectors are averaged."""

    tokenizer: Tokenizer
    window: int
    backend: Backend
    quick: bool = False  # See narrowing.py. A backend that has no such path reads in full.

    def __call__(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors, of shape (texts, dimensions)."""
        models.postpone_unloading()
        windows = [self._windows(text) for text in texts]
        pieces = [piece for group in windows for piece in group]
        lengths = np.array([[len(piece) + 1] for piece in pieces], "float32")
        weighted = unit(self.backend(pieces, self.quick)) * lengths
        starts = np.cumsum([0] + [len(group) for group in windows[:-1]])
        return unit(np.add.reduceat(weighted, starts))

    def _windows(self, text: str) -> list[str]:
        if len(text.encode()) <= self.window:
            return [text]
        offsets = self.tokenizer.encode(text, add_special_tokens=False).offsets
        count = max(1, -(-len(offsets) // self.window))
        cuts = [offsets[len(offsets) * i // count][0] for i in range(1, count)]
        return [text[a:b] for a, b in zip([0, *cuts], [*cuts, len(text)], strict=True)]


def load_encoder(name: str, progress: Progress = silent) -> Encoder:
    """The encoder of a sentence-transformers name or folder, prepared on first use."""
    stock = models.in_full(name)
    encoder = models.kept("encoder", stock, partial(_open, stock, progress))
    return encoder if name == stock else replace(encoder, quick=True)


def is_prepared(name: str) -> bool:
    """Whether `load_encoder` has no download or export left to do."""
    return (_prepared_folder(models.in_full(name)) / "ready.json").exists()


def _open(name: str, progress: Progress) -> Encoder:
    folder = _prepared_folder(name)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "ready.json").exists():
            _prepare(name, folder, progress)
    ready = json.loads((folder / "ready.json").read_text())
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    backend = _onnx_backend(folder, tokenizer) if ready["onnx"] else _torch_backend(name, progress)
    return Encoder(tokenizer, ready["window"], backend)


def _prepared_folder(name: str) -> Path:
    """Prepared anew when torch changes (it may now see a GPU) or a model folder is rewritten."""
    stamps = sorted(f.stat().st_mtime for f in Path(name).glob("*"))
    key = hashlib.sha256(f"{LAYOUT} {name} {version('torch')} {stamps}".encode()).hexdigest()[:12]
    return user_cache_path("themescope") / "models" / f"{Path(name).name}-{key}"


def _stock_model(name: str, progress: Progress) -> Any:
    from sentence_transformers import SentenceTransformer

    def loader(local: bool) -> Any:
        model = SentenceTransformer(name, device=models.device(), local_files_only=local)
        return model.float()  # Half precision has no 8-bit export, and a processor is slow at it.

    return models.load(name, loader, progress)


def _torch_backend(name: str, progress: Progress) -> Backend:
    model, lock = _stock_model(name, progress), threading.Lock()
    if model.device.type == "cpu":
        notice = f"The model {name} has no faithful 8-bit form, so it reads several times slower"
        log.warning(notice)
        progress(notice, 0, 0)

    def encode(texts: list[str], quick: bool) -> np.ndarray:
        with lock:  # Its tokenizer changes its own settings on each call.
            return model.encode(texts, show_progress_bar=False)

    return encode


def _prepare(name: str, folder: Path, progress: Progress) -> None:
    step = "Preparing the language model for this computer. This happens once"
    progress(step, 0, 0)
    model = _stock_model(name, progress)
    progress(step, 0, 0)
    source = getattr(model.tokenizer, "backend_tokenizer", model.tokenizer)
    tokenizer = Tokenizer.from_str(source.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(folder / "tokenizer.json"))
    onnx = model.device.type == "cpu" and _exports_faithfully(name, model, folder, tokenizer)
    window = int(min(model.max_seq_length or 512, 512)) - 6  # Room for the special tokens.
    (folder / "ready.tmp").write_text(json.dumps({"onnx": onnx, "window": window}))
    (folder / "ready.tmp").replace(folder / "ready.json")


def _exports_faithfully(name: str, model: Any, folder: Path, tokenizer: Tokenizer) -> bool:
    from .quantise import export

    try:
        export(model, folder / "model.onnx", folder / "tokens.npy", name == models.ENGLISH)
        fast = unit(_onnx_backend(folder, tokenizer)(list(PROBES), False))
    except OSError, MemoryError:
        raise
    except Exception:
        log.info("The export to ONNX failed", exc_info=True)
        return False
    return bool((fast * unit(model.encode(list(PROBES)))).sum(1).mean() >= MIN_COSINE)


def _onnx_backend(folder: Path, tokenizer: Tokenizer) -> Backend:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # One batch a core beats all cores on one batch.
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(
        folder / "model.onnx",
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # Slower than the two steps it fuses.
    )
    wanted = [node.name for node in session.get_inputs()]

    def encode(texts: list[str], quick: bool) -> np.ndarray:
        ids = [encoding.ids for encoding in tokenizer.encode_batch_fast(texts)]
        batches = _equal_length_batches(ids)
        # (vocabulary, width), 384 MB if multilingual. Mapped for this call only, to spare memory.
        table = np.load(folder / "tokens.npy", mmap_mode="r")

        def run(batch: list[int]) -> np.ndarray:
            tokens = np.array([ids[row] for row in batch], "int64")
            given = {"ids": tokens, "token_vectors": table[tokens], "quick": np.array(int(quick))}
            return session.run(None, {name: given[name] for name in wanted})[0]

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            vectors = np.vstack(list(pool.map(run, batches)))
        return vectors[np.argsort(np.concatenate(batches))]

    return encode


def _equal_length_batches(ids: list[list[int]]) -> list[list[int]]:
    """No padding, and an order fixed by content: 8-bit scales depend on the whole batch."""
    by_length = defaultdict(list)
    for row in sorted(range(len(ids)), key=lambda row: (-len(ids[row]), ids[row])):
        by_length[len(ids[row])].append(row)
    return [
        rows[start : start + size]
        for length, rows in by_length.items()
        for size in [max(1, BATCH_TOKENS // length)]
        for start in range(0, len(rows), size)
    ]
