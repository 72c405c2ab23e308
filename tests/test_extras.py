import threading

import pytest

from components import extras
from core.analysis.project import NotReady, Task


@pytest.fixture
def refreshes(monkeypatch):
    done = []
    monkeypatch.setattr(extras.session, "refresh", lambda: done.append(True))
    return done


def waits_for_a_job():
    raise NotReady(Task())


@pytest.mark.parametrize(("compute", "value"), [(dict, {}), (waits_for_a_job, None)])
def test_a_prompt_answer_does_not_draw_the_page_again(refreshes, compute, value):
    extra = extras.Extra(compute)
    extra.catch_up()
    assert (extra.value, refreshes) == (value, [])


def test_a_late_answer_is_left_out_and_then_draws_the_page_again(refreshes):
    ready = threading.Event()
    extra = extras.Extra(ready.wait)
    assert extra.value is None
    ready.set()
    extra.catch_up()
    assert refreshes == [True]
