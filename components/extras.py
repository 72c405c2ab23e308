"""A detail that a page can be drawn without, and drawn again with once it is there."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from components import session
from core.analysis.project import NotReady

PATIENCE = 0.7  # Seconds.


class Extra[Value]:
    """`value` is None if it takes longer than that, or waits for a job. `compute` must be cached.

    End the page with `catch_up`.
    """

    def __init__(self, compute: Callable[[], Value]) -> None:
        pool = ThreadPoolExecutor(1)
        self._future = pool.submit(compute)
        pool.shutdown(wait=False)
        self._is_late = not wait([self._future], PATIENCE).done
        self.value = None if self._is_late else self._result()

    def catch_up(self) -> None:
        if self._is_late and self._result() is not None:
            session.refresh()

    def _result(self) -> Value | None:
        try:
            return self._future.result()
        except NotReady:
            return None
