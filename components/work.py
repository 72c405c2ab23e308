"""Progress, time left and cancel, for the jobs of the open project."""

import json

import streamlit as st

from components import session
from components.text import duration, md
from core.errors import Refusal
from core.project import home, jobs
from core.project.project import NotReady, Project
from core.project.store import DISK_FULL

# Their ends are told once, wherever the user is. Other jobs report on the page that needs them.
ANNOUNCED = ("model", "split", "regroup", "wording", "topics", "cluster-topics")


def wait_for(project: Project, needed: NotReady) -> None:
    """Start the job that a page needs and show it in the page's place, or say why it stopped."""
    job = jobs.find(project, needed.kind, **needed.params)
    if job and job.state in ("failed", "cancelled"):
        st.warning(md(job.message))
        again = session.action(jobs.submit, project, job.kind, **json.loads(job.params))
        st.button("Try again", type="primary", on_click=again, key=f"again {job.kind}")
        return
    jobs.submit(project, needed.kind, **needed.params)
    if not st.session_state["waiting"]:
        st.session_state["waiting"] = True
        with st.container(border=True):
            _watch(project, jobs.unfinished(project))
            st.caption("You can change page or refresh: the work goes on, and resumes if stopped.")


def sidebar() -> None:
    if not (stem := session.stem()):
        return
    try:
        project = home.open_project(home.path_of(stem))
        every = jobs.jobs(project)
    except Refusal:
        return  # The page has said so.
    for job in every:
        if job.kind in ANNOUNCED and job.state not in jobs.UNFINISHED:
            jobs.dismiss(project, job)
            if job.message:
                session.notify(job.message, error=job.state == "failed")
                st.rerun()
    if (waiting := jobs.unfinished(project)) and not st.session_state["waiting"]:
        _watch(project, waiting)


@st.fragment(run_every=0.5)
def _watch(project: Project, at_first: list[jobs.Job]) -> None:
    try:
        waiting = jobs.unfinished(project)
    except Refusal:
        waiting = []
    if not waiting or len(waiting) < len(at_first):
        st.rerun()
    if home.is_full():  # The worker could not even record its failure.
        st.error(DISK_FULL)
    job = waiting[0]
    left = f": about {duration(job.seconds_left)} left" if job.seconds_left else "…"
    st.progress(job.fraction or 0.0, md((job.message or "Starting") + left))
    st.button("Cancel", on_click=session.action(jobs.cancel, project), key="cancel_jobs")
