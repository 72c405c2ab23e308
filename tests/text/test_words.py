import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text import models
from core.text.languages import main_languages, model_for
from core.text.passages import passages
from core.text.words import terms


def test_inflections_fold_and_accents_stay():
    assert terms("Les Publicités coupaient l'épisode", "fr") == ["publicité", "couper", "épisode"]
    assert terms("The ads aren't working", "en") == terms("ad works", "en")


def test_a_price_is_not_cut_at_its_comma():
    assert passages("Je paie 7,99 € par mois mais l'image est floue.") == [
        "Je paie 7,99 € par mois",
        "mais l'image est floue.",
    ]


@given(st.text("abé .,!?\n;", min_size=1))
def test_passages_keep_every_letter(text):
    def letters(value):
        return [char for char in value if char.isalpha()]

    assert passages(text)
    assert letters("".join(passages(text))) == letters(text)


@pytest.mark.parametrize(
    ("countries", "expected", "model"),
    [
        (["GB", "US"], ("en",), models.ENGLISH),
        (["FR"], ("fr",), models.MULTILINGUAL),
        (["FR", "GB", "US"], ("fr", "en"), models.MULTILINGUAL),
    ],
)
def test_the_model_follows_the_languages(demo_rows, countries, expected, model):
    found = main_languages(demo_rows[demo_rows.country.isin(countries)].text.tolist())
    assert (found, model_for(found)) == (expected, model)
