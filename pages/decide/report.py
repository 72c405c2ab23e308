import streamlit as st

from components import session
from components.decide import report_adding, report_items, report_settings
from components.decide.filters import filters
from components.decide.report_files import Downloads
from components.language_model_wording import quote_translation
from core.analysis import findings, mentions, report, report_plan
from core.output.report import as_html, write

ITEM_HEIGHT = 135  # Generous, so that the preview shows every item without scrolling.

project = session.project()
findings.every(project)
with st.spinner("Counting the themes"):
    mentions.current(project)
report_settings.open_on_saved_filter(project)
wanted = filters(project)
downloads = Downloads(project, wanted)
content = report.content(project, wanted)
page = as_html(write(content))

editor, preview = st.columns([41, 59], gap="small")
with editor:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        report_adding.add_menu(project, content)
        undo = session.action(report_plan.undo, project)
        can_undo = report_plan.can_undo(project)
        st.button("Undo", icon=":material/undo:", on_click=undo, disabled=not can_undo)
    report_items.item_list(project, content)
    report_settings.settings(project)
    quote_translation(project, content.foreign_quotes, content.language)

with preview:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        report_settings.language(project)
        downloads.menu()
    with st.container():
        report_settings.weekly_filter(project, wanted)
    st.iframe(page, height=ITEM_HEIGHT * max(len(content.entries), 4), alt="The report")
