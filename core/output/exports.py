"""A project's data as tables to take away. Texts are whole and unmasked."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..analysis import (
    comparison,
    groups,
    insights,
    labels,
    mentions,
    methods,
    review_map,
    reviews,
    themes,
)
from ..analysis.project import Project
from ..insights.figures import rounded
from ..reviews import to_xlsx

_HEADINGS = {
    "low": "share, at least",
    "high": "share, at most",
    "cost": "complaints cost",
    "lift": "praise adds",
    "tp": "found (tp)",
    "fn": "missed (fn)",
    "fp": "wrongly found (fp)",
    "f1_low": "f1, at least",
    "f1_high": "f1, at most",
    "support": "labelled yes",
    "flag": "watch out",
}


def ids(project: Project) -> pd.Series:
    """Each review's own id, or its key where two files used the same id."""
    frame = reviews.frame(project)
    return frame["id"].mask(frame["id"].duplicated(keep=False), frame["key"])


def joined(names: Sequence[str], marks: np.ndarray, between: str = "|") -> list[str]:
    listed = np.array(names, object)
    return [between.join(listed[row]) for row in marks]


def assignments(project: Project, method: str) -> pd.DataFrame:
    """Every review with its themes, and in `source` whether a person or the method gave them."""
    given, known = methods.assign(project, method), ~np.isnan(labels.truth(project).every)
    sources = _sources(known & (method == methods.RECOMMENDED), method)
    return _with_reviews(project, themes=joined(themes.names(project), given), source=sources)


def label_table(project: Project) -> pd.DataFrame:
    """A row a review, labeller and origin, in the form that reads back whole."""
    log, names = labels.opinions(project), themes.names(project)
    log = log.assign(random=log["pool"].notna().astype(int))
    who = ["row", "labeller", "origin", "random"]
    marks = log.pivot_table("present", who, "column").reindex(columns=range(len(names)))
    rows = marks.index.get_level_values("row")
    return pd.DataFrame(
        {
            "id": ids(project).iloc[rows].tolist(),
            "text": reviews.frame(project)["text"].iloc[rows].tolist(),
            "themes": joined(names, marks.eq(1).to_numpy()),
            "unknown": joined(names, marks.isna().to_numpy()),
            **{name: marks.index.get_level_values(name) for name in who[1:]},
            "absent": joined(names, marks.eq(0).to_numpy()),
            "time": labels.last_change(project),
        }
    )


def theme_table(project: Project) -> pd.DataFrame:
    rows = [(t.name, t.description, "|".join(t.keywords)) for t in themes.current(project)]
    return pd.DataFrame(rows, columns=["theme", "description", "keywords"])


def discovery(project: Project) -> dict[str, pd.DataFrame]:
    """The tables of `themescope discover`, by file name."""
    found = groups.current(project)
    members = found.members.astype({"x": float, "y": float, "attached": int}).round(4)
    members.insert(0, "id", reviews.frame(project)["id"])
    curve = review_map.density(project).curve.frame
    tables = {
        "reviews": members[["id", "category", "cluster", "x", "y", "attached"]],
        "curve": curve[["epsilon", "clusters", "outliers"]].assign(
            chosen=(curve["epsilon"] == found.epsilon).astype(int)
        ),
    }
    for name, level in (("clusters", "cluster"), ("categories", "category")):
        tables[name] = group_table(project, level)  # type: ignore[arg-type]
    return tables


def group_table(project: Project, level: groups.Level) -> pd.DataFrame:
    found = groups.current(project)
    table = found.tables[level]
    digests = groups.digests(project, level, table.index)
    columns = {level: table.index, "name": table["name"], "size": table["reviews"]}
    if level == "cluster":
        parents = found.tables["category"]["name"]
        columns |= {"category": table["category"], "category_name": table["category"].map(parents)}
    return pd.DataFrame(columns).assign(
        rating=table["rating"].round(2),
        keywords=table["keywords"].map("|".join),
        summary=[summary for summary, _ in digests],
        quotes=["\n".join(quotes) for _, quotes in digests],
    )


def workbook(project: Project, wanted: insights.Filter) -> bytes:
    known, rows = mentions.current(project), insights.matching(project, wanted)
    by_hand = ~np.isnan(known.estimate.truth)
    sources = _sources(by_hand, methods.RECOMMENDED if known.of_themes else "categories")
    given = joined(known.names, known.assigned)
    sheets = {
        "Reviews": _with_reviews(project, themes=given, source=sources)[rows],
        "Themes": _theme_sheet(insights.ranking(project, wanted).table),
        "Scores": pd.DataFrame({"note": ["No accuracy was measured: no review is labelled."]}),
    }
    if len(labels.truth(project).scored):
        compared = comparison.compare(project)
        sheets["Scores"] = comparison.table(compared)
        sheets["Scores by theme"] = comparison.by_theme(project, compared[0])
    plain = {name: sheet.rename(columns=_HEADINGS) for name, sheet in sheets.items()}
    return to_xlsx(plain | {"Reviews": sheets["Reviews"]})


def _theme_sheet(table: pd.DataFrame) -> pd.DataFrame:
    """As Insights shows it, so an unchecked theme's figures are round."""
    checked = table["checked"]
    counts = {
        c: list(map(rounded, table[c], checked, strict=True))
        for c in ("reviews", "complaints", "praise")
    }
    table = table.assign(share=table["share"].where(checked), **counts).round(4)
    first = ["name", "trust", "shown", "share", "low", "high"]
    table = table[[*first, *counts, "rating", "cost", "lift"]]
    return table.rename(columns={"name": "theme", "shown": "share", "share": "checked share"})


def _sources(by_hand: np.ndarray, method: str) -> list[str]:
    """For each review, who decided its themes. `by_hand` is (reviews, themes)."""
    choices = ["person", f"person and {method}"]
    return np.select([by_hand.all(1), by_hand.any(1)], choices, method).tolist()


def _with_reviews(project: Project, **added: list[str]) -> pd.DataFrame:
    frame = reviews.frame(project)
    table = pd.DataFrame(
        {
            "id": ids(project),
            "text": frame["text"],
            "rating": frame["rating"],
            "date": frame["date"].dt.strftime("%Y-%m-%d"),
            **added,
        }
    )
    segments = reviews.segments(project).rename(columns={n: f"{n} (segment)" for n in table})
    return table.join(segments)
