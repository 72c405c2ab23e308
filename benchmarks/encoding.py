"""Encoding beside stock sentence-transformers, in full and quickly, on distinct texts: FILE..."""

import sys
import time
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer

from benchmarks.harness import show, shuffled
from core.text.encoder import load_encoder
from core.text.languages import main_languages, model_for
from core.vectors import unit

SIZE = 1500

rows: list[dict[str, object]] = []
for path in map(Path, sys.argv[1:]):
    texts = shuffled(path)["text"].drop_duplicates().tolist()
    spoken = main_languages(texts)
    model, quickly = model_for(spoken), model_for(spoken, quick=True)
    results = []
    stock = SentenceTransformer(model)
    for encode in (stock.encode, load_encoder(model), load_encoder(quickly)):
        encode(texts[-100:])
        start = time.perf_counter()
        results.append((unit(encode(texts[:SIZE])), time.perf_counter() - start))
    (theirs, slow), (ours, fast), (quick, fastest) = results
    # The stock model cuts a long text short, where ours reads on, so their vectors must differ.
    whole = [len(ids) <= stock.max_seq_length for ids in stock.tokenizer(texts[:SIZE])["input_ids"]]
    cosines = (ours * theirs).sum(1)
    rows.append(
        {
            "file": path.name,
            "stock": slow,
            "ours": fast,
            "ratio": slow / fast,
            "cosine": cosines.mean(),
            "on uncut texts": cosines[whole].mean(),
            "quick": fastest,
            "its ratio": slow / fastest,
            "centred cosine with ours": np.vecdot(
                *(unit(v - v.mean(0)) for v in (ours, quick))
            ).mean(),
        }
    )
show(rows)
