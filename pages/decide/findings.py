from functools import partial

import streamlit as st

from components import tables
from components.decide import finding_list
from components.decide.filters import filters
from components.decide.ticket import ticket
from components.extras import Extra
from components.first_look import project_or_sample
from components.language_model_wording import statement_rewording
from components.text import plural
from components.undo import undo_button
from core.analysis import findings, insights, news
from core.output import tickets

KINDS = {"problem": "Problems", "request": "Requests", "leaving": "Leaving"}
NOTHING = {
    "problem": "No specific problem is shared by several of these reviews.",
    "request": "No specific request is shared by several of these reviews.",
    "leaving": "No reason for leaving is shared by several of these reviews.",
}

project, whole = project_or_sample(findings.every)
within = insights.matching(project, filters(project))
found, latest = findings.current(project, within), news.latest(project)
placing = Extra(partial(findings.homes, project))  # The list waits for neither map nor themes.
homes = placing.value or {}

with st.container(horizontal=True, vertical_alignment="center"):
    kind = st.segmented_control(
        "Kind",
        list(KINDS),
        default="problem",
        required=True,
        format_func=KINDS.__getitem__,
        key="finding_kind",
        label_visibility="collapsed",
    )
    listed = [finding for finding in found if finding.kind == kind]
    st.space("stretch")
    undo_button(project)
    finding_list.dismissed(project)
    if whole and found and homes:
        tables.download("Export", "findings", partial(tickets.table, project, found))

if whole and kind == "leaving":
    finding_list.rivals(project, within)
if listed:
    left, right = st.columns([40, 60], gap="medium")
    with left:
        st.caption(f"{plural(len(listed), 'finding')}, ranked by size and harm.")
        new = {change.finding.id for change in latest.new} if latest else set()
        chosen = finding_list.finding_list(listed, homes, new, kind)
    with right:
        ticket(project, chosen, within, homes.get(chosen.id, ""), whole)
else:
    st.info(NOTHING[kind] if within.any() else "No review passes these filters.")

if whole:
    with st.expander("Expert settings"):
        statement_rewording(project, findings.quotes_to_reword(project))
placing.catch_up()
