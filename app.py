"""Navigation and the access check."""

import streamlit as st

from components import access, shell
from components.pages import PAGES

st.set_page_config(
    page_title="Themescope", page_icon="🔭", layout="wide", initial_sidebar_state=220
)
sections: dict[str, list] = {}
for spec in PAGES.values():
    page = st.Page(spec.path, title=spec.title, icon=f":material/{spec.icon}:")
    sections.setdefault(spec.section, []).append(page)
current = st.navigation(sections)
if access.granted():
    shell.show(PAGES[current.title], current.run)
