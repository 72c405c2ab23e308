from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import Refusal
from core.reviews import Columns, build_reviews, guess_columns, read_table


def table(*lines):
    return read_table("\n".join(lines).encode(), "file.csv")


def read(*lines, **choices):
    found = table(*lines)
    return build_reviews(found, replace(guess_columns(found), **choices))


def column(name, *cells, **choices):
    return read(f"text;{name}", *(f"Un avis;{cell}" for cell in cells), **choices)


def test_trustpilot_columns():
    found = table(
        "Review Id;Review Created (UTC);Review Consumer User Id;Review Username;"
        "Review User Email;Review Title;Review Content;Review Stars;Company Response;"
        "Review Language;Company Reply Date (UTC)",
        "65f2a9c01be4d7730a9e41c2;2026-03-02 09:30;77;Ana;ana@example.com;Lent;Trop lent;2;"
        "Merci beaucoup pour ce retour, nous y travaillons.;fr;2026-03-09 10:00",
    )
    assert guess_columns(found) == Columns(
        text=("Review Content",),
        title="Review Title",
        rating="Review Stars",
        date="Review Created (UTC)",
        id="Review Id",
        segments=("Review Language",),
    )


def test_people_and_labels_are_never_segments():
    rows = [f"Avis {i};{n};{n}@example.com;{n};{n};{n};{n}" for i, n in enumerate(["a", "b"] * 10)]
    found = table("avis;Prénom;Contact;themes;Auteur;author_app_name;Formule", *rows)
    assert guess_columns(found).segments == ("Formule",)


@pytest.mark.parametrize("reply", ["Réponse", "Réponse du développeur", "response_text", "reply"])
def test_a_reply_is_not_the_review(reply):
    found = table(f"{reply};Avis", "Merci pour votre long message, à très bientôt;Bof")
    assert guess_columns(found).text == ("Avis",)


def test_translation():
    reading = read("text_en;text", "Much too slow;Trop lent")
    assert reading.reviews.loc[0, ["text", "translation"]].tolist() == [
        "Trop lent",
        "Much too slow",
    ]


def test_titles_stay_with_their_text():
    reading = read("titre;avis", "Déçu;Trop lent", "Trop de…;Trop de pubs", "Super;", "Bon;Bonjour")
    assert reading.reviews["text"].tolist() == [
        "Déçu\nTrop lent",
        "Trop de pubs",
        "Super",
        "Bon\nBonjour",
    ]


def test_several_answers_make_one_review():
    lines = (
        "id;Le mieux ?;Le pire ?",
        "1;Le choix est vraiment très large;Il y a des pubs",
        "2;;Rien",
    )
    assert any("also sentences in “Le pire ?”" in notice for notice in read(*lines).notices)
    reviews = read(*lines, text=("Le mieux ?", "Le pire ?")).reviews
    assert reviews["text"].tolist() == ["Le choix est vraiment très large\nIl y a des pubs", "Rien"]
    with pytest.raises(Refusal, match="no column “Autre”"):
        read(*lines, text=("Autre",))


@pytest.mark.parametrize(
    "cell", ["4", "4,0", "4/5", "4 sur 5", "4 étoiles", "★★★★☆", "FOUR", "4 - Satisfait", "4.0e+00"]
)
def test_rating_spellings(cell):
    reading = column("note", cell)
    assert (reading.reviews["rating"][0], reading.scale) == (4, (1, 5))


@pytest.mark.parametrize(
    ("name", "cells"), [("note", "0 9"), ("note", "3/10 4/10"), ("NPS", "3 4")]
)
def test_scale_of_ten(name, cells):
    assert column(name, *cells.split()).scale == (0, 10)


def test_odd_ratings_are_reported():
    reading = column("note", "4", "55", "n/a", scale=(1, 5))
    assert reading.reviews["rating"].isna().tolist() == [False, True, True]
    assert "Ratings not understood, and left empty: 2 (such as “55” in row 3)." in reading.notices


@pytest.mark.parametrize(
    "cell",
    [
        "2026-03-14T23:30:00-07:00",
        "2026/3/14",
        "14.03.26 à 9h30",
        "3/14/2026 9:30 PM",
        "20260314",
        "46095",
        "1773480600000",
        "samedi 14 mars 2026",
        "14-Mar-26",
        "March 14th, 2026",
        "14. März 2026",
        "Sat Mar 14 09:30:00 UTC 2026",
    ],
)
def test_date_spellings(cell):
    assert column("date", cell).reviews["date"].tolist() == ["2026-03-14"]


def test_day_and_month():
    guessed = column("date", "01/02/2026")
    assert (guessed.reviews["date"][0], guessed.ambiguous_dates) == ("2026-02-01", True)
    for known in column("date", "01/02/2026", day_first=False), column("date", "1/2/26", "1/13/26"):
        assert (known.reviews["date"][0], known.ambiguous_dates) == ("2026-01-02", False)


def test_odd_dates_are_reported():
    reading = column("date", "2026-03-14", "il y a 2 jours", "31/02/2026", "")
    assert reading.reviews["date"].tolist() == ["2026-03-14", None, None, None]
    assert any(n.startswith("Dates not understood, and left empty: 2") for n in reading.notices)


@pytest.mark.parametrize(
    ("id_", "is_true"),
    [
        ("17", False),
        ("r0", False),
        ("482913", False),
        ("review_000123", False),
        ("1,23457E+11", False),
        ("10482913377", True),
        ("R_3kTz9QbLm2XwPa1", True),
        ("0b6e1c52-7d1a-4f0e-9a57-3c2d8e6f1b90", True),
    ],
)
def test_only_a_true_id_keeps_the_key_of_an_edited_review(id_, is_true):
    before, after = (read("id;text", f"{id_};{text}").reviews for text in ("Bien", "Très bien"))
    assert before["id"][0] == id_
    assert (before["key"][0] == after["key"][0]) == is_true


def test_a_repeated_id_drops_only_an_exact_copy():
    reading = read("id;text", "10482913377;Bien", "10482913377;Bien", "10482913377;Lent")
    assert reading.reviews["text"].tolist() == ["Bien", "Lent"]
    assert "Duplicate rows (same id and content) left out: 1." in reading.notices


ROWS = st.tuples(*map(st.sampled_from, (["Bien", "Lent"], "15", ["FR", "BE"]))).map(";".join)


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.lists(ROWS, min_size=1, max_size=8), st.randoms())
def test_keys_survive_shuffling_and_overlap(rows, random):
    def keyed(lines):
        reviews = read("text;note;pays", *lines).reviews
        return dict(zip(reviews["key"], lines, strict=True))

    assert len(keyed(rows)) == len(rows)
    assert keyed(random.sample(rows, len(rows))) == keyed(rows)
    assert keyed(rows[len(rows) // 2 :]).keys() <= keyed(rows).keys()
