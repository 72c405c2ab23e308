"""What surrounds every page: the project, the title, the next step, jobs and errors."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from importlib import import_module

import streamlit as st

from components import access, session, work
from components.pages import PAGES, Page
from components.text import md
from core import jobs
from core.analysis import home
from core.analysis.error_messages import explain
from core.analysis.project import NotReady
from core.store import folder

STYLE = """<style>
[data-testid=stMainBlockContainer] { padding: 2.6rem 2rem 3rem; }
[data-testid=stHeader] { background: transparent; pointer-events: none; }
[data-testid=stHeader] button { pointer-events: auto; }
h1 { padding: 0 !important; }
[data-testid=stCaptionContainer] { opacity: .85; }
[data-testid=stSidebarHeader]::before { content: "Themescope"; font-weight: 700;
  font-size: 1.15rem; white-space: nowrap; }
.st-key-finding_list button { padding: .4rem .7rem; }
.st-key-finding_list button * { justify-content: flex-start; text-align: left; }
[class*=st-key-finding_chosen] button { border-color: #0072B2; background: #0072B218; }
button.copy { font: inherit; font-size: .93rem; color: #fff; background: #0072B2; border: 0;
  border-radius: .5rem; height: 2.5rem; width: 8rem; cursor: pointer; }
div:has(> .st-key-unseen) { position: fixed; top: 0; visibility: hidden; }
div:has(> .st-key-notices) { position: sticky; top: .5rem; z-index: 99; }
.st-key-notices [data-testid=stAlert] { background: Canvas; border-radius: .5rem; }
form[action] button { font: inherit; color: inherit; background: none; border: 0; padding: 0;
  text-decoration: underline; cursor: pointer; }
.quote, .review { white-space: pre-wrap; overflow-wrap: anywhere; overflow-y: auto; }
.quote { border-left: 3px solid #9AA0A866; padding-left: .7em; max-height: 6.5em; }
.review { font-size: 1.2rem; min-height: 4.6em; max-height: 12em; }
.named { font-size: 1.15rem; font-weight: 600; overflow-wrap: anywhere; }
.named i { display: inline-block; width: .7em; height: .7em; border-radius: 50%;
  margin-right: .45em; }
</style>"""
LATER_IMPORTS = ("core.output.report", "scipy.spatial", "scipy.stats", "plotly.graph_objects")


def show(page: Page, run: Callable[[], None]) -> None:
    st.html(STYLE)
    if st.session_state.get("page") != page.title:
        st.session_state.pop("cancelled", None)
    st.session_state["page"] = page.title
    names: dict[str, str] = {}
    with guard():
        folder.start_log()
        names = home.projects()
        _choose_project(names)
    gone = (stem := session.stem()) is not None and stem not in names
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(page.title, anchor=False, width="content")
        st.caption(page.question, width="stretch")
        if page.next and stem and not gone:
            link(page.next, f"Next: {page.next}")
    with st.container(
        key="notices"
    ):  # Always there, so that a notice does not rebuild the page under it.
        session.show_notices()
    st.session_state["waiting"] = False
    with guard():
        _say_gone() if gone else run()
    with st.sidebar:
        with guard():
            work.sidebar()
        access.sign_out_button()
        session.remember_name()
    _warm_up()


@contextmanager
def guard() -> Iterator[None]:
    """Turn whatever stops this part of a page into something that a user can act on."""
    try:
        try:
            yield
        except NotReady as needed:
            work.wait_for(session.project(), needed)
    except session.Missing as missing:
        st.info(md(missing))
        link(missing.page, f"Go to {missing.page}")
    except Exception as error:
        st.error(md(explain(error)))


def link(title: str, label: str) -> None:
    st.page_link(
        PAGES[title].path, label=label, icon=":material/arrow_forward:", icon_position="right"
    )


def _choose_project(names: dict[str, str]) -> None:
    if "project" not in st.session_state:
        st.session_state["project"] = st.query_params.get("project") or next(iter(names), None)
    if current := session.stem():
        st.query_params["project"] = current
    if names:
        # Sorted by name, and keyed by what it shows, so that it never holds a stale choice.
        options = sorted(names, key=lambda stem: names[stem].casefold())
        key = f"project_box {current} {names.get(current or '')}"
        st.sidebar.selectbox(
            "Project",
            options,
            options.index(current) if current in names else None,
            names.__getitem__,
            key=key,
            placeholder="New project",
            on_change=partial(_open, key),
        )
    if current == home.DEMO:
        st.sidebar.caption("An invented app. Its reviews are model-written and model-labelled.")


def _say_gone() -> None:
    """Never open another in its place: a pending import or label would go into that one."""
    st.warning("This project has been deleted. Choose another in the sidebar, or start a new one.")
    if st.button("New project", icon=":material/add:"):
        session.switch_to(None)
        st.switch_page(PAGES["Reviews"].path)


def _open(box: str) -> None:
    if stem := st.session_state.get(box):  # Leaving a project empties the box too.
        session.switch_to(None)
        st.session_state["project"] = stem


@cache
def _warm_up() -> None:
    """Once the first page is up, load the rest while the user picks a file."""
    jobs.worker.start()
    threading.Thread(target=lambda: list(map(import_module, LATER_IMPORTS)), daemon=True).start()
