from functools import partial

import streamlit as st

from components import session, tables
from components.label_files import agreement, label_importer
from components.labelling import RELEASE_FOCUS, labeller
from components.shell import guard
from core.project import exports, facts, labels, queues, themes

QUEUES: dict[queues.Kind, tuple[str, str]] = {
    "check": ("Check", "Drawn at random, with no suggestions. These labels score the methods."),
    "teach": ("Teach", "Picked to teach the most, with suggestions ticked. These never score."),
    "fill": ("Fill in", "Reviews labelled before a theme existed. Only that theme is asked."),
    "second": ("Second opinion", "Reviews that someone else labelled, without their answers."),
}


def label() -> None:
    known = themes.themes(session.project_with_themes())
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        name = session.who()
        kind = st.segmented_control(
            "Queue",
            list(QUEUES),
            default="check",
            required=True,
            format_func=lambda k: QUEUES[k][0],
            key="queue",
        )
        st.caption(QUEUES[kind][1], width="stretch")
    if kind != "fill" and (gaps := queues.waiting(project, "fill", name).sum()):
        st.info(f"{gaps:,} labelled reviews have no verdict on a newer theme. Choose Fill in.")
    if not name:
        st.info("Type your name to start. Each label records who gave it.")
        return
    key = f"queue {kind} {name} {[theme.id for theme in known]}"
    labeller(project, st.session_state.setdefault(key, queues.Queue(kind, name)))


project = session.project()
work, files, agree = st.tabs(
    ["Label reviews", "Import and export", "Agreement"], key="label_tab", on_change="rerun"
)
if work.open:
    with work, guard():
        label()
if files.open:
    with files, guard():
        label_importer(project)
        if len(labels.current(project)):
            tables.download("Export the labels", "labels", partial(exports.label_table, project))
if agree.open:
    with agree:
        agreement(project)
st.html(RELEASE_FOCUS, unsafe_allow_javascript=True)
facts.read_ahead(project)
