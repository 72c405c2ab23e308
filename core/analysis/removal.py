"""Removing an import, which leaves the reviews as if that file had never been added."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ..errors import Refusal
from ..reviews import Version, update
from ..store import answers, settings
from ..store import reviews as stored
from ..store.reviews import Sightings, Source, Stored
from . import embeddings, first_look, imports, labels, reviews
from .project import Project


@dataclass(frozen=True)
class Consequences:
    removed: int  # Reviews that no other file holds.
    kept: int  # Reviews that it brought, and that a later file holds too.
    restored: int  # Reviews whose text or rating goes back to another file's.
    labelled: int  # Removed reviews that have labels. These return with the reviews.
    is_last: bool


@dataclass(frozen=True)
class _Plan:
    before: dict[str, Stored]
    after: dict[str, Stored]
    sightings: dict[str, Sightings]  # Anew, for each review that the file holds with others.


def consequences(project: Project, source: Source) -> Consequences:
    plan = _plan(project, source)
    before, after = (
        {k: r for k, r in side.items() if r.version.text} for side in (plan.before, plan.after)
    )
    gone = before.keys() - after.keys()
    pairs = [(before[key].version, after[key].version) for key in plan.sightings if key in after]
    return Consequences(
        len(gone),
        sum(before[key].source == source.id for key in after),
        sum((old.text, old.rating) != (new.text, new.rating) for old, new in pairs),
        len(gone & set(labels.opinions(project)["key"])),
        len(reviews.sources(project)) == 1,
    )


def remove(project: Project, source: Source) -> None:
    store = project.store

    def plan() -> tuple[_Plan, imports.Languages]:
        planned = _plan(project, source)
        batch_of = {s.id: s.batch for s in reviews.sources(project) if s.id != source.id}
        main: tuple[str, ...] = ()
        for batch in sorted(set(batch_of.values())):
            so_far = (r for r in planned.after.values() if batch_of[r.source] <= batch)
            main = imports.main_languages(main, so_far)
        touched = planned.sightings if main == project.languages else planned.after
        return planned, imports.detect_languages(main, (planned.after[key] for key in touched))

    def write(planned: tuple[_Plan, imports.Languages]) -> None:
        change, spoken = planned
        stored.delete(store, change.before.keys() - change.after.keys())
        stored.save(store, (change.after[key] for key in change.sightings))
        stored.delete_sightings(store, change.sightings)
        stored.add_sightings(
            store, {key: seen for key, seen in change.sightings.items() if len(seen) > 1}
        )
        stored.delete_source(store, source.id)
        spoken.save(store)
        if len(change.after) < embeddings.LARGE:
            settings.STARTED_LARGE.set(store, False)
        had, has = (
            {r.version.text for r in side.values()} for side in (change.before, change.after)
        )
        answers.delete(project.cache, had - has)  # Their translations.

    imports.planned_write(store, plan, write)
    first_look.drop(project)
    with suppress(Refusal):  # It needs free disk space, and the removal is already saved.
        store.compact()


def _plan(project: Project, source: Source) -> _Plan:
    if (source.id, source.added) not in {(s.id, s.added) for s in reviews.sources(project)}:
        raise Refusal(f"The import of {source.name} has already been removed.")
    before, seen = stored.every(project.store), stored.sightings(project.store)
    after, sightings = {}, {}
    for key, review in before.items():
        own = seen.get(key, {})
        if review.source != source.id and source.id not in own:
            after[key] = review
            continue
        # A file's first version of a review is saved only once a later file has changed it.
        history = dict(_versions(dict(sorted(({review.source: review.version} | own).items()))))
        del history[source.id]
        if history:
            after[key], sightings[key] = _replayed(history)
    return _Plan(before, after, sightings)


def _versions(sightings: Sightings) -> Iterator[tuple[int, Version]]:
    """Each file's version in full."""
    state = None
    for source, version in sightings.items():
        own = version or state
        assert own is not None
        state = update(state, own)[1] if state else own
        yield source, own


def _replayed(history: dict[int, Version]) -> tuple[Stored, Sightings]:
    """The review that these files make when added in turn, and the sightings that they leave."""
    (first, version), *later = history.items()
    review = Stored(version, first, first)
    sightings: Sightings = {first: version}
    for source, version in later:
        sightings[source] = None if version == review.version else version
        review = imports.revised(review, update(review.version, version)[1], source)
    return review, sightings
