"""Model-written exports in the shapes of real tools, against what they should give."""

import gzip
import json
from pathlib import Path

import pytest

from core.errors import Refusal
from core.reviews import build_reviews, guess_columns, read_file, read_table

INPUTS = Path(__file__).parent / "inputs"
EXPECTED = json.loads((INPUTS / "expected.json").read_text(encoding="utf-8"))


def read(name):
    table = read_file(INPUTS / name)
    return build_reviews(table, guess_columns(table))


@pytest.mark.parametrize("name", [name for name in EXPECTED if "reviews" in EXPECTED[name]])
def test_reads(name):
    reading = read(name)
    rows = reading.reviews.to_dict("records")
    for got, wanted in zip(rows, EXPECTED[name]["reviews"], strict=True):
        got["text"] = got["text"].removeprefix("Mon avis\n")
        assert {field: got[field] for field in wanted} == wanted
    assert reading.ambiguous_dates == (name == "ambiguous_dates.csv")


@pytest.mark.parametrize("name", [name for name in EXPECTED if "refused" in EXPECTED[name]])
def test_refuses(name):
    with pytest.raises(Refusal, match=EXPECTED[name]["refused"]):
        read(name)


@pytest.mark.parametrize("name", ["clean.csv", "reviews.jsonl", "workbook_with_cover.xlsx"])
def test_gzip_changes_nothing(name):
    packed = read_table(gzip.compress((INPUTS / name).read_bytes()), name + ".gz")
    assert packed.frame.equals(read_file(INPUTS / name).frame)


@pytest.mark.parametrize(
    "name", [name for name, case in EXPECTED.items() if case == EXPECTED["clean.csv"]]
)
def test_keys_do_not_depend_on_the_spelling_of_the_file(name):
    same = read(name).reviews["key"].tolist() == read("clean.csv").reviews["key"].tolist()
    assert same != name.startswith("app_store")  # Those texts have a title.


def test_play_console_ratings_without_text_are_set_apart():
    reading = read("play_console_utf16.csv")
    assert reading.textless["rating"].tolist() == [5] * 16
    assert reading.textless["key"].is_unique
    assert reading.reviews["segments"][0] == {
        "App Version Name": "4.10",
        "Reviewer Language": "fr",
        "Device": "pixel8",
    }
    assert "Read 8 reviews from 24 rows." in reading.notices


def test_a_sheet_can_be_chosen():
    path = INPUTS / "workbook_with_cover.xlsx"
    table = read_file(path)
    assert (table.sheets, table.sheet) == (("Lisez-moi", "Avis"), "Avis")
    assert read_file(path, sheet="Lisez-moi").frame["text"].tolist() == ["Export des avis"]
    with pytest.raises(Refusal, match="no sheet “Autre”"):
        read_file(path, sheet="Autre")
