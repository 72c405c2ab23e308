"""One review at a time, by keyboard."""

import numpy as np
import streamlit as st

from components import session
from components.shell import guard
from components.text import md, quote
from core.project import labels, queues, reviews, slow, themes
from core.project.project import Project

# Letters, since digits need Shift on AZERTY. Streamlit keeps C and R for itself.
LETTERS = "ABDEFGHIJKLMNOPQSTUVWXYZ"
KEYS = [f"{modifier}{letter}" for modifier in ("", "Shift+", "Alt+Shift+") for letter in LETTERS]
# Enter would otherwise press whatever the mouse clicked last, and not Save.
RELEASE_FOCUS = """<script>window.releaseFocus ??= event => event.detail && setTimeout(() => {
  if (location.pathname.endsWith('/label')
      && document.activeElement.matches('button, a, [role=tab], [type=checkbox], [type=radio]'))
    document.activeElement.blur();
}, 50);
document.addEventListener('click', window.releaseFocus, true)</script>"""
GOALS = (88, 150, 300)


@st.fragment
def labeller(project: Project, queue: queues.Queue) -> None:
    st.session_state["handled"] = False
    with st.container():
        session.show_notices()
    with guard():
        _progress(project, queue)
        card = queue.card(project)
        if card is None:
            st.success("There is nothing left in this queue.")
            st.button(
                "Back", shortcut="Left", disabled=not queue.place, on_click=queue.move, args=(-1,)
            )
        else:
            _card(project, queue, card)


def _progress(project: Project, queue: queues.Queue) -> None:
    truth, left = (
        labels.truth(project),
        int(queues.waiting(project, queue.kind, queue.labeller).sum()),
    )
    done = len(truth.scored) if queue.kind == "check" else int(truth.labelled.sum())
    if queue.kind in ("fill", "second"):
        st.progress(queue.place / max(queue.place + left, 1), f"{left:,} left")
    else:
        goal = min(next((goal for goal in GOALS if goal > done), done + left), done + left)
        st.progress(done / max(goal, 1), f"{done:,} labelled, of a goal of {goal:,}")


def _card(project: Project, queue: queues.Queue, card: queues.Card) -> None:
    state = st.session_state
    if state.get("card") is not card:
        state["card"], state["ticked"] = card, card.ticked
    review = reviews.reviews(project).iloc[card.row]
    with st.container(border=True):
        quote(review["text"], large=True)
        if state.get("in_english") and review["language"] != "en":
            with guard():
                quote(slow.english(project, np.array([card.row]))[0])

    press = session.action(_handle, project, queue, card)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Back", key="back", shortcut="Left", disabled=not queue.place, on_click=press)
        st.button("Skip", key="skip", shortcut="Right", on_click=press)
        verdict = "Save" if state["ticked"] else "None of these"
        st.button(
            verdict,
            key=f"save {card.row}",
            type="primary",
            shortcut="Enter",
            on_click=press,
            width=190,
        )
        if project.store.get("languages") != ["en"]:
            st.toggle("Show in English", key="in_english")
    with st.container(horizontal=True, gap="xsmall"):
        for index, theme in enumerate(themes.themes(project)):
            if theme.id in card.asked:
                ticked = theme.id in state["ticked"]
                st.button(
                    md(theme.name),
                    key=f"tick {theme.id}",
                    type="primary" if ticked else "secondary",
                    icon=f":material/{'check_box' if ticked else 'check_box_outline_blank'}:",
                    shortcut=KEYS[index] if index < len(KEYS) else None,
                    on_click=press,
                )


def _handle(project: Project, queue: queues.Queue, card: queues.Card) -> None:
    """Quick key presses reach the server together, so ticks are applied before any move."""
    state = st.session_state
    if state["handled"]:
        return
    state["handled"] = True
    state["ticked"] ^= {theme for theme in card.asked if state.get(f"tick {theme}")}
    if state.get(f"save {card.row}"):
        queue.save(project, card, state["ticked"])
    elif state.get("skip") or state.get("back"):
        queue.move(1 if state.get("skip") else -1)
