"""Adding files to a project, and saying beforehand what that will do."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from ..errors import Refusal
from ..reviews import (
    MAX_ROWS,
    Columns,
    Reading,
    Table,
    Version,
    build_reviews,
    recall_columns,
    recall_formats,
    reconcile,
    versions,
)
from ..store import reviews as stored
from ..store import settings
from ..store.database import Store
from ..store.reviews import Sightings, Stored
from ..text import languages
from . import embeddings, reviews
from .project import Project

Files = Sequence[tuple[str, Reading]]  # Each file's name, and what was read from it.


@dataclass(frozen=True)
class Outcome:
    """What adding one file does. The counts are of reviews; `ratings` are rows with no text."""

    new: int
    known: int
    changed: int
    completed: int  # Known rows that gain a date, an id or a segment.
    ratings: int  # New or changed.
    saved: list[Stored] = field(repr=False)
    sightings: dict[str, Sightings] = field(repr=False)


@dataclass(frozen=True)
class Languages:
    """A project's main languages, and the language of each review that needs a new one."""

    main: tuple[str, ...]
    by_key: dict[str, str]

    def save(self, store: Store) -> None:
        settings.LANGUAGES.set(store, self.main)
        stored.set_languages(store, self.by_key.items())


def usual_columns(project: Project | None, table: Table) -> tuple[Columns, str]:
    """The columns to read, and the name of the earlier file that they come from, or ""."""
    sources = reviews.sources(project) if project else []
    columns, used = recall_columns(table, [source.recipe for source in sources])
    return columns, next((s.name for s in reversed(sources) if s.recipe is used), "")


def read(project: Project | None, table: Table, **chosen: Any) -> Reading:
    """The table read like the project's earlier files, but for the `chosen` fields of `Columns`."""
    usual, earlier = usual_columns(project, table)
    asked = replace(usual, **chosen)
    sources = reviews.sources(project) if project else []
    columns = recall_formats(table, asked, [source.recipe for source in sources])
    reading = build_reviews(table, columns)
    said = []
    if earlier and asked.used == usual.used:
        said.append(f"The columns were read as in {earlier}.")
    if columns.scale and not asked.scale:
        said.append("Ratings run from {:g} to {:g}, as in an earlier file.".format(*columns.scale))
    if columns.day_first != asked.day_first:
        order = "day" if columns.day_first else "month"
        said.append(f"Dates were read {order} first, as in an earlier file.")
    return replace(reading, notices=(*reading.notices, *said))


def preview(project: Project | None, files: Files) -> list[Outcome]:
    """What `add` would do with each file. Nothing is saved."""
    if project is None:
        return _outcomes({}, 1, files)
    return _outcomes(stored.every(project.store), stored.next_source(project.store), files)


def model_for(project: Project | None, files: Files) -> str:
    """The model that will most likely read these files, so that it can be loaded ahead."""
    if project and project.languages:
        return embeddings.model_name(project)
    texts = [text for _, reading in files for text in reading.reviews["text"].tolist()]
    return languages.model_for(languages.main_languages(texts))


def add(project: Project, files: Files) -> list[str]:
    """Add the new reviews and take the edits, all or none, and say what was done."""
    store = project.store

    def plan() -> tuple[list[Outcome], Languages]:
        known = stored.every(store)
        outcomes = _outcomes(known, stored.next_source(store), files)
        if len(known) > MAX_ROWS:
            raise Refusal(f"A project holds at most {MAX_ROWS:,} reviews. Start another one.")
        main = main_languages(project.languages, known.values())
        saved = (review for outcome in outcomes for review in outcome.saved)
        return outcomes, detect_languages(
            main, saved if main == project.languages else known.values()
        )

    def write(planned: tuple[list[Outcome], Languages]) -> list[str]:
        (outcomes, spoken), notices = planned, []
        if not project.languages:  # It is empty.
            is_large = sum(outcome.new for outcome in outcomes) >= embeddings.LARGE
            settings.STARTED_LARGE.set(store, is_large)
        batch = stored.start_batch(store) if any(outcome.saved for outcome in outcomes) else 0
        for (name, reading), outcome in zip(files, outcomes, strict=True):
            said = _account(name, outcome, reading, stored.first_scale(store))
            notices += said
            if outcome.saved:
                source, told = stored.next_source(store), [*reading.notices, *said]
                stored.add_source(store, source, batch, name, told, reading.recipe)
                stored.save(store, outcome.saved)
                stored.add_sightings(store, outcome.sightings)
        spoken.save(store)
        return notices

    return planned_write(store, plan, write)


def planned_write[Plan, Result](
    store: Store, plan: Callable[[], Plan], write: Callable[[Plan], Result]
) -> Result:
    """Plan without holding the file, and start again if the reviews changed meanwhile."""
    while True:
        before = stored.stamp(store)
        planned = plan()
        with store.transaction():
            if stored.stamp(store) == before:
                return write(planned)


def main_languages(before: tuple[str, ...], every: Iterable[Stored]) -> tuple[str, ...]:
    """An import never takes a language away, so that the model changes as seldom as it can."""
    spoken = languages.main_languages([review.version.text for review in every])
    if set(before) >= set(spoken):
        return before
    return spoken + tuple(code for code in before if code not in spoken)


def detect_languages(main: tuple[str, ...], of: Iterable[Stored]) -> Languages:
    text_of = {review.version.key: review.version.text for review in of}
    distinct = list(set(text_of.values()) - {""})
    language_of = dict(zip(distinct, languages.detect(distinct, main), strict=True))
    return Languages(main, {key: language_of.get(text, "") for key, text in text_of.items()})


def revised(review: Stored, version: Version, source: int) -> Stored:
    """A rating that gains a text is a new review, and so belongs to the file that brought it."""
    before = review.version
    return Stored(
        version,
        source if version.text and not before.text else review.source,
        source if version.rating != before.rating else review.rated_by,
    )


def _outcomes(known: dict[str, Stored], source: int, files: Files) -> list[Outcome]:
    """`known` is brought up to date, so that each file is compared with those before it too."""
    outcomes = []
    for _, reading in files:
        outcomes.append(_outcome(known, source, reading))
        source += bool(outcomes[-1].saved)
    return outcomes


def _outcome(known: dict[str, Stored], source: int, reading: Reading) -> Outcome:
    incoming = pd.concat([reading.reviews, reading.textless], ignore_index=True)
    earlier = pd.DataFrame(
        [r.version for r in known.values()], columns=Version._fields, dtype=object
    )
    result = reconcile(incoming, earlier.assign(source=[r.source for r in known.values()]))
    counts = Counter[str]()
    saved: list[Stored] = []
    sightings: dict[str, Sightings] = {}
    for own, merged, status in zip(
        versions(incoming), versions(result), result["status"], strict=True
    ):
        key = merged.key
        before = known.get(key)
        after = revised(before, merged, source) if before else Stored(merged, source, source)
        if before:
            own = own._replace(key=key, id=key if own.id == own.key else own.id)
            sightings[key] = {source: None if own == before.version else own}
            if after != before:
                sightings[key][before.source] = before.version
        if after != before:
            known[key] = after
            saved.append(after)
        if not own.text:
            counts["ratings"] += status != "known"
        else:
            counts["new" if after.source == source else status] += 1
            counts["completed"] += status == "known" and after != before
    new, same, changed = counts["new"], counts["known"], counts["changed"]
    return Outcome(new, same, changed, counts["completed"], counts["ratings"], saved, sightings)


def _account(
    name: str, outcome: Outcome, reading: Reading, scale: reviews.Scale | None
) -> list[str]:
    counts = {
        "Already in the project, and not added again": outcome.known,
        "Of those, completed with a date, an id or a segment": outcome.completed,
        "Changed since an earlier import, and updated with their labels kept": outcome.changed,
        "Ratings with no text, added or updated": outcome.ratings,
    }
    said = [f"Added {outcome.new:,} new review{'s' * (outcome.new != 1)} from {name}."]
    said += [f"{what}: {number:,}." for what, number in counts.items() if number]
    if outcome.saved and scale and reading.scale and scale != reading.scale:
        said.append(
            "Its ratings are converted to the project's scale, {:g} to {:g}.".format(*scale)
        )
    return said
