"""The TP/FN/FP tables and their charts."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from components import charts, session, tables
from components.text import md, plot_text, quote
from core.analysis import comparison, embeddings, labels, methods, recommended, reviews, themes
from core.analysis.project import Project
from core.output.colours import BAD, GOOD, GREY, PALETTE

COUNTS = {"tp": "Found", "fn": "Missed", "fp": "Wrongly found"}
PAGE = 5
_SCORES: dict[str, Any] = {
    **{
        name: tables.Column.NumberColumn(f"{word} ({name.upper()})", width=8 * len(word) + 42)
        for name, word in COUNTS.items()
    },
    "precision": tables.number(
        "Precision", hint="Of the themes given, the share that is right", width=72
    ),
    "recall": tables.number("Recall", hint="Of the true themes, the share that is found", width=56),
    "f1": tables.number("F1", hint="Both in one number, from 0 to 1", width=48),
}


def method_table(rows: list[comparison.Row]) -> tuple[int, str] | None:
    """Returns the clicked (row, count), if any."""
    frame = comparison.table(rows).assign(method=[row.entry.title for row in rows])
    frame["interval"] = [f"{low:.2f} to {high:.2f}" for low, high in (row.interval for row in rows)]
    columns = {
        "method": tables.Column.TextColumn("Method", width=185),
        **_SCORES,
        "interval": tables.Column.TextColumn("95% interval", width=92),
        "verdict": tables.Column.TextColumn("Verdict", width=200),
    }
    return _clicked_count(frame, columns, "methods")


def theme_table(frame: pd.DataFrame, key: str) -> tuple[int, str] | None:
    columns = {
        "theme": tables.Column.TextColumn("Theme", width=185),
        **_SCORES,
        "support": tables.Column.NumberColumn("Labelled yes", width=92),
        "flag": tables.Column.TextColumn("Watch out", width=200),
    }
    return _clicked_count(frame, columns, key)


def _clicked_count(
    frame: pd.DataFrame, columns: dict[str, Any], key: str
) -> tuple[int, str] | None:
    cell = tables.clickable(frame, columns, key, 560)
    return cell if cell and cell[1] in COUNTS else None


def f1_chart(rows: list[comparison.Row]) -> None:
    f1, (low, high) = np.array([row.f1 for row in rows]), np.array([row.interval for row in rows]).T
    names = [plot_text(row.entry.title) + " (optimistic)" * row.optimistic for row in rows]
    chart = charts.figure(
        70 + 30 * len(rows),
        "F1",
        xaxis={"range": [0, 1]},
        yaxis={"autorange": "reversed", "type": "category"},
    )
    chart.add_bar(
        x=f1,
        y=names,
        orientation="h",
        marker_color=[GREY if row.entry.baseline else GOOD for row in rows],
        error_x=charts.errors(f1, low, high),
        hovertemplate="%{x:.2f}<extra></extra>",
    )
    charts.show(
        chart, "Longer is better. The thin lines are 95% intervals; grey bars guess blindly.", "f1"
    )


def threshold_panel(project: Project, row: comparison.Row) -> None:
    name = row.entry.name
    curve, own = comparison.thresholds(project, name), comparison.held_out(project, name).threshold
    by_hand = comparison.threshold_by_hand(project, name)
    current = own if by_hand is None else by_hand
    chart = charts.figure(
        300,
        "Threshold",
        "Pairs of a review and a theme",
        yaxis={"range": [0, 2.5 * max(curve["fn"].max(), 1)]},
        yaxis2={
            "overlaying": "y",
            "side": "right",
            "range": [0, 1],
            "title": "F1",
            "showgrid": False,
            "dtick": 0.2,
        },
        hovermode="x unified",
    )
    for (count, word), colour, dash in zip(
        COUNTS.items(), (GOOD, PALETTE[1], BAD), ("solid", "dash", "dot"), strict=True
    ):
        chart.add_scatter(
            x=curve["threshold"], y=curve[count], name=word, line={"color": colour, "dash": dash}
        )
    chart.add_scatter(
        x=curve["threshold"],
        y=curve["f1"].round(3),
        name="F1",
        yaxis="y2",
        line={"color": PALETTE[2], "width": 4},
    )
    chart.add_vline(current, line={"color": charts.MUTED})
    charts.show(
        chart,
        "A higher threshold gives fewer themes: fewer wrong ones, but more missed.",
        "threshold",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        shown, move = round(float(current), 2), partial(comparison.set_threshold, project, name)
        st.slider("Threshold", 0.0, 1.0, shown, 0.01, **session.mirror("threshold", shown, move))
        reset = session.action(comparison.set_threshold, project, name, None)
        st.button("Let the method choose", disabled=not row.optimistic, on_click=reset)
    st.caption(
        "A threshold set while looking at the scores flatters them, so it gets no verdict. "
        "The export follows it. For the recommended method so does Insights, where every size "
        "then counts as unchecked."
    )


def learning_panel(project: Project) -> None:
    with st.spinner("Retraining on fewer labels"):
        curve, advice = comparison.learning(project)
    st.markdown(f"**{advice}**")
    chart = charts.figure(280, "Labelled reviews", "F1", yaxis={"range": [0, 1]})
    errors = charts.errors(curve["f1"], curve["low"], curve["high"])
    chart.add_scatter(
        x=curve["labels"], y=curve["f1"].round(3), error_y=errors, line={"color": GOOD}
    )
    charts.show(
        chart,
        "The recommended method with fewer labels. While it climbs, labelling pays.",
        "learning",
    )


def cases(project: Project, row: comparison.Row, count: str, column: int | None = None) -> None:
    """The reviews behind a count, each with a button that corrects its label."""
    known, scored = themes.current(project), labels.truth(project).scored
    pairs = [(r, c) for r, c in np.argwhere(getattr(row.result, count)) if column in (None, c)]
    about = "" if column is None else f" for {known[column].name}"
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"**{md(f'{COUNTS[count]} by {row.entry.title}{about}: {len(pairs):,}')}**",
                width="stretch",
            )
            pages = -(-len(pairs) // PAGE)
            page = (
                st.number_input(
                    f"Page, of {pages}", 1, pages, width=140, key=f"page {count} {column}"
                )
                if pages > 1
                else 1
            )
        for index, theme_column in pairs[(page - 1) * PAGE : page * PAGE]:
            review, theme = int(scored[index]), known[theme_column]
            text, button = st.columns([3, 1], vertical_alignment="center")
            with text:
                quote(reviews.frame(project)["text"].iloc[review])
                because = ""
                if row.entry.name == methods.RECOMMENDED and count != "fn":
                    passage = recommended.explained(project)[1][review, theme_column]
                    because = f", because of “{embeddings.corpus(project).passages[passage]}”"
                st.caption(md(f"{theme.name}{because}"))
            correct = session.action(labels.settle, project, review, theme.id, count == "fp")
            verdict = "It does have this theme" if count == "fp" else "It does not have this theme"
            button.button(verdict, key=f"correct {column} {review} {theme.id}", on_click=correct)
        tables.reveal(row.entry.name, count, column)
