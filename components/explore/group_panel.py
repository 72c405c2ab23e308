"""The list of groups, and what is known of the selection."""

import numpy as np
import pandas as pd
import streamlit as st

from components import session, tables
from components.cards import review_cards
from components.explore import selection
from components.explore.selection import Selection
from components.shell import guard
from components.text import md, plural, swatch
from core import jobs
from core.analysis import groups, model_answers, review_map, reviews, themes, typical
from core.analysis.project import Project
from core.output.colours import GREY, colour
from core.themes import Theme, theme_name

MAX_TRANSLATED = 20


def group_list(found: groups.Groups, level: groups.Level, table: pd.DataFrame, height: int) -> None:
    """Click a row to select its group."""
    columns = {
        "name": tables.Column.TextColumn(level.capitalize(), width=225),
        "reviews": tables.Column.NumberColumn("Reviews", width=70),
    }
    if table["rating"].notna().any():
        columns["rating"] = tables.Column.NumberColumn("Rating", format="%.1f", width=60)
    cell = tables.clickable(
        table,
        columns,
        f"groups {found.stamp} {level} {st.session_state.get('selections')}",
        height,
        list(map(colour, table.index)),
    )
    if cell:  # Read on every run: a callback has only one chance.
        selection.choose_group(found, level, int(table.index[cell[0]]))
        st.rerun()


def with_outliers(found: groups.Groups, level: groups.Level) -> pd.DataFrame:
    table, count = found.tables[level], len(found.rows(level, -1))
    outliers = pd.DataFrame({"name": "Outliers that fit nowhere", "reviews": count}, [-1])
    return pd.concat([table, outliers]) if count else table


def outlier_text(found: groups.Groups) -> str:
    counts = found.outliers
    said = f"{plural(counts.found, 'outlier')} at this epsilon"
    if counts.attached:
        said += (
            f": {counts.attached:,} count in a cluster close by, and {counts.left:,} fit nowhere"
        )
    later = f" {plural(counts.unplaced, 'later review')} also fit nowhere." * bool(counts.unplaced)
    return f"{said}.{later}"


def details(project: Project, found: groups.Groups, chosen: Selection, taggable: bool) -> None:
    is_group = chosen.level is not None and chosen.number >= 0
    swatch(colour(chosen.number) if is_group else GREY, chosen.title)
    ratings = reviews.frame(project)["rating"].iloc[chosen.rows]
    rated = f", rated {ratings.mean():.1f}" if ratings.notna().any() else ""
    said = f"{plural(len(ratings), 'review')} ({len(ratings) / len(found.members):.1%}){rated}."
    if chosen.level and is_group:
        said += f" Keywords: {', '.join(found.tables[chosen.level]['keywords'][chosen.number])}"
    st.caption(md(said))
    if not len(chosen.rows):
        return
    if taggable:
        _tagger(project, chosen, chosen.title if is_group else chosen.query)
    names = ["Reviews", *[f"Clusters ({len(chosen.parts)})"] * bool(chosen.parts)]
    names = (names if chosen.level else names[::-1]) + ["Summary"] * is_group
    key = f"panel {st.session_state.get('selections')} {chosen.query}"
    for name, tab in zip(names, st.tabs(names, key=key, on_change="rerun"), strict=True):
        with tab:
            if tab.open and name == "Reviews":
                members(project, found, chosen)
            elif tab.open and name == "Summary" and chosen.level:
                st.text(groups.digest(project, chosen.level, chosen.number)[0])
            elif tab.open:
                group_list(found, "cluster", found.tables["cluster"].loc[list(chosen.parts)], 330)


def split_button(project: Project, found: groups.Groups, chosen: Selection) -> None:
    clusters = found.members["cluster"].iloc[chosen.rows].unique()
    generic = review_map.current(project).generic[
        review_map.placement(project).text_of[chosen.rows]
    ]
    if st.session_state.get("splitting") and jobs.unfinished(project):
        st.caption("Splitting…", width="content")
    elif chosen.level and chosen.number >= 0 and len(clusters) == 1 and not generic.all():

        def split() -> None:
            st.session_state["splitting"] = found.splits + 1
            groups.split(project, int(clusters[0]), found.stamp)

        hint = "Too broad? Cluster it again on its own."
        st.button("Split this cluster", type="tertiary", help=hint, on_click=session.action(split))


def members(project: Project, found: groups.Groups, chosen: Selection) -> None:
    rows = typical.typical_first(project, chosen.rows)
    rows = rows[np.argsort(rows != chosen.clicked, kind="stable")]
    part, frame = found.members.iloc[rows], reviews.frame(project).iloc[rows]
    names = np.array([*found.tables["cluster"]["name"], "Outlier"], object)
    notes = (
        names[part["cluster"]] + np.where(part["attached"], " (attached outlier)", "")
    ).tolist()
    cards = st.container()
    if (frame["language"] != "en").any() and st.toggle("Show English translations"):
        with guard():
            notes[:MAX_TRANSLATED] = model_answers.english(project, rows[:MAX_TRANSLATED])
    marked = [chosen.query.strip('"“”«» ')] * len(rows)
    with cards:
        key = f"selection {st.session_state.get('selections')} {chosen.query}"
        review_cards(project, rows, key, marked, notes, height=330, counted=False)


def _tagger(project: Project, chosen: Selection, suggestion: str) -> None:
    """Give these reviews to a new or existing theme, as examples."""
    box = f"tag {chosen.title} {len(chosen.rows)}"

    def tag(typed: str | None = None) -> None:
        name = theme_name(st.session_state[box] if typed is None else typed)
        themes.tag(project, [themes.Tagging(Theme(name), chosen.rows)], f"tagging “{name}”")
        session.notify(f"“{name}” now has these {plural(len(chosen.rows), 'review')} as examples.")

    with st.container(horizontal=True, gap="xsmall"):
        # In a form, the click takes what is in the box, whether or not Enter was pressed.
        with (
            st.form("tagger", border=False),
            st.container(horizontal=True, gap="xsmall", wrap=False),
        ):
            st.text_input(
                "Theme",
                suggestion,
                key=box,
                placeholder="Name a theme",
                label_visibility="collapsed",
            )
            st.form_submit_button("Tag as theme", type="primary", on_click=session.action(tag))
        if known := themes.current(project):
            with st.popover("Add to"):
                for theme in known:
                    add = session.action(tag, theme.name)
                    st.button(
                        md(theme.name), key=f"add to {theme.id}", type="tertiary", on_click=add
                    )
