"""From uploaded files or pasted text to a project, with a preview and the columns to correct."""

from typing import Any

import pandas as pd
import streamlit as st

from components import charts, session, tables
from components.explore.file_settings import DATE_ORDERS, chosen_columns, chosen_table, remembered
from components.pages import PAGES
from components.text import md, plural
from core import jobs
from core.analysis import (
    embeddings,
    findings_search,
    first_look,
    home,
    imports,
    review_map,
    reviews,
)
from core.analysis.project import Project
from core.errors import Refusal
from core.reviews import MAX_FILE_MB, MAX_ROWS, Reading


def importer(project: Project | None) -> None:
    """Add to `project`, or make a new one."""
    owner = project.store.path.stem if project else ""  # A file waits for this project only.
    upload, paste = st.tabs(["Upload files", "Paste text"])
    files = upload.file_uploader(
        f"CSV, Excel, JSON, XML, Parquet, zip or plain text, up to {MAX_ROWS:,} reviews",
        accept_multiple_files=True,
        max_upload_size=MAX_FILE_MB,
        key=f"files for {owner}",
    )
    pasted = paste.text_area(
        "One review a line, or cells from a spreadsheet", key=f"pasted for {owner}"
    )
    sources = [(file.file_id, file.name, file.getvalue()) for file in files]
    if pasted.strip():
        sources.append((str(hash(pasted)), "pasted.txt", pasted.encode()))
    if not sources:
        st.session_state.pop("read", None)
        return
    confirm = st.container(horizontal=True, vertical_alignment="bottom")
    previews = [(name, _preview(project, key, name, data)) for key, name, data in sources]
    ready = [(name, reading) for name, reading in previews if reading]
    waiting = len(previews) - len(ready)
    inputs = [id(reading) for _, reading in ready], _earlier(project)
    outcomes = remembered("outcomes", inputs, lambda: _counts(project, ready))
    new, known, changed, has_effect = outcomes
    if ready:
        remembered(
            "model", inputs, lambda: jobs.worker.get_ready(imports.model_for(project, ready))
        )
    suggested = home.free_name(sources[0][1].partition(".")[0])
    name = "" if project else confirm.text_input("Project name", suggested, width=320)
    label = f"Import {plural(new, 'review')}" if new and not waiting else "Import"
    clicked = confirm.button(label, type="primary", disabled=bool(waiting) or not has_effect)
    if waiting:
        confirm.caption("Settle the question or the problem below first.")
    elif project or known or changed:
        counts = f"**{new:,}** new · **{known:,}** known · **{changed:,}** changed"
        confirm.markdown(counts, width="content")
        confirm.caption(
            "Known reviews are not added again. Changed ones take their new text or rating, and "
            "keep their labels."
            if has_effect
            else "The project already has all of this.",
            width="stretch",
        )
    if clicked:
        with st.spinner("Saving the reviews"):
            _import(project, name, ready)
    charts.load_ahead()


def _counts(project: Project | None, files: imports.Files) -> tuple[int, int, int, bool]:
    """New, known and changed reviews, and whether anything at all would be saved."""
    outcomes = imports.preview(project, files)
    return (
        sum(outcome.new for outcome in outcomes),
        sum(outcome.known for outcome in outcomes),
        sum(outcome.changed for outcome in outcomes),
        any(outcome.saved for outcome in outcomes),
    )


def _earlier(project: Project | None) -> list[str]:
    return [source.added for source in reviews.sources(project)] if project else []


def _import(project: Project | None, name: str, files: imports.Files) -> None:
    is_first = not _earlier(project)
    target = project or home.create(name)
    try:
        notices = imports.add(target, files)
    except Exception:
        if project is None:
            home.delete(target.store.path)
        raise
    tasks = [review_map.DrawMap(), findings_search.FindFindings(), embeddings.ReadPassages()]
    if is_first:
        tasks = [first_look.TakeFirstLook(), *tasks, first_look.DropFirstLook()]
    for task in tasks:
        jobs.submit(target, task)
    session.switch_to(target)
    if not is_first:
        session.notify(*notices)
    st.switch_page(PAGES["Clusters" if is_first else "Findings"].path)


def _preview(project: Project | None, key: str, name: str, data: bytes) -> Reading | None:
    """The file as it will be read, or None until its problem or question is settled."""
    with st.container(border=True):
        st.markdown(f"**{md(name)}**")
        result, settings = st.container(), st.expander("Correct how this file is read")
        try:
            with settings:
                table = chosen_table(key, name, data)
                inputs = table.sheet, table.frame.shape, _earlier(project)
                usual = remembered(
                    f"{key} usual", inputs, lambda: imports.usual_columns(project, table)[0]
                )
                chosen = chosen_columns(f"{key} {inputs}", table, usual)

            def read(slot: str, choices: dict[str, Any]) -> Reading:
                return remembered(
                    f"{key} {slot}",
                    (inputs, choices),
                    lambda: imports.read(project, table, **choices),
                )

            reading = read("reading", chosen)
            if reading.ambiguous_dates:
                question = "The dates in this file can be read two ways. Which is right?"
                if answer := result.radio(question, list(DATE_ORDERS), None, key=f"{key} order"):
                    reading = read("dated", chosen | {"day_first": DATE_ORDERS[answer]})
        except Refusal as refusal:
            result.error(md(refusal))
            return None
        with result:
            st.caption("  \n".join(map(md, reading.notices)))
            sample = reading.reviews.head(50)
            shown = sample.assign(date=pd.to_datetime(sample["date"]))
            tables.review_list(shown, f"{key} preview", 230, counted=False)
        return None if reading.ambiguous_dates else reading
