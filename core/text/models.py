"""Pretrained models: loaded from disk when they are there, and let go when nothing uses them."""

import ctypes
import errno
import gc
import logging
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..errors import Refusal
from ..progress import Progress

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
QUICK_ENGLISH = f"{ENGLISH} (quick)"  # The same model, reading faster and a little less closely.
MOST_IN_MEMORY = 3  # An encoder, a translator and an entailment model.
IDLE_SECONDS = 120  # A prepared encoder comes back in a second or two.

log = logging.getLogger(__name__)
_in_memory: dict[tuple[str, str], Any] = {}  # The least recently used comes first.
_lock = threading.Lock()
_idle_timer: threading.Timer | None = None

os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
os.environ.setdefault("HF_HUB_VERBOSITY", "error")
os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")


def in_full(name: str) -> str:
    """The model itself, however it is asked to read."""
    return ENGLISH if name == QUICK_ENGLISH else name


def device() -> str:
    """Never Apple's MPS, on which threads cannot share a model and the 8-bit graph is not used."""
    import torch

    return "cuda" if torch.cuda.is_available() else "cpu"


def load[Model](name: str, loader: Callable[[bool], Model], progress: Progress) -> Model:
    """Call `loader(local_files_only)`, touching the network only if the model is not on disk."""
    try:
        return loader(True)
    except Exception as error:
        log.info("%s is not usable from disk: %s", name, error)
        if Path(name).exists() or _is_out_of_memory(error):
            raise Refusal(_why_not_loaded(name, error)) from error
    if Path(name).is_absolute() or name.startswith((".", "~")):
        raise Refusal(f"There is no folder {name}.")
    progress(f"Downloading the model {name}. This happens once", 0, 0)
    try:
        return loader(False)
    except Exception as error:
        log.warning("%s could not be loaded", name, exc_info=True)
        raise Refusal(_why_not_loaded(name, error)) from error


def load_transformer(name: str, auto_class: str, progress: Progress) -> tuple[Any, Any]:
    """A tokenizer and its model, in single precision: processors are very slow at half."""
    import torch
    import transformers

    def loader(local: bool) -> tuple[Any, Any]:
        model = getattr(transformers, auto_class).from_pretrained(
            name, local_files_only=local, dtype=torch.float32
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, local_files_only=local)
        return tokenizer, model.eval().to(device())

    return kept(auto_class, name, lambda: load(name, loader, progress))


def kept[Model](role: str, name: str, make: Callable[[], Model]) -> Model:
    """The model from memory, else from `make`."""
    model = _in_memory.get((role, name)) or make()
    with _lock:
        _in_memory.pop((role, name), None)
        _in_memory[role, name] = model
        for oldest in list(_in_memory)[:-MOST_IN_MEMORY]:
            del _in_memory[oldest]
    postpone_unloading()
    return model


def postpone_unloading() -> None:
    """Unload after `IDLE_SECONDS`, unless this is called again first."""
    global _idle_timer
    with _lock:
        if _idle_timer:
            _idle_timer.cancel()
        _idle_timer = threading.Timer(IDLE_SECONDS, unload)
        _idle_timer.daemon = True
        _idle_timer.start()


def unload() -> None:
    """Give the models' memory back to the system. A caller that holds one can still use it."""
    with _lock:
        _in_memory.clear()
    gc.collect()
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)  # glibc would keep a tokenizer's 300 MB of small blocks.


def _is_out_of_memory(error: BaseException) -> bool:
    """torch reports it as a RuntimeError."""
    words = ("allocate memory", "not enough memory", "out of memory", "paging file")
    return isinstance(error, MemoryError) or any(word in str(error).lower() for word in words)


def _why_not_loaded(name: str, error: BaseException) -> str:
    from huggingface_hub import errors as hub

    causes = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    by_folder = "or give the path of a folder that holds it"
    for cause in causes:
        if _is_out_of_memory(cause):
            return f"There is not enough memory for the model {name}. Close other programs."
        if isinstance(cause, OSError) and cause.errno == errno.ENOSPC:
            return f"The disk is too full for the model {name}. Free some space and try again."
        if isinstance(cause, PermissionError) and cause.filename:
            return f"The model {name} needs {cause.filename}, to which you have no access."
        if isinstance(cause, hub.GatedRepoError):
            return f"The model {name} needs its publisher's permission: ask for it, {by_folder}."
        if isinstance(cause, hub.RepositoryNotFoundError | hub.HFValidationError):
            return f"There is no public model named {name}: check its name, {by_folder}."
    said = f"{str(error).strip() or type(error).__name__}".splitlines()[0][:200]
    if Path(name).exists():
        return f"The folder {name} does not hold a model of the right kind: {said}"
    network = hub.LocalEntryNotFoundError | hub.HfHubHTTPError | ConnectionError | TimeoutError
    if any(isinstance(c, network) or type(c).__module__.startswith("httpx") for c in causes):
        return (
            f"The model {name} could not be downloaded: check its name and your internet "
            f"connection and try again, {by_folder}."
        )
    return f"The model {name} could not be loaded: {said}"
