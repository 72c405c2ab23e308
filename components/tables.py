"""Lists of reviews, and downloads."""

import zlib
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from core.reviews import to_csv, to_xlsx

MAX_LISTED = 1000
Column = st.column_config


def review_list(
    frame: pd.DataFrame, key: str, height: int = 300, counted: bool = True, **extra: str
) -> None:
    """The first reviews of `frame`, with its `extra` columns under the given headings."""
    shown = frame.head(MAX_LISTED)
    columns: dict[str, Any] = {"text": Column.TextColumn("Review", width=780 - 250 * len(extra))}
    columns |= {name: Column.TextColumn(heading, width=250) for name, heading in extra.items()}
    if shown["rating"].notna().any():
        columns["rating"] = Column.NumberColumn("Rating", width=60)
    if shown["date"].notna().any():
        columns["date"] = Column.DateColumn("Date", width=95)
    st.dataframe(
        shown[list(columns)],
        column_config=columns,
        hide_index=True,
        height=min(height, 38 + 61 * len(shown)),
        row_height=61,  # Tall enough for Streamlit to wrap the text.
        placeholder="",
        key=key,
    )
    count = f"The first {MAX_LISTED:,} of {len(frame):,}" if len(frame) > MAX_LISTED else len(frame)
    if counted:
        st.caption(f"{count} review{'s' * (len(frame) != 1)}. Double-click one to read all of it.")


def clickable(
    frame: pd.DataFrame,
    columns: dict[str, Any],
    key: str,
    height: int = 400,
    colours: Sequence[str] = (),
) -> tuple[int, str] | None:
    """A table whose cells can be clicked. Returns the selected (position, column), if any."""
    shown: Any = frame[list(columns)]
    if len(colours):
        shown.insert(0, "dot", "●")
        shown = shown.style.apply(lambda _: [f"color: {c}" for c in colours], subset=["dot"])
    st.dataframe(
        shown,
        column_config=columns | {"dot": Column.TextColumn("", width=25)},
        hide_index=True,
        height=min(height, 36 + 30 * len(frame)),
        row_height=30,
        placeholder="",
        key=key,
        on_select="rerun",
        selection_mode="single-cell",
    )
    cells = st.session_state[key].selection.cells
    return cells[0] if cells and cells[0][0] < len(frame) else None


def reveal(*what: object) -> None:
    """Scroll down to this spot when `what` changes, so that a click's answer is not missed."""
    mark = f"reveal{zlib.crc32(repr(what).encode())}"
    scroll = f"document.getElementById('{mark}')?.scrollIntoView({{block: 'nearest'}})"
    script = f"<div id={mark}></div><script>setTimeout(() => {scroll}, 150)</script>"
    st.html(script, unsafe_allow_javascript=True)


def number(heading: str, digits: int = 2, hint: str | None = None, width: int | None = None) -> Any:
    return Column.NumberColumn(heading, format=f"%.{digits}f", help=hint, width=width)


def percent(heading: str, hint: str | None = None) -> Any:
    """For a column that has been multiplied by 100."""
    return Column.NumberColumn(heading, format="%.1f%%", help=hint)


def download(label: str, name: str, table: Callable[[], pd.DataFrame]) -> None:
    """A menu of formats. The table is built on the click."""
    formats: list[tuple[str, str, Callable[[], bytes]]] = [
        ("Excel workbook", "xlsx", lambda: to_xlsx({name: table()})),
        ("CSV for Excel in France (semicolons)", "csv", lambda: to_csv(table(), excel=True)),
        ("Plain CSV (commas)", "csv", lambda: to_csv(table())),
    ]
    with st.popover(label, icon=":material/download:"):
        for title, suffix, data in formats:
            key = f"download {name} {title}"
            st.download_button(
                title, data, f"{name}.{suffix}", key=key, on_click="ignore", width="stretch"
            )
