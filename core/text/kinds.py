"""What each passage does: report a problem, make a request, praise, or announce leaving.

A multinomial logistic model reads a passage's vector and its words and word pairs. It learns
from model-written examples, then once more with the project's own passages as it classed them
in the light of their ratings (self-training), which teaches it the project's vocabulary.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack
from scipy.special import softmax

from ..vectors import unit
from . import lexicon
from .corpus import Corpus
from .words import bare, words_in

Embed = Callable[[Sequence[str]], np.ndarray]

KINDS = ("problem", "request", "praise", "leaving")
# A passage of no kind either vents ("Terrible", "0/10") or gives context ("I use it daily").
CLASSES = (*KINDS, "venting", "context")

# Roughly how often a passage is of each class, in reviews of 1 to 5 stars, (5, classes).
PRIORS = np.array(
    [
        [0.32, 0.24, 0.04, 0.06, 0.16, 0.18],
        [0.32, 0.25, 0.06, 0.04, 0.13, 0.20],
        [0.25, 0.28, 0.17, 0.02, 0.06, 0.22],
        [0.10, 0.25, 0.40, 0.01, 0.02, 0.22],
        [0.04, 0.09, 0.64, 0.003, 0.007, 0.22],
    ]
)
UNRATED_PRIOR = np.array([0.21, 0.21, 0.26, 0.03, 0.08, 0.21])


@dataclass(frozen=True)
class Tuning:
    """Set with benchmarks/kinds.py on two smartwatch apps' reviews, labelled by people."""

    meaning_weight: float = 0.5  # Of the vector against the words. Words carry "I wish".
    listed_weight: float = 0.3  # Of the sentiment word lists. More loses polite requests.
    penalty: float = 1 / 7  # scikit-learn's alpha.
    own_passages: int = 4000  # The most that are learnt from. Time grows with it.
    own_weight: float = 0.5  # Of each against an example. More would drown the examples.
    prior_passages: float = 1.5  # The rating counts as much as this many neighbouring passages.


TUNING = Tuning()


@cache
def examples() -> pd.DataFrame:
    """Model-written passages over many trades and languages: `text`, and `class` of CLASSES."""
    return pd.read_csv(Path(__file__).with_name("kinds_examples.csv"), keep_default_na=False)


def passage_kinds(corpus: Corpus, stars: np.ndarray, embed: Embed) -> np.ndarray:
    """The probability of each kind, (passages, kinds). From 0.5 up, a passage is of that kind.

    `stars` is each review's rating from 1 to 5, or NaN. `embed` reads only the built-in examples.
    """
    return passage_classes(corpus, stars, embed)[:, : len(KINDS)]


def review_kinds(corpus: Corpus, probabilities: np.ndarray) -> np.ndarray:
    """Whether each review has a passage of each kind, (reviews, kinds)."""
    return np.maximum.reduceat(probabilities, corpus.starts[:-1])[corpus.text_of] >= 0.5


def sentiment_direction(embed: Embed) -> np.ndarray:
    """The unit vector from the examples that complain to those that praise, (dimensions,)."""
    vectors, classes = embed(examples()["text"].tolist()), examples()["class"]
    complaints = vectors[classes.isin(["problem", "venting"])]
    return unit(vectors[classes == "praise"].mean(0) - complaints.mean(0))


def passage_classes(
    corpus: Corpus, stars: np.ndarray, embed: Embed, tuning: Tuning = TUNING
) -> np.ndarray:
    """The probability of each of CLASSES, (passages, classes). Each row sums to 1."""
    texts = examples()["text"].tolist()
    classes = examples()["class"].map(CLASSES.index).to_numpy()
    own = np.random.default_rng(0).permutation(len(corpus.passages))[: tuning.own_passages]
    known_words, words = _word_features(
        [*texts, *(corpus.passages[row] for row in own)], corpus, tuning.listed_weight
    )
    known_meaning = np.vstack([unit(embed(texts) - corpus.centre), corpus.parts.meaning[own]])
    known = hstack([csr_array(tuning.meaning_weight * known_meaning), known_words], format="csr")
    priors = _priors(corpus, stars)

    def classify(labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Learn from the first rows of `known`, and class every passage."""
        slopes, offsets = _fit(known[: len(labels)], labels, weights, tuning.penalty)
        on_meaning, on_words = np.split(slopes, [known_meaning.shape[1]])
        evidence = corpus.parts.meaning @ (tuning.meaning_weight * on_meaning) + words @ on_words
        return _in_context(evidence + offsets, priors, corpus, tuning.prior_passages)

    first = classify(classes, np.ones(len(classes)))[own]
    weights = np.r_[np.ones(len(classes)), tuning.own_weight * first.max(1) ** 2]
    return classify(np.r_[classes, first.argmax(1)], weights).astype("float32")


def _word_features(
    known: list[str], corpus: Corpus, listed_weight: float
) -> tuple[csr_array, csr_array]:
    """TF-IDF of the words and word pairs of `known`: in those texts, and in every passage.

    A word is cut to six letters, which folds most inflections in any language.
    """
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectoriser = TfidfVectorizer(
        preprocessor=lambda text: f"^ {text.lower()}",  # "^ add" opens a request; "add" may not.
        token_pattern=r"(\w{1,6}|[?^])\w*",
        ngram_range=(1, 2),
        binary=True,
        dtype=np.float32,
    )
    in_known, in_passages = vectoriser.fit_transform(known), vectoriser.transform(corpus.passages)
    return (
        hstack([in_known, listed_weight * _listed_words(known)], format="csr"),
        hstack([in_passages, listed_weight * _listed_words(corpus.passages)], format="csr"),
    )


def _listed_words(texts: list[str]) -> csr_array:
    """Whether a text holds a negation, and a positive or a negative word, plain or negated.

    The shape is (texts, 5). The English model's vectors say little about sentiment.
    """
    rows = []
    for text in texts:
        said = set(map(bare, words_in(text)))
        negated, positive, negative = (
            not said.isdisjoint(words)
            for words in (lexicon.REVERSERS, lexicon.POSITIVE, lexicon.NEGATIVE)
        )
        signs = [positive, negative]
        rows.append([negated, False, False, *signs] if negated else [negated, *signs, False, False])
    return csr_array(np.array(rows, "float32"))


def _fit(
    features: csr_array, labels: np.ndarray, weights: np.ndarray, penalty: float
) -> tuple[np.ndarray, np.ndarray]:
    """Slopes, (features, classes), and offsets, (classes,), that give log-likelihood ratios.

    The offsets have the training set's class shares taken out, so that any prior can be put in.
    """
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(alpha=penalty, tol=1e-3, max_iter=500)
    model.fit(features, labels, weights)
    return model.coef_.T.astype("float32"), model.intercept_ - np.log(np.bincount(labels, weights))


def _priors(corpus: Corpus, stars: np.ndarray) -> np.ndarray:
    """Each class's probability given only the mean rating of a text, (passages, classes)."""
    mean_stars = pd.Series(stars, dtype=float).groupby(corpus.text_of).mean().to_numpy()
    rated = np.column_stack([np.interp(mean_stars, range(1, 6), column) for column in PRIORS.T])
    return np.where(np.isnan(rated), UNRATED_PRIOR, rated).repeat(corpus.lengths, axis=0)


def _in_context(
    evidence: np.ndarray, priors: np.ndarray, corpus: Corpus, prior_passages: float
) -> np.ndarray:
    """Posteriors, where the other passages of a review update the prior of each (Dirichlet).

    Without this, a long review has nearly every kind by chance. Arrays are (passages, classes).
    """
    alone = softmax(evidence + np.log(priors), axis=1)
    others = np.add.reduceat(alone, corpus.starts[:-1]).repeat(corpus.lengths, axis=0) - alone
    return softmax(evidence + np.log(others.clip(0) + prior_passages * priors), axis=1)
