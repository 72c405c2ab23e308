from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from core.errors import Refusal
from core.project import exports, labels, queues, themes
from core.reviews import read_table, to_csv, to_xlsx


@pytest.fixture
def small(project_of):
    project = project_of({"id": list("abcd"), "text": ["One thing", "Two things", "Three", "Four"]})
    themes.add(project, [themes.Draft("A", rows=[0]), themes.Draft("B", rows=[1])], "typing")
    return project


def cells(project):
    return np.nan_to_num(labels.truth(project).every, nan=-1).astype(int).tolist()


def test_a_later_theme_is_unknown_until_filled_in(small):
    labels.give(small, 0, {1: True, 2: False}, "me", "check")
    themes.add(small, [themes.Draft("C")], "typing")
    assert cells(small)[0] == [1, 0, -1]
    queue = queues.Queue("fill", "me")
    card = queue.card(small)
    assert (card.row, card.asked) == (0, (3,))
    queue.save(small, card, frozenset({3}))
    assert labels.truth(small).scoring[0].tolist() == [1, 0, 1]
    assert queue.card(small) is None


def test_merging_carries_labels_and_examples_and_can_be_undone(small):
    for row, verdicts in enumerate(
        [{1: False, 2: True}, {1: False, 2: False}, {1: False}, {2: True}]
    ):
        labels.give(small, row, verdicts, "me", "check")
    before, (a, b) = cells(small), themes.themes(small)
    themes.merge(small, b, a)
    assert cells(small) == [[1], [0], [-1], [1]]
    assert themes.examples(small)[:, 0].tolist() == [True, True, False, False]
    themes.undo(small)
    assert (cells(small), themes.themes(small)) == (before, [a, b])
    assert themes.examples(small).sum() == 2


def test_rename_and_delete_are_undone_in_order(small):
    labels.give(small, 0, {1: True}, "me", "check")
    a, b = themes.themes(small)
    themes.update(small, replace(a, name="Z"))
    with pytest.raises(Refusal, match="already"):
        themes.update(small, replace(b, name="z"))
    themes.delete(small, a)
    themes.undo(small)
    assert (themes.themes(small)[0].name, cells(small)[0]) == ("Z", [1, -1])
    themes.undo(small)
    assert themes.themes(small) == [a, b]


def test_undo_never_drops_labels(small):
    labels.give(small, 0, {1: True}, "me", "check")
    with pytest.raises(Refusal, match="cannot be undone"):
        themes.undo(small)
    assert cells(small)[0] == [1, -1]


def test_two_labellers_differ_then_settle(small):
    labels.give(small, 0, {1: True, 2: True}, "first", "check")
    labels.give(small, 0, {1: False, 2: True}, "second", "teach")
    assert cells(small)[0] == [-1, 1]
    assert labels.agreement(small).agree.tolist() == [0, 1]
    labels.settle(small, 0, 1, False)
    assert labels.truth(small).scoring[0].tolist() == [0, 1]
    assert labels.differences(small).empty
    assert labels.agreement(small).agree.tolist() == [0, 1]


@pytest.mark.parametrize(
    "write", [to_csv, lambda f: to_csv(f, excel=True), lambda f: to_xlsx({"x": f})]
)
def test_exported_labels_read_back_whole(small, project_of, write):
    labels.give(small, 0, {1: True, 2: False}, "first", "check")
    labels.give(small, 0, {1: False}, "second", "check")
    labels.settle(small, 0, 1, True)
    labels.give(small, 2, {1: False, 2: False}, "=first", "teach")
    exported = exports.label_table(small)
    other = project_of({"id": list("abcd"), "text": ["One thing", "Two things", "Three", "Four"]})
    themes.add(other, [themes.Draft("A"), themes.Draft("B")], "typing")
    labels.add(other, labels.read(other, read_table(write(exported), "labels")))
    assert exports.label_table(other).equals(exported)
    assert cells(other) == cells(small)


def test_two_people_at_once_lose_nothing(project):
    def label(name):
        queue = queues.Queue("check", name)
        for _ in range(25):
            queue.save(project, queue.card(project), frozenset({1}))
        return [card.row for card in queue.seen]

    with ThreadPoolExecutor(2) as pool:
        rows = dict(zip("AB", pool.map(label, "AB"), strict=True))
    log = labels.current(project)
    for name, own in rows.items():
        assert sorted(log[log.labeller == name].row.unique()) == sorted(own)
    assert len(set(rows["A"] + rows["B"])) == 50


def test_check_shows_no_suggestion_and_teach_never_scores(project):
    assert queues.Queue("check", "me").card(project).ticked == frozenset()
    queue = queues.Queue("teach", "me")
    for _ in range(12):
        card = queue.card(project)
        queue.save(project, card, card.ticked)
    truth = labels.truth(project)
    assert any(card.ticked for card in queue.seen)
    assert (truth.labelled.sum(), len(truth.scored)) == (312, 300)


def test_back_shows_the_saved_answer_and_replaces_it(small):
    queue = queues.Queue("check", "me")
    first = queue.card(small)
    queue.save(small, first, frozenset({1}))
    queue.save(small, first, frozenset())  # A second click on the same card.
    queue.move(-1)
    again = queue.card(small)
    assert (again.row, again.ticked) == (first.row, {1})
    queue.save(small, again, frozenset({2}))
    assert cells(small)[first.row] == [0, 1]


def test_a_corrected_sheet_follows_renamed_and_merged_themes(small, table_of):
    sheet = {"id": list("abc"), "A": [1, 0, 0], "B": [0, 1, 0]}
    labels.add(small, labels.read(small, table_of(sheet)), "first.csv")
    a, b = themes.themes(small)
    themes.merge(small, b, a)
    themes.update(small, replace(a, name="Z"))
    reading = labels.read(small, table_of(sheet | {"A": [0, 0, 1]}))
    assert labels.earlier_files(small, reading) == ["first.csv"]
    labels.add(small, reading, "first.csv")
    assert [theme.name for theme in themes.themes(small)] == ["Z"]
    assert cells(small) == [[0], [1], [1], [-1]]
