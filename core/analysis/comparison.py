"""The TP/FN/FP table: every method, out of fold, on the check and imported labels."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..errors import Refusal
from ..evaluation import folds
from ..evaluation.counts import Outcomes, outcomes, threshold_curve
from ..evaluation.flags import theme_flags
from ..evaluation.ground_truth import SCORING
from ..evaluation.intervals import Verdict, f1_interval, paired_verdict
from ..store import settings
from ..text import models
from . import embeddings, labels, methods, recommended, reviews, themes
from .cache import cached
from .project import NotReady, Project, Task

COLUMNS = ["method", "tp", "fn", "fp", "precision", "recall", "f1", "f1_low", "f1_high"]
NOT_RUN = "Not run yet."


@dataclass(frozen=True)
class Row:
    """A method's result, or in `note` why it has none. `verdicts` are against each baseline."""

    entry: methods.Entry
    result: Outcomes | None = None
    interval: tuple[float, float] = (np.nan, np.nan)
    verdicts: tuple[tuple[str, Verdict], ...] = ()
    note: str = ""
    optimistic: bool = False
    omitted: int = 0  # Labelled reviews that it says nothing of, and is not scored on.

    @property
    def f1(self) -> float:
        return self.result.overall()["f1"] if self.result else np.nan

    @property
    def against_baselines(self) -> Verdict | None:
        """The less favourable of the verdicts against `random` and `null`."""
        rank = {"worse": 0, "too close to call": 1, "better": 2}
        both = [verdict for name, verdict in self.verdicts if name in ("random", "null")]
        return min(both, key=lambda verdict: (rank[verdict.outcome], verdict.gap), default=None)


@dataclass(frozen=True)
class RunMethod(Task):
    """A slow method: on the labelled reviews first, then perhaps on the rest."""

    background = True
    name: str
    everything: bool = False

    def run(self, project: Project) -> None:
        labelled = np.flatnonzero(labels.truth(project).labelled)
        methods.find(project, self.name).build(project, labelled)
        if self.everything:
            methods.assign(project, self.name)


def compare(project: Project, run: Collection[str] = ()) -> list[Row]:
    """A row a method. A slow one counts only if it is in `run`, or was run before."""
    if not len(labels.truth(project).scored):
        raise Refusal("There are no Check or imported labels to score the methods on.")
    entries = methods.entries(project)
    for repeat in _repeats(project) - set(run):
        del entries[repeat]
    by_hand = settings.THRESHOLDS.get(project.store)
    rows = []
    for name, entry in entries.items():
        try:
            held = held_out(
                project.without_long_work() if entry.slow and name not in run else project, name
            )
        except Refusal as refusal:
            rows.append(Row(entry, note=str(refusal)))
            continue
        except NotReady:
            if not entry.slow:
                raise
            rows.append(Row(entry, note=NOT_RUN))
            continue
        covered = _covered(project, name)
        omitted = int((~covered).sum())
        if not covered.any():
            rows.append(Row(entry, note="It covers none of the labelled reviews."))
            continue
        given = held.scores >= by_hand[name] if name in by_hand else held.assigned
        result = outcomes(_answers(project, name), given)
        interval = f1_interval(result.by_review()[covered], _scored_twins(project)[covered])
        rivals = () if entry.baseline or name in by_hand else methods.BASELINES
        verdicts = tuple((rival.name, versus(project, name, rival.name)) for rival in rivals)
        rows.append(Row(entry, result, interval, verdicts, "", name in by_hand, omitted))
    return rows


def table(rows: list[Row]) -> pd.DataFrame:
    records = [
        {
            "method": row.entry.name,
            **(row.result.overall() if row.result else {}),
            "f1_low": row.interval[0],
            "f1_high": row.interval[1],
            "verdict": describe(row),
            "omitted": row.omitted if row.result else None,
        }
        for row in rows
    ]
    frame = pd.DataFrame(records, columns=[*COLUMNS, "verdict", "omitted"])
    return frame.astype(dict.fromkeys(("tp", "fn", "fp", "omitted"), "Int64")).round(4)


def describe(row: Row) -> str:
    if not row.omitted or row.result is None:
        return _verdict(row)
    total = len(row.result.tp)
    return f"On {total - row.omitted:,} of {total:,} only. {_verdict(row)}"


def left_out(project: Project, rows: list[Row]) -> list[str]:
    """A sentence for each part of the labels that the scores do not rest on."""
    log, total = labels.opinions(project), len(labels.truth(project).scored)
    ties = log[log["verdict"].isna() & log["origin"].isin(SCORING)].drop_duplicates(
        ["row", "column"]
    )
    said = [
        f"“{row.entry.title}” covers {total - row.omitted:,} of the {total:,} labelled reviews, "
        "and is scored on those alone. A review that it gave no theme needs a row of its own."
        for row in rows
        if row.omitted
    ]
    if len(ties):
        said.append(
            f"Left out of the scores until labellers' differences are settled: {len(ties):,} "
            f"pairs of a review and a theme, in {ties['row'].nunique():,} of the reviews."
        )
    return said


def _verdict(row: Row) -> str:
    if row.optimistic:
        return "Optimistic: tuned by hand"
    verdict = row.against_baselines
    if verdict is None:
        return row.note or "Baseline"
    if any(other.outcome == "worse" for _, other in row.verdicts):
        return "Worse than a blind guess"
    if verdict.outcome != "better":
        more = verdict.more_labels
        return f"Too close: label about {more:,} more" if more else "Too close to call"
    if dict(row.verdicts)["commonest"].outcome != "better":
        return "Beats random and null only"
    return "Beats all three baselines"


def conclusion(project: Project, rows: list[Row]) -> str:
    """Which methods beat both baselines, and whether the best is clearly the best."""
    judged = [row for row in rows if row.against_baselines and not row.omitted]
    judged.sort(key=lambda row: -row.f1)
    good = [row for row in judged if row.against_baselines.outcome == "better"]  # type: ignore[union-attr]
    if not good:
        closest = judged[0].against_baselines if judged else None
        return f"No method clearly beats both random and null yet{_settling(closest)}."
    best = good[0]
    names = ", ".join(f"“{row.entry.title}”" for row in good)
    said = (
        f"Better than both random and null: {names}. "
        f"{best.entry.title} scores highest, with an F1 of {best.f1:.2f}."
    )
    if len(judged) > 1:
        second = next(row for row in judged if row is not best)
        verdict = versus(project, best.entry.name, second.entry.name)
        clear = "clearly ahead of" if verdict.outcome == "better" else "too close to call against"
        said += f" It is {clear} {second.entry.title} ({second.f1:.2f}){_settling(verdict)}."
    return said


@cached
def versus(project: Project, ours: str, theirs: str) -> Verdict:
    """On the reviews that both cover."""
    answers, both = _answers(project), _covered(project, ours) & _covered(project, theirs)
    a, b = (outcomes(answers, held_out(project, n).assigned).by_review() for n in (ours, theirs))
    return paired_verdict(a[both], b[both], _scored_twins(project)[both])


@cached
def held_out(project: Project, name: str) -> folds.HeldOut:
    truth = labels.truth(project)
    method = methods.find(project, name).build(project, np.flatnonzero(truth.labelled))
    return folds.out_of_fold(method, truth.every, truth.scored, _twins(project))


def by_theme(project: Project, row: Row) -> pd.DataFrame:
    assert row.result is not None
    names, answers = [theme.name for theme in themes.current(project)], _answers(project)
    best = outcomes(answers, held_out(project, methods.RECOMMENDED).assigned).by_theme()
    frame = row.result.by_theme().round(4)
    frame.insert(0, "theme", names)
    flags = theme_flags(names, answers, best["f1"].to_numpy())
    return frame.assign(support=frame["tp"] + frame["fn"], flag=flags)


def thresholds(project: Project, name: str) -> pd.DataFrame:
    return threshold_curve(_answers(project, name), held_out(project, name).scores)


def threshold_by_hand(project: Project, name: str) -> float | None:
    return settings.THRESHOLDS.get(project.store).get(name)


def set_threshold(project: Project, name: str, value: float | None) -> None:
    """None hands the choice back to the method."""
    chosen = settings.THRESHOLDS.get(project.store) | {name: value}
    settings.THRESHOLDS.set(project.store, {key: v for key, v in chosen.items() if v is not None})


@cached
def learning(project: Project) -> tuple[pd.DataFrame, str]:
    """The recommended method's learning curve, and whether to label more."""
    truth, learner = labels.truth(project), recommended.learner(project)
    curve = folds.learning_curve(
        learner, truth.every, truth.scored, _answers(project), _twins(project)
    )
    gain = curve["f1"].iloc[-1] - curve["f1"].iloc[-2]
    if len(truth.scored) < 50:
        return curve, "Yes. With under 50 scored reviews, the scores themselves are still rough."
    if gain >= 0.015:
        return curve, f"Yes. The last doubling of the labels added {gain:.2f} to F1."
    return curve, "Only to narrow the error bars: the last doubling of the labels added little."


def _repeats(project: Project) -> set[str]:
    """The methods that would only repeat the `similarity` row."""
    same = {models.ENGLISH: "similarity-english", models.MULTILINGUAL: "similarity-multilingual"}
    repeats = {same.get(models.in_full(embeddings.model_name(project)), "")} - {""}
    if project.languages == ("en",):
        repeats.add("similarity-translated")
    return repeats


def _settling(verdict: Verdict | None) -> str:
    if verdict is None or verdict.outcome != "too close to call":
        return ""
    if verdict.more_labels is None:
        return "; the gap is too small for more labels to settle"
    return f"; about {verdict.more_labels:,} more labels would settle it"


def _answers(project: Project, name: str = methods.RECOMMENDED) -> np.ndarray:
    """The scoring labels, (scored reviews, themes), less those that the method does not cover."""
    truth = labels.truth(project)
    return np.where(_covered(project, name)[:, None], truth.scoring[truth.scored], np.nan)


def _covered(project: Project, name: str) -> np.ndarray:
    return methods.coverage(project, name)[labels.truth(project).scored]


@cached
def _twins(project: Project) -> np.ndarray:
    labelled = labels.truth(project).labelled.copy()
    labelled[labels.truth(project).scored] = True
    twins = np.full(len(labelled), -1, "int64")
    twins[labelled] = folds.twin_groups(reviews.frame(project)["text"][labelled].tolist())
    return twins


def _scored_twins(project: Project) -> np.ndarray:
    return _twins(project)[labels.truth(project).scored]
