"""The choices that hold for the whole report: its filter, language and title."""

import streamlit as st

from components import session
from components.decide.filters import set_filter
from components.text import md
from core.analysis import report_plan
from core.analysis.insights import Filter
from core.analysis.project import Project
from core.output.report.language import described_filter


def open_on_saved_filter(project: Project) -> None:
    """Once a session, unless the user has come with a filter of their own."""
    state = st.session_state
    if not state.get("report_opened") and state.get("filter", Filter()) == Filter():
        set_filter(report_plan.saved_filter(project))
    state["report_opened"] = True


def weekly_filter(project: Project, wanted: Filter) -> None:
    """A filter is saved only on request: one left on from another page must not change next
    week's report."""
    saved = report_plan.saved_filter(project)
    if report_plan.is_saved(project, wanted):
        if saved != Filter():
            st.caption("This filter is saved with the report.")
        return
    described = described_filter(saved)
    covers = f"has another filter: {described}" if described else "covers all reviews"
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(
            md(f"The saved report, which the weekly command writes, {covers}."), width="stretch"
        )
        st.button(
            "Save it with no filter" if wanted == Filter() else "Save this filter with it",
            type="tertiary",
            icon=":material/save:",
            on_click=session.action(report_plan.save_filter, project, wanted),
        )


def language(project: Project) -> None:
    code = report_plan.current(project).language
    key = f"report language {code}"
    st.segmented_control(
        "Language",
        list(report_plan.LANGUAGES),
        default=code,
        required=True,
        format_func=report_plan.LANGUAGES.__getitem__,
        key=key,
        label_visibility="collapsed",
        on_change=session.action(
            lambda: report_plan.choose_language(project, st.session_state[key])
        ),
    )


def settings(project: Project) -> None:
    plan = report_plan.current(project)
    key = f"report title {plan.title}"
    st.text_input(
        "Title",
        plan.title,
        max_chars=report_plan.LONGEST_TITLE,
        key=key,
        placeholder="Automatic",
        on_change=session.action(lambda: report_plan.retitle(project, st.session_state[key])),
    )
    st.caption(
        "Every change is saved, and `themescope report --project` follows it. Findings that are "
        "not pinned are chosen afresh after each import."
    )
    if (plan.items, plan.left_out) != (report_plan.Plan().items, ()):
        st.button(
            "Back to the automatic items",
            type="tertiary",
            icon=":material/restart_alt:",
            help="Drops your order, quotes, sentences and comparisons. Undo brings them back.",
            on_click=session.action(report_plan.reset, project),
        )
