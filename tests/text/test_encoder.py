import json
import threading
import weakref

import numpy as np
import pytest
import torch
from sentence_transformers import SentenceTransformer

from core.errors import Refusal
from core.text import models
from core.text.encoder import load_encoder
from core.text.narrowing import light_tokens
from core.vectors import unit


@pytest.mark.parametrize("name", [models.ENGLISH, models.MULTILINGUAL])
def test_the_fast_vectors_match_the_original_model(demo_rows, name):
    texts = demo_rows.text[:120].tolist()
    original = SentenceTransformer(name).encode(texts, normalize_embeddings=True)
    fast = load_encoder(name)(texts)
    assert 0.99 <= (fast * original).sum(1).mean() < 0.99999  # Under 1: it is the 8-bit graph.


def full_and_quick(texts):
    return (load_encoder(name)(texts) for name in (models.ENGLISH, models.QUICK_ENGLISH))


def test_a_quick_reading_tells_the_same_reviews_apart(demo_rows):
    english = demo_rows.text[demo_rows.country.isin(["GB", "US"])]
    texts = english.str.lower().drop_duplicates().tolist()
    full, quick = full_and_quick(texts)
    cosines = unit(quick - quick.mean(0)) @ unit(full - full.mean(0)).T
    assert 0.85 < cosines.diagonal().mean() < 0.999  # Under 1: it took the narrow layers.
    assert (cosines.argmax(1) == np.arange(len(texts))).mean() > 0.95


def test_a_quick_reading_keeps_a_negation():
    full, quick = full_and_quick(["i can log in to my account", "i can't log in to my account"])
    assert (quick @ full.T).argmax(1).tolist() == [0, 1]


def test_no_piece_of_a_negation_takes_the_narrow_layers():
    text = "i can, i can't, it shouldn't, nothing"
    tokenizer = SentenceTransformer(models.ENGLISH).tokenizer
    light = light_tokens(tokenizer, [text])
    wide = [token for token in tokenizer(text)["input_ids"] if token not in light]
    assert tokenizer.convert_ids_to_tokens(wide) == ["can", "can", "t", "shouldn", "t", "nothing"]


def test_texts_of_only_light_or_only_rare_words_are_told_apart_quickly():
    texts = ["it is the", "great", "xylophone", "👎", "word " * 600]
    quick = np.vstack([load_encoder(models.QUICK_ENGLISH)([text]) for text in texts])
    assert (quick @ load_encoder(models.ENGLISH)(texts).T).argmax(1).tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("name", [models.ENGLISH, models.QUICK_ENGLISH])
def test_vectors_do_not_depend_on_the_order(demo_rows, name):
    texts, encode = sorted(set(demo_rows.text[:200])), load_encoder(name)
    assert np.array_equal(encode(texts), encode(texts[::-1])[::-1])


def test_the_end_of_a_long_review_is_read():
    start = "We arrived on a Tuesday and the weather was mild. " * 30
    endings = ["The battery drains in an hour. " * 30, "The waiter forgot our soup. " * 30]
    vectors = load_encoder(models.ENGLISH)([start + end for end in endings] + ["battery life"])
    assert vectors[0] @ vectors[2] > vectors[1] @ vectors[2] + 0.2


def test_a_folder_works_as_a_model(tmp_path, monkeypatch):
    monkeypatch.setattr("core.text.encoder.user_cache_path", lambda name: tmp_path / "cache")
    SentenceTransformer(models.ENGLISH).save(str(tmp_path / "mine"))
    text = ["The delivery came late."]
    assert (
        load_encoder(str(tmp_path / "mine"))(text)[0] @ load_encoder(models.ENGLISH)(text)[0] > 0.99
    )


def test_a_folder_without_a_model_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("core.text.encoder.user_cache_path", lambda name: tmp_path / "cache")
    (tmp_path / "empty").mkdir()
    with pytest.raises(Refusal, match="does not hold a model"):
        load_encoder(str(tmp_path / "empty"))


@pytest.mark.parametrize("precision", [torch.float16, torch.bfloat16])
def test_a_model_saved_in_half_precision_gets_the_fast_graph(tmp_path, monkeypatch, precision):
    monkeypatch.setattr("core.text.encoder.user_cache_path", lambda name: tmp_path / "cache")
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)  # As on a Mac.
    model = SentenceTransformer(
        models.ENGLISH, device="cpu", config_kwargs={"num_hidden_layers": 1}
    )
    model.to(precision).save(str(tmp_path / "half"))
    load_encoder(str(tmp_path / "half"))
    assert json.loads(next(tmp_path.glob("cache/models/*/ready.json")).read_text())["onnx"]


def test_an_idle_encoder_is_let_go_and_comes_back_the_same(monkeypatch):
    before = load_encoder(models.ENGLISH)(["Too many ads"])
    monkeypatch.setattr(models, "IDLE_SECONDS", 0.01)
    freed = threading.Event()
    weakref.finalize(load_encoder(models.ENGLISH), freed.set)
    assert freed.wait(30)
    assert np.array_equal(load_encoder(models.ENGLISH)(["Too many ads"]), before)
