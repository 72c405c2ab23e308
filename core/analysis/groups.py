"""The clusters and categories at the chosen epsilon. Splits and given titles outlive them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..discovery import summaries
from ..discovery.continuity import successors
from ..discovery.epsilon import Search, dichotomy
from ..discovery.grouping import group, keep_apart, split_parts
from ..discovery.names import Title, name_groups, unused_name
from ..store import maps
from ..store.maps import LEVELS, Choice, GroupEdits, Level, Reworded, SavedGroups
from . import review_map, reviews
from .cache import cached
from .project import Project, Task


@dataclass(frozen=True)
class Regroup(Task):
    announced = True

    def run(self, project: Project) -> None:
        review_map.redraw(project)
        current(project)


@dataclass(frozen=True)
class Split(Task):
    announced = True
    cluster: int
    stamp: str

    def run(self, project: Project) -> None:
        split(project, self.cluster, self.stamp)


@dataclass(frozen=True)
class Outliers:
    """Counts of reviews. The curve shows `found`; the list shows `left`, and any `unplaced`."""

    found: int  # By DBSCAN, among the reviews on the map.
    attached: int  # Of those, the ones that then joined a cluster close by.
    unplaced: int  # Later reviews that are close to nothing in a cluster.

    @property
    def left(self) -> int:
        return self.found - self.attached


@dataclass(frozen=True)
class Groups:
    """`members` has a row a review: `category`, `cluster`, `attached` (an outlier that joined its
    cluster), `later` (it came after the map was drawn), `x` and `y`.

    Each of `tables` has a row a group: `name`, `keywords`, `description`, `reviews`, `share`,
    `rating`, `x`, `y` and `category`. That of clusters also has `split`: the number of the split
    that made it, from 1 to `splits`, or 0.
    """

    stamp: str
    epsilon: float
    splits: int
    members: pd.DataFrame
    tables: dict[Level, pd.DataFrame]

    def rows(self, level: Level, number: int) -> np.ndarray:
        return np.flatnonzero(self.members[level] == number)

    @property
    def later(self) -> int:
        return int(self.members["later"].sum())

    @property
    def outliers(self) -> Outliers:
        outside, later = self.members["cluster"] < 0, self.members["later"]
        attached = int(self.members["attached"].sum())
        return Outliers(
            int((outside & ~later).sum()) + attached, attached, int((outside & later).sum())
        )


def choice(project: Project) -> Choice:
    chosen = maps.CHOICE.get(project.store)
    if (
        chosen.search != "manual"
        or chosen.made_on == (density := review_map.density(project)).stamp
    ):
        return chosen
    same_space = chosen.made_on.split()[1:] == density.stamp.split()[1:]
    if same_space and chosen.ratio:
        return replace(chosen, epsilon=float(f"{chosen.ratio * density.curve.recommended:.4g}"))
    return replace(chosen, search="recommended")


def choose(project: Project, **changes: Any) -> None:
    density, chosen = review_map.density(project), replace(choice(project), **changes)
    ratio = chosen.epsilon / density.curve.recommended
    maps.CHOICE.set(project.store, replace(chosen, made_on=density.stamp, ratio=ratio))


@cached
def search(project: Project) -> Search:
    return dichotomy(review_map.density(project).tree, review_map.current(project).counts)


@cached
def current(project: Project) -> Groups:
    saved, placed = _saved(project), review_map.placement(project)
    grouping, edits = saved.grouping, _edits(project)
    cluster = np.where(placed.close, grouping.cluster[placed.text_of], -1)
    x, y = (review_map.current(project).layout.map[placed.text_of] + placed.offset).T
    members = pd.DataFrame(
        {
            "category": np.r_[grouping.category_of, -1][cluster],
            "cluster": cluster,
            "attached": grouping.attached[placed.text_of] & ~placed.later,
            "later": placed.later,
            "x": x.astype("float32"),
            "y": y.astype("float32"),
        }
    )
    rated = members.assign(rating=reviews.frame(project)["rating"])
    tables = {level: _table(rated, level, saved.titles[level], edits) for level in LEVELS}
    split_of = pd.Series(edits.split).groupby(grouping.cluster).max()
    tables["cluster"]["split"] = split_of.drop(-1, errors="ignore")
    splits = int(edits.split.max())
    return Groups(f"{saved.stamp} {splits}", saved.epsilon, splits, members, tables)


def digest(project: Project, level: Level, number: int) -> tuple[str, list[str]]:
    """A group's summary and its typical quotes."""
    return digests(project, level, [number])[0]


def digests(project: Project, level: Level, numbers: Iterable[int]) -> list[tuple[str, list[str]]]:
    drawn, saved = review_map.current(project), _saved(project)
    texts, repeats = review_map.drawn_texts(project), summaries.repeat_cut(drawn.vectors)
    given = {r.group: r.summary for r in _edits(project).reworded if r.level == level}
    members, found = getattr(saved.grouping, level), []
    for number in numbers:
        written = summaries.digest(
            np.flatnonzero(members == number),
            texts.texts,
            texts.languages,
            drawn.vectors,
            texts.counts,
            saved.titles[level][number].keywords,
            repeats,
        )
        quotes = [texts.texts[row] for row in written.quotes]
        found.append((given.get(number) or written.summary, quotes))
    return found


def split(project: Project, cluster: int, stamp: str) -> None:
    """Cluster one cluster again on its own, if the groups are still those of `stamp`.

    Its parts then stay at any epsilon and on any later map, until the splits are undone.
    """
    project.long_work(Split(cluster, stamp))("Splitting the cluster", 0, 0)
    if current(project).stamp == stamp:
        drawn, saved, edits = review_map.current(project), _saved(project), _edits(project)
        rows = np.flatnonzero(saved.grouping.cluster == cluster)
        number, part = edits.split.copy(), edits.part.copy()
        part[rows] = part.max() + 1 + split_parts(drawn.vectors[rows], drawn.counts[rows])
        number[rows] = number.max() + 1
        _save(project, saved.stamp, saved.epsilon, replace(edits, split=number, part=part))


def undo_splits(project: Project) -> None:
    saved, edits = _saved(project), _edits(project)
    edits = replace(_no_edits(edits.fingerprints), reworded=edits.reworded)
    _save(project, saved.stamp, saved.epsilon, edits)


def retitle(project: Project, stamp: str, level: Level, number: int, title: dict[str, str]) -> None:
    """Replace a group's `name`, `description` or `summary`, if the groups have not changed."""
    current(project)  # Any long work is done before the file is locked.
    with project.store.transaction():
        if (found := current(project)).stamp != stamp:
            return
        saved = _saved(project)
        known = _reworded(project, level, number)
        name = title.get("name", known.name)
        if name in found.tables[level]["name"].drop(number).tolist():
            name = known.name
        changed = replace(
            known,
            name="" if name == saved.titles[level][number].name else name,
            description=title.get("description", known.description),
            summary=title.get("summary", known.summary),
        )
        others = [r for r in _edits(project).reworded if (r.level, r.group) != (level, number)]
        is_empty = not (changed.name or changed.description or changed.summary)
        _save_reworded(project, others if is_empty else [*others, changed])


def is_reworded(project: Project, level: Level) -> bool:
    return any(r.level == level and r.name for r in _edits(project).reworded)


def restore_titles(project: Project, level: Level) -> None:
    """Go back to the built-in titles."""
    _save_reworded(project, [r for r in _edits(project).reworded if r.level != level])


@cached
def _saved(project: Project) -> SavedGroups:
    density, chosen = review_map.density(project), choice(project)
    epsilon = density.curve.recommended if chosen.search == "recommended" else chosen.epsilon
    epsilon = search(project).epsilon if chosen.search == "dichotomy" else epsilon
    stamp = f"{density.stamp} {epsilon} {chosen.categories}{review_map.absences(project)}"
    saved = maps.GROUPS.load(project.store)
    if saved and saved.stamp == stamp:
        return saved
    return _save(project, stamp, epsilon, _carried(project, maps.EDITS.load(project.store)))


@cached
def _edits(project: Project) -> GroupEdits:
    """As they apply to the saved groups."""
    _saved(project)
    return maps.EDITS.load(project.store) or _no_edits(review_map.current(project).fingerprints)


def _no_edits(fingerprints: np.ndarray) -> GroupEdits:
    return GroupEdits(
        fingerprints, np.zeros(len(fingerprints), int), np.full(len(fingerprints), -1)
    )


def _carried(project: Project, edits: GroupEdits | None) -> GroupEdits:
    """The edits on today's map. A text new to it shares those of its closest earlier one."""
    fingerprints = review_map.current(project).fingerprints
    if edits is None or not (edits.reworded or edits.split.any()):
        return _no_edits(fingerprints)
    if np.array_equal(edits.fingerprints, fingerprints):
        return edits
    placed = review_map.place(project, edits.fingerprints)
    by_review = np.r_[np.where(placed.close, placed.text_of, -1), -1]
    earlier = by_review[review_map.drawn_texts(project).first_review]  # -1 for none.
    return GroupEdits(
        fingerprints,
        np.r_[edits.split, 0][earlier],
        np.r_[edits.part, -1][earlier],
        tuple(replace(r, rows=np.flatnonzero(np.isin(earlier, r.rows))) for r in edits.reworded),
    )


def _save(project: Project, stamp: str, epsilon: float, edits: GroupEdits) -> SavedGroups:
    drawn, texts = review_map.current(project), review_map.drawn_texts(project)
    words, chosen = review_map.words(project), choice(project)
    grouping = group(
        review_map.density(project).tree.labels(epsilon),
        edits.part,
        drawn.vectors,
        drawn.layout.points,
        drawn.counts,
        drawn.generic,
        chosen.categories,
    )
    # A group that was given a name stays, unless the user has asked for coarser ones.
    named = {
        level: [r.rows for r in edits.reworded if r.level == level and r.name] for level in LEVELS
    }
    grouping = keep_apart(
        grouping,
        named["cluster"] if chosen.search == "recommended" else [],
        named["category"] if chosen.categories is None else [],
        drawn.counts,
    ).without(texts.first_review < 0)
    titles: dict[Level, list[Title]] = {}
    reworded: list[Reworded] = []
    for level in LEVELS:
        members, language = getattr(grouping, level), project.languages[0]
        titles[level] = name_groups(
            members, texts, words.vocabulary, drawn.vectors, words.vectors, drawn.generic, language
        )
        own = [r for r in edits.reworded if r.level == level]
        heirs = successors([r.rows for r in own], members, drawn.counts)
        reworded += [replace(r, group=heir) for r, heir in zip(own, heirs, strict=True)]
    saved = SavedGroups(stamp, epsilon, grouping, titles)
    with project.store.transaction():
        maps.GROUPS.save(project.store, saved)
        maps.EDITS.save(project.store, replace(edits, reworded=tuple(reworded)))
    return saved


def _save_reworded(project: Project, reworded: list[Reworded]) -> None:
    maps.EDITS.save(project.store, replace(_edits(project), reworded=tuple(reworded)))


def _reworded(project: Project, level: Level, number: int) -> Reworded:
    """What replaces a group's built-in title, which may be nothing."""
    for known in _edits(project).reworded:
        if (known.level, known.group) == (level, number):
            return known
    return Reworded(
        level, int(number), np.flatnonzero(getattr(_saved(project).grouping, level) == number)
    )


def _table(
    members: pd.DataFrame, level: Level, titles: list[Title], edits: GroupEdits
) -> pd.DataFrame:
    table = (
        members[members[level] >= 0]
        .groupby(level)
        .agg(
            reviews=("x", "size"),
            rating=("rating", "mean"),
            x=("x", "median"),
            y=("y", "median"),
            category=("category", "first"),
        )
        .reset_index(drop=True)
    )
    given = {r.group: r for r in edits.reworded if r.level == level and r.group >= 0}
    names = {number: r.name for number, r in given.items() if r.name}
    for number, title in enumerate(titles):  # A built-in name gives way to one that was given.
        names.setdefault(number, unused_name(title.name, set(names.values())))
    return table.assign(
        name=[names[number] for number in table.index],
        keywords=[title.keywords for title in titles],
        description=[given[n].description if n in given else "" for n in table.index],
        share=table["reviews"] / len(members),
    )
