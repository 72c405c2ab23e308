"""The filter that the Decide pages share. It is always in view, and survives a change of page."""

from dataclasses import replace
from datetime import date
from typing import Any

import streamlit as st

from components.text import md
from core.analysis import releases, reviews
from core.analysis.insights import Filter
from core.analysis.project import Project

MAX_VALUES = 200
SHOWN_VALUES = 3
ANY_DATE = date(1900, 1, 1), date(2200, 1, 1)  # Streamlit drops a date outside its bounds.


def segment_values(project: Project, name: str) -> list[str]:
    values = reviews.segments(project)[name].value_counts().drop("", errors="ignore")
    is_version = name == releases.segment(project)
    return sorted(values.index[:MAX_VALUES], key=releases.order if is_version else str.casefold)


def filters(project: Project) -> Filter:
    """The search box, the other filters, and a button to remove each one that is active.

    They share a row. A search applies as the mouse goes down on another button, and a new row
    would move that button away before the mouse comes up.
    """
    wanted = _current()
    with st.container(horizontal=True, vertical_alignment="center"):
        key = _key("search")
        st.text_input(
            "Search",
            wanted.search,
            placeholder="Search by meaning or words, such as “cannot log in”",
            icon=":material/search:",
            label_visibility="collapsed",
            key=key,
            on_change=lambda: _change(search=st.session_state[key].strip()),
        )
        with st.container(horizontal=True, width="content", gap="xsmall"):
            for number, (said, without) in enumerate(_active(wanted)):
                st.button(
                    md(said),
                    key=f"remove filter {number}",
                    icon=":material/close:",
                    icon_position="right",
                    on_click=set_filter,
                    args=(without,),
                )
        with st.popover("Filters", icon=":material/filter_list:"):
            _controls(project, wanted)
    return wanted


def set_filter(wanted: Filter) -> None:
    """For a callback. The widgets are made anew, so that they show it."""
    st.session_state["filter"] = wanted
    st.session_state["filter_version"] = st.session_state.get("filter_version", 0) + 1


def _controls(project: Project, wanted: Filter) -> None:
    dates, scale = reviews.frame(project)["date"].dropna(), reviews.scale(project)
    if len(dates):
        whole = dates.min().date(), dates.max().date()
        keys = _key("from"), _key("to")

        def choose_dates() -> None:
            typed = [st.session_state[key] or end for key, end in zip(keys, whole, strict=True)]
            _change(dates=None if tuple(typed) == whole else tuple(typed))

        with st.container(horizontal=True):
            for label, key, day in zip(("From", "To"), keys, wanted.dates or whole, strict=True):
                st.date_input(
                    label, day, *ANY_DATE, key=key, on_change=choose_dates, format="DD/MM/YYYY"
                )
    if scale:

        def choose_ratings() -> None:
            chosen = st.session_state[_key("ratings")]
            _change(ratings=None if chosen == scale else chosen)

        shown, key = wanted.ratings or scale, _key("ratings")
        st.slider("Ratings", *scale, shown, 1.0, "%g", key, on_change=choose_ratings)
    for name in reviews.segments(project):
        chosen = dict(wanted.segments).get(name, ())
        st.multiselect(
            md(name),
            list(dict.fromkeys([*segment_values(project, name), *chosen])),
            chosen,
            key=_key(f"segment {name}"),
            on_change=_choose_values,
            args=(name,),
        )
    if not scale and dates.empty and reviews.segments(project).columns.empty:
        st.caption("These reviews have no ratings, dates or segments to filter by.")


def _choose_values(name: str) -> None:
    chosen = dict(_current().segments) | {name: tuple(st.session_state[_key(f"segment {name}")])}
    _change(segments=tuple((segment, values) for segment, values in chosen.items() if values))


def _active(wanted: Filter) -> list[tuple[str, Filter]]:
    """Each active filter in words, with what is left without it."""
    active = []
    if wanted.search:
        active.append((f"“{wanted.search}”", replace(wanted, search="")))
    if wanted.dates:
        said = "{:%d %b %Y} to {:%d %b %Y}".format(*wanted.dates)
        active.append((said, replace(wanted, dates=None)))
    if wanted.ratings:
        said = " to ".join(f"{rating:g}" for rating in dict.fromkeys(wanted.ratings))
        active.append((f"Rated {said}", replace(wanted, ratings=None)))
    for name, values in wanted.segments:
        more = f" and {len(values) - SHOWN_VALUES} more" * (len(values) > SHOWN_VALUES)
        others = tuple(segment for segment in wanted.segments if segment[0] != name)
        said = f"{name}: {', '.join(values[:SHOWN_VALUES])}{more}"
        active.append((said, replace(wanted, segments=others)))
    return active


def _current() -> Filter:
    return st.session_state.get("filter", Filter())


def _change(**changes: Any) -> None:
    st.session_state["filter"] = replace(_current(), **changes)


def _key(name: str) -> str:
    return f"filter {name} {st.session_state.get('filter_version', 0)}"
