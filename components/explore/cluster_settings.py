"""The Clusters page's expert settings, and the optional language model."""

import streamlit as st

from components import session
from components.language_model import is_ready, send_button
from core.analysis import groups, review_map, rewording
from core.analysis.project import Project

SPACES = {"umap": "UMAP, 5 dimensions", "pca": "PCA, 10 dimensions", "raw": "Raw embeddings"}


def cluster_settings(project: Project, found: groups.Groups) -> None:
    (space, min_samples), choice = review_map.space(project), groups.choice(project)
    state = st.session_state
    state["space"], state["min_samples"] = space, min_samples
    state["categories"], by_dichotomy = choice.categories, choice.search == "dichotomy"
    respace = session.action(
        lambda: review_map.choose_space(project, state["space"], state["min_samples"])
    )
    first, second, third = st.columns(3)
    first.number_input(
        "Number of categories",
        1,
        50,
        None,
        key="categories",
        help="Clusters are merged until this many broad groups are left.",
        placeholder=f"{len(found.tables['category'])}, chosen from the data",
        on_change=session.action(lambda: groups.choose(project, categories=state["categories"])),
    )
    second.selectbox(
        "Space that DBSCAN runs in",
        list(SPACES),
        format_func=SPACES.__getitem__,
        key="space",
        help="UMAP pulls alike reviews together before clustering, and nearly always does best. "
        "PCA and raw embeddings skip that step. The map itself is always drawn with UMAP.",
        on_change=respace,
    )
    third.number_input(
        "Reviews that start a cluster (min\\_samples)",
        2,
        100,
        key="min_samples",
        on_change=respace,
        help="A review needs this many within epsilon. More gives fewer, denser clusters.",
    )
    st.toggle(
        "Find epsilon by dichotomy search, and draw its steps on the curve",
        by_dichotomy,
        help="A simple search: it halves its way to several clusters, then raises epsilon until at "
        "most half the reviews are outliers. The recommended epsilon usually groups better.",
        **session.mirror(
            "dichotomy",
            by_dichotomy,
            lambda is_on: groups.choose(project, search="dichotomy" if is_on else "recommended"),
        ),
    )
    if found.splits:
        st.button("Undo the splits", on_click=session.action(groups.undo_splits, project))


def language_model(project: Project, found: groups.Groups, level: groups.Level) -> None:
    if not len(found.tables[level]):
        return
    if st.toggle("Let a language model rewrite the names and summaries") and is_ready():
        named = rewording.has_named_groups(project, level)
        send_button(project, rewording.NameGroups(level), "Send and rewrite", named)
    if rewording.has_named_groups(project, level):
        restore = session.action(rewording.restore_group_names, project, level)
        st.button("Bring back the built-in names", on_click=restore)
