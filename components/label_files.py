"""Importing labels, and settling differences between labellers."""

import streamlit as st

from components import session, tables
from components.text import md, quote
from core.project import labels, reviews, themes
from core.project.project import Project
from core.reviews import MAX_FILE_MB, LabelReading, read_table

SHOWN_DIFFERENCES = 5


def label_upload(project: Project, prompt: str, key: str) -> tuple[str, LabelReading] | None:
    """An uploaded label file's name and contents, after saying what matched and what did not."""
    turn = st.session_state.get("label_turn", 0)
    file = st.file_uploader(prompt, key=f"{key} {turn}", max_upload_size=MAX_FILE_MB)
    if file is None:
        return None
    table = read_table(file.getvalue(), file.name)
    reading = labels.read(project, table, unfinished=True)
    if reading.blank_tail and st.checkbox(
        f"The last {reading.blank_tail:,} rows are blank because these reviews have no theme"
    ):
        reading = labels.read(project, table, unfinished=False)
    st.caption("  \n".join(map(md, reading.notices)))
    if len(reading.unmatched):
        st.dataframe(reading.unmatched.rename(columns=str.capitalize), hide_index=True, height=150)
    return file.name, reading


def clear_upload() -> None:
    st.session_state["label_turn"] = st.session_state.get("label_turn", 0) + 1


def label_importer(project: Project) -> None:
    prompt = "An id or text column, and a themes column or a 0/1 column for each theme"
    if upload := label_upload(project, prompt, "labels"):
        name, reading = upload
        labeller: str | None = name
        earlier = labels.earlier_files(project, reading)
        if earlier and name not in earlier:
            labeller = st.radio(
                "Some of these reviews already have imported labels. What is this file?",
                [*earlier, name],
                None,
                lambda who: (
                    "A second person's opinion"
                    if who == name
                    else md(f"A correction of {who or 'those labels'}")
                ),
            )
        random = st.checkbox("These reviews were picked at random, so they can correct the shares")

        def add() -> None:
            labels.add(project, reading, labeller or "", random)
            clear_upload()

        done = f"Imported the labels of {reading.labels['key'].nunique():,} reviews."
        st.button(
            "Import these labels",
            type="primary",
            disabled=labeller is None or reading.labels.empty,
            on_click=session.action(add, done=done),
        )


def agreement(project: Project) -> None:
    table = labels.agreement(project)
    if table.empty:
        st.info("No review has two labellers yet. Ask a colleague for a Second opinion.")
        return
    left, right = st.columns(2, gap="medium")
    left.dataframe(
        table.assign(agree=100 * table["agree"]),
        hide_index=True,
        placeholder="",
        column_config={
            "theme": "Theme",
            "reviews": "Reviews",
            "agree": tables.percent("Same verdict"),
            "alpha": tables.number("Agreement", hint="Krippendorff's alpha"),
        },
    )
    left.caption("Agreement is 1 when perfect and 0 by chance. Under 0.67, clarify the theme.")
    differences = list(labels.differences(project).groupby(["row", "theme"]))
    right.markdown(f"**Differences to settle: {len(differences):,}**")
    for _, votes in differences[:SHOWN_DIFFERENCES]:
        row, theme = int(votes["row"].iloc[0]), themes.themes(project)[votes["theme"].iloc[0]]
        with right.container(border=True):
            quote(reviews.reviews(project)["text"].iloc[row])
            said = (
                f"{who}: {'yes' if yes else 'no'}"
                for who, yes in zip(votes["labeller"], votes["present"], strict=True)
            )
            st.caption(md(f"{theme.name}? {', '.join(said)}"))
            with st.container(horizontal=True):
                for verdict, present in (("It has this theme", True), ("It does not", False)):
                    settle = session.action(labels.settle, project, row, theme.id, present)
                    st.button(verdict, key=f"settle {row} {theme.id} {present}", on_click=settle)
