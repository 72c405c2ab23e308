"""UMAP compiles for a minute or so after an install. This does it early, in its own process."""

import hashlib
import os
import subprocess
import sys
import threading
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from ..progress import Progress

ROOT = Path(__file__).resolve().parents[2]


def is_done() -> bool:
    return _marker().exists()


def start(niceness: int = 0) -> None:
    """Begin compiling in the background, unless that is done."""
    if not is_done():
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-m", "core.discovery.warmup", str(niceness)]
        child = subprocess.Popen(command, cwd=ROOT, stdin=quiet, stdout=quiet, stderr=quiet)
        threading.Thread(target=child.wait, daemon=True).start()  # Or it would end as a zombie.


def wait(progress: Progress) -> None:
    """Return once the compiled code is on disk, compiling it here if nobody else is."""
    marker = _marker()
    if marker.exists():
        return
    progress("Preparing the map for this computer. This takes a minute or two, once", 0, 0)
    with FileLock(marker.with_suffix(".lock")):
        if not marker.exists():
            rehearse()
            marker.touch()


def load_libraries() -> None:
    """Import what a layout needs, unless that would compile it."""
    if is_done():
        import sklearn.decomposition  # noqa: F401
        import umap  # noqa: F401


def rehearse() -> None:
    """A small layout, which compiles the code or else loads it into this process."""
    import numpy as np

    from ..vectors import unit
    from .density import build_tree
    from .layout import lay_out

    vectors = unit(np.random.default_rng(0).normal(size=(300, 16))).astype("float32")
    build_tree(lay_out(vectors, np.zeros(300)).points, np.ones(300, int), 5)


def _marker() -> Path:
    """Numba keeps its output beside the installed code, so a new install needs a new marker."""
    installed = Path(sys.prefix, "pyvenv.cfg")
    stamp = installed.stat().st_mtime if installed.exists() else 0
    install = f"{sys.prefix} {stamp} {version('umap-learn')} {version('numba')}"
    folder = user_cache_path("themescope", ensure_exists=True)
    return folder / f"compiled-{hashlib.sha256(install.encode()).hexdigest()[:12]}"


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    wait(lambda *_: None)
