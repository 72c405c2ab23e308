import pytest

from components import session


@pytest.fixture
def state(monkeypatch):
    monkeypatch.setattr(session.st, "session_state", {})
    return session.st.session_state


def send(state, widget, value):
    state[widget["key"]] = value
    widget["on_change"]()


def test_a_widget_that_the_user_moves_saves_and_stays_the_same_widget(state):
    saved = [0.4]
    widget = session.mirror("epsilon", saved[-1], saved.append)
    for value in (0.5, 0.4):
        send(state, widget, value)
        assert session.mirror("epsilon", saved[-1], saved.append)["key"] == widget["key"]
    assert saved == [0.4, 0.5, 0.4]


def test_a_stale_widget_does_not_undo_a_change_made_elsewhere(state):
    saved = [0.4]
    old = session.mirror("epsilon", saved[-1], saved.append)
    saved.append(1.7)  # A click on the curve.
    assert session.mirror("epsilon", saved[-1], saved.append)["key"] != old["key"]
    send(state, old, 0.4)
    assert saved == [0.4, 1.7]
