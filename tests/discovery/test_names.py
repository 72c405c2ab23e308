from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.discovery.generic import generic_sentiment, listed_sentiment
from core.discovery.names import name_groups
from core.discovery.phrases import phrases_in
from core.discovery.vocabulary import build_vocabulary
from core.text import models
from core.text.distinct import distinct_texts
from core.text.encoder import load_encoder
from core.vectors import unit


@cache
def _vectors(model, texts):
    return load_encoder(model)([text.lower() for text in texts])


def embedder(model):
    return lambda texts: _vectors(model, tuple(texts))


def names(groups, language):
    """The name of each list of texts."""
    said = [text for group in groups for text in group]
    texts = distinct_texts(said, [language] * len(said))
    labels = np.repeat(range(len(groups)), list(map(len, groups)))[texts.first_review]
    vocabulary = build_vocabulary(texts.texts, texts.languages)
    embed = embedder(models.MULTILINGUAL)
    vectors, words = (
        embed(texts.texts),
        embed([vocabulary.spellings[w] for w in vocabulary.subject_words]),
    )
    vectors, words = (unit(rows - rows.mean(0)) for rows in (vectors, words))
    titles = name_groups(labels, texts, vocabulary, vectors, words, labels * 0, language)
    return [title.name for title in titles]


def varied(statement, endings):
    return [statement + ending for ending in endings]


FRENCH = ["", " hier", " encore", " ce matin", " depuis mars", " hélas", " à Lyon", " chez moi"]


def test_a_name_is_not_a_phrase_that_few_members_use():
    tickets = varied("Mon billet est illisible", FRENCH) + varied("Billet perdu", FRENCH)
    groups = [[*tickets, *varied("Le billet famille", FRENCH[:3])], varied("Train sale", FRENCH)]
    assert names(groups, "fr")[0].startswith("Billet")
    assert "famille" not in names(groups, "fr")[0]


def test_a_group_without_a_common_subject_says_so():
    subjects = ["toilettes", "retard", "contrôleur", "tarif", "wifi", "siège", "valise", "quai"]

    assert names([subjects, varied("Train sale", FRENCH)], "fr")[0].startswith("Divers : ")


def test_the_product_does_not_name_a_group():
    groups = [varied("Avec Railo le billet est cher", FRENCH), varied("Merci Railo", FRENCH)]
    assert not any("railo" in name.lower() for name in names(groups, "fr"))


@pytest.mark.parametrize(
    ("language", "statements", "endings"),
    [
        ("fr", ["Ça ne fonctionne pas", "Aucun remboursement"], FRENCH),
        ("es", ["No recomiendo este hotel", "La ducha no calienta"], [".", "!", ". Ayer", ". Fin"]),
        ("de", ["Der Drucker druckt nicht", "Ich empfehle es nicht"], [".", "!", ". Naja", ". So"]),
        ("ja", ["通知が届きません", "画面が表示されない"], ["。", "！", "。残念", "。以上"]),
    ],
)
def test_a_name_keeps_its_negation(language, statements, endings):
    found = names([varied(statement, endings) for statement in statements], language)
    assert found == [statement.replace("Ça ne", "Ne") for statement in statements]


def test_a_name_needs_no_shared_word():
    slow = ["快递太慢了", "送货速度很慢", "物流非常慢", "配送实在太慢", "发货特别慢"]
    dear = ["价格太贵了", "东西很贵", "售价过高", "收费太高了", "实在太贵"]
    first, second = names([slow, dear], "zh")
    assert first.split(" / ")[0] in slow
    assert second.split(" / ")[0] in dear


@pytest.mark.parametrize(
    ("text", "language", "expected"),
    [
        ("Je n'arrive pas à me connecter", "fr", {"n'arrive pas à me connecter"}),
        ("ça marche plus", "fr", {"marche plus"}),
        ("Impossible de payer", "fr", {"impossible de payer"}),
        ("un prix plus bas", "fr", {"prix", "bas"}),
        ("It does not work", "en", {"does not work"}),
        ("Too many ads", "en", {"too many ads"}),
    ],
)
def test_a_phrase_never_cuts_a_negation(text, language, expected):
    assert {spelling for _, spelling in phrases_in(text, language)} == expected


@given(
    st.lists(
        st.sampled_from(
            [
                "ne",
                "n'",
                "pas",
                "plus",
                "à",
                "de",
                "mal",
                "trop",
                "not",
                "do",
                "payer",
                "prix",
                ",",
                "ça",
            ]
        )
    )
)
def test_phrases_are_pieces_of_the_text(words):
    text = " ".join(words)
    for language in ("fr", "en"):
        assert all(spelling and spelling in text for _, spelling in phrases_in(text, language))


ENGLISH = {
    "Terrible": -1,
    "not good": -1,
    "0/10": -1,
    "10/10": 1,
    "Great app 👍": 1,
    "???": 0,
    "terrible ads": 0,
    "awful wifi": 0,
    "great GPS": 0,
}
GERMAN = {"Sehr gut": 1, "Schrecklich": -1, "Schlechte Werbung": 0, "Gute Preise": 0}


@pytest.mark.parametrize(
    ("model", "language", "cases"),
    [
        (models.ENGLISH, "en", ENGLISH),
        ("intfloat/e5-small-v2", "en", ENGLISH),
        (models.MULTILINGUAL, "de", GERMAN),
    ],
)
def test_only_texts_without_a_subject_are_generic(model, language, cases):
    embed = embedder(model)
    listed = listed_sentiment(list(cases), [language] * len(cases))
    found = generic_sentiment(listed, embed(cases), embed)
    assert dict(zip(cases, found.tolist(), strict=True)) == cases
