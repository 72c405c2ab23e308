"""The menu that downloads the report."""

import streamlit as st

from core.analysis.insights import Filter
from core.analysis.project import Project
from core.output.report import as_html, as_slides, compose
from core.output.report.document import Document

PPTX = "application/vnd.openxmlformats-officedocument.presentationml.presentation"


class Downloads:
    """Made as soon as the filter is known, and shown later.

    A file is written on the click, with the latest filter, so it holds what was typed just before
    even if the page is still catching up. The menu opens in the browser alone: one that the server
    controls can be closed again by the run that the typing started.
    """

    def __init__(self, project: Project, wanted: Filter) -> None:
        self._project, self._latest = project, st.session_state.setdefault("to_download", {})
        self._latest["filter"] = wanted

    def menu(self) -> None:
        with st.popover("Download", type="primary", icon=":material/download:", key="files"):
            for label, write_file, name, mime in (
                ("Web page (HTML)", lambda: as_html(self._document()), "report.html", "text/html"),
                ("PowerPoint slides", lambda: as_slides(self._document()), "report.pptx", PPTX),
            ):
                st.download_button(
                    label, write_file, name, mime, on_click="ignore", width="stretch"
                )
            st.caption("For a PDF, open the web page and print it.")

    def _document(self) -> Document:
        return compose(self._project, self._latest["filter"])
