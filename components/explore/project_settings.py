"""Backing up, renaming and deleting a project, and choosing its models."""

from functools import partial
from pathlib import Path

import streamlit as st

from components import session
from components.language_model import endpoint_settings
from components.shell import guard
from components.text import md
from core import jobs
from core.analysis import embeddings, home, model_answers
from core.analysis.project import Project
from core.text import entailment, models


def backup_opener() -> None:
    file = st.file_uploader("A backup made by Themescope", type=home.SUFFIX.lstrip("."))
    if file:
        session.switch_to(home.restore(file.getvalue()))
        st.rerun()


def project_settings(project: Project) -> None:
    with (
        st.form("rename", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input("Project name", project.name, key="new_name", width=320)
        rename = session.action(lambda: home.rename(project, st.session_state["new_name"]))
        st.form_submit_button("Rename", on_click=rename)
    with st.container(horizontal=True):
        st.download_button(
            "Download a backup",
            partial(home.backup, project),
            project.store.path.name,
            icon=":material/download:",
            on_click="ignore",
            help="One file with everything. It opens on any computer that has Themescope.",
        )
        delete_button(project.store.path, project.name)
    with st.expander("Your own language model (optional)"):
        endpoint_settings()
    with st.expander("Expert settings: models"), st.form("models", border=False):
        chosen, automatic = model_answers.chosen_models(project), embeddings.model_name(project)
        for key, heading, value, default in (
            (
                "model",
                "Embeddings: a sentence-transformers name or folder",
                chosen.embeddings,
                automatic,
            ),
            (
                "translator",
                "Translation: a sequence-to-sequence model",
                chosen.translator,
                "Helsinki-NLP opus-mt",
            ),
            ("entailer", "Entailment: an NLI model", chosen.entailer, entailment.MODEL),
        ):
            st.text_input(heading, value, placeholder=default, key=key)
        if automatic != (in_full := models.in_full(automatic)):
            st.caption(
                "A large project is read quickly, which is a little less accurate. To read it in "
                f"full, type `{in_full}` under Embeddings."
            )
        st.caption("Other embeddings redraw the clusters. Themes, examples and labels are kept.")
        st.form_submit_button("Use these models", on_click=session.action(_choose_models, project))


def delete_button(path: Path, name: str) -> None:
    if st.button("Delete this project", icon=":material/delete:"):
        _confirm_deletion(path, name)


@st.dialog("Delete this project?")
def _confirm_deletion(path: Path, name: str) -> None:
    st.markdown(f"**{md(name)}** will be gone for good: reviews, themes, labels and embeddings.")
    if st.button("Delete for good", type="primary"):
        with guard():
            jobs.worker.stop()
            home.delete(path)
            session.switch_to(None)
            st.rerun()


def _choose_models(project: Project) -> None:
    typed = (st.session_state[key].strip() for key in ("model", "translator", "entailer"))
    model_answers.choose_models(project, model_answers.ModelChoice(*typed))
