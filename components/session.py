"""The open project, who is working, and how a page stops or reports."""

import getpass
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn
from urllib.parse import quote, unquote

import streamlit as st

from components import access
from components.text import md
from core import jobs
from core.analysis import home, reviews, themes
from core.analysis.error_messages import explain
from core.analysis.project import NotReady, Project

NAME_COOKIE = "themescope_name"


class Missing(Exception):
    """The page has nothing to show until something is done on another page."""

    def __init__(self, message: str, page: str) -> None:
        super().__init__(message)
        self.page = page


def stem() -> str | None:
    """The open project's file. It is in the address too, so that a refresh keeps it."""
    return st.session_state.get("project")


def switch_to(project: Project | None) -> None:
    """Forget every widget's state, which belongs to the project being left."""
    for key in set(st.session_state) - {"who", "notices", "page"}:
        del st.session_state[key]
    st.query_params.pop("project", None)
    st.session_state["project"] = project.store.path.stem if project else None


def project() -> Project:
    """The open project, which has reviews."""
    if (file := stem()) is None:
        raise Missing("No project is open. Add some reviews, or open the demo.", "Reviews")
    opened = home.open_project(home.path_of(file))
    if not reviews.sources(opened):
        raise Missing("This project has no reviews yet.", "Reviews")
    return opened


def project_with_themes() -> Project:
    opened = project()
    if not themes.current(opened):
        raise Missing(
            "There are no themes yet. Accept the suggested ones, or type yours.", "Themes"
        )
    return opened


def name() -> str:
    """Who is working: the name that labels and ratings are saved under. A team's starts empty."""
    if "who" not in st.session_state:
        default = ""
        if not access.is_team():
            with suppress(OSError, KeyError):
                default = getpass.getuser()
        # A cookie, since a name in the address would go to whoever is sent the link.
        st.session_state["who"] = unquote(st.context.cookies.get(NAME_COOKIE, "")) or default
    return st.session_state["who"]


def who() -> str:
    """Ask for that name."""
    typed = st.text_input("Your name", name(), max_chars=60, key="name_box", width=180).strip()
    st.session_state["who"] = typed
    return typed


def remember_name() -> None:
    if known := st.session_state.get("who"):
        cookie = f"{NAME_COOKIE}={quote(known, safe='')}; path=/; samesite=lax"
        st.html(f"<script>document.cookie = '{cookie}'</script>", unsafe_allow_javascript=True)


def notify(*messages: str, error: bool = False) -> None:
    """Shown at the top of the page from its next run, until the user does something else."""
    st.session_state.setdefault("notices", []).append((messages, error))


def show_notices() -> None:
    st.session_state["notices_shown"] = st.session_state.pop("notices", [])
    for messages, error in st.session_state["notices_shown"]:
        (st.error if error else st.success)("  \n".join(map(md, messages)))


def refresh() -> NoReturn:
    """Run the page again unasked, as when a job ends. Its notices stay: they may be unread."""
    shown = st.session_state.pop("notices_shown", [])
    st.session_state["notices"] = shown + st.session_state.get("notices", [])
    st.rerun()


def mirror[Value](name: str, saved: Value, save: Callable[[Value], object]) -> dict[str, Any]:
    """The `key` and `on_change` of a widget whose default is a saved value.

    When something else changes that value, the widget is made anew. A run that the browser had
    already asked for still brings the old widget's value, which must not pass for a change.
    """
    held = st.session_state.setdefault(f"{name} widgets", [saved])  # Each one's last value.
    if held[-1] != saved:
        held.append(saved)
    number = len(held) - 1
    key = f"{name} {number}"

    def changed() -> None:
        if (value := st.session_state[key]) != held[number]:
            held[number] = value
            save(value)

    return {"key": key, "on_change": action(changed)}


def action(
    work: Callable[..., object], *args: Any, done: str = "", **options: Any
) -> Callable[[], None]:
    """A widget's callback: an error becomes a sentence, and long work becomes a job."""
    return partial(_run, partial(work, *args, **options), done)


def _run(work: Callable[[], object], done: str) -> None:
    try:
        try:
            work()
        except NotReady as needed:
            jobs.submit(project(), needed.task)
            return
    except Exception as error:
        notify(explain(error), error=True)
    else:
        if done:
            notify(done)
