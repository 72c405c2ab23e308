"""The process that runs jobs. It reads the paths of projects with work to do on standard input."""

import gc
import json
import os
import queue
import signal
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO

from filelock import FileLock

from ..analysis.error_messages import explain
from ..analysis.project import Project
from ..discovery import generic, warmup
from ..errors import Refusal
from ..progress import silent
from ..store import folder, formats, jobs
from ..store.database import Store
from ..text import languages
from ..text.encoder import load_encoder
from .queue import load_tasks, task_type

MAX_ATTEMPTS = 3
IDLE_SECONDS = 60  # It then ends, to give its memory back. The next job starts another.
LATER_IMPORTS = ("sklearn.linear_model", "sklearn.feature_extraction.text", "scipy.stats")

_secrets: dict[Path, str] = {}


class _MakeWay(Exception):
    """A more urgent job is waiting."""


@dataclass
class _Run:
    """One job, and the progress callback that writes to its row."""

    store: Store
    job: jobs.Job
    began: tuple[float, int] = (0.0, 0)

    def __call__(self, step: str, done: int, total: int) -> None:
        if step != self.job.message or done < self.began[1]:
            self.began = time.monotonic(), done
        spent, advance = time.monotonic() - self.began[0], done - self.began[1]
        self.update(
            message=step,
            fraction=done / total if total else None,
            seconds_left=spent * (total - done) / advance if advance and total else None,
            attempts=0 if advance else self.job.attempts,
        )
        waiting = (job for job in jobs.every(self.store) if job.state == "queued")
        if _is_background(self.job) and not all(map(_is_background, waiting)):
            raise _MakeWay

    def update(self, **values: Any) -> None:
        self.job = replace(self.job, **values)
        jobs.update(self.store, self.job)


def run_jobs(path: Path) -> None:
    """Run a project's unfinished jobs. One found running was left by a worker that died."""
    store = formats.opened(path)
    with FileLock(f"{path}.lock"):
        while waiting := [job for job in jobs.every(store) if job.unfinished]:
            job = min(waiting, key=_is_background)
            run = _Run(store, job)
            try:
                if job.attempts >= MAX_ATTEMPTS:
                    raise Refusal("This keeps stopping, perhaps for lack of memory.")
                run.update(state="running", attempts=job.attempts + 1, message="Starting")
                task = task_type(job)(**json.loads(job.params))
                said = task.run(Project(store, store, run, _secrets.get(path, "")))
                run.update(state="done", message=said or "")
            except _MakeWay:
                run.update(state="queued", attempts=0)
            except Exception as error:
                run.update(state="failed", message=explain(error))
    _secrets.pop(path, None)


def _is_background(job: jobs.Job) -> bool:
    return task_type(job).background


def _take_standard_input() -> TextIO:
    """On Windows, a library that loads while a thread waits on descriptor 0 hangs for ever."""
    channel = os.fdopen(os.dup(0), encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return channel


def _get_ready(model: str) -> None:
    """While the user reads the preview. The job that needs these will report any failure."""
    with suppress(Exception):
        load_encoder(model)
        languages.load_ahead()
        generic.example_signs()  # It loads the dictionaries.
        for library in LATER_IMPORTS:
            import_module(library)
        warmup.wait(silent)
        warmup.rehearse()


def _listen(channel: TextIO, paths: queue.Queue[Path]) -> None:
    for line in channel:
        message = json.loads(line)
        if "model" in message:
            threading.Thread(target=_get_ready, args=[message["model"]], daemon=True).start()
            continue
        if message["secret"]:
            _secrets[Path(message["path"])] = message["secret"]
        paths.put(Path(message["path"]))
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server handles Ctrl+C.
    gc.set_threshold(50_000)  # As in cli.py.
    folder.start_log()
    paths: queue.Queue[Path] = queue.Queue()
    threading.Thread(target=_listen, args=(_take_standard_input(), paths), daemon=True).start()
    warmup.start(niceness=10)  # The model comes first: a first look needs that, and not this.
    load_tasks()
    patience: float | None = None
    while True:
        try:
            path, patience = paths.get(timeout=patience), IDLE_SECONDS
        except queue.Empty:
            os._exit(0)
        try:
            run_jobs(path)
        except Refusal, OSError:  # Its pages say why. A full disk may yet be emptied.
            if path.exists():
                threading.Timer(10, paths.put, [path]).start()


if __name__ == "__main__":
    main()
