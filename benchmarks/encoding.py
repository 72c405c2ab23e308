"""Encoding beside stock sentence-transformers, on distinct texts: FILE..."""

import sys
import time
from pathlib import Path

from sentence_transformers import SentenceTransformer

from benchmarks.harness import show, shuffled
from core.text.encoder import load_encoder
from core.text.languages import main_languages, model_for
from core.vectors import unit

SIZE = 1500

rows: list[dict[str, object]] = []
for path in map(Path, sys.argv[1:]):
    texts = shuffled(path)["text"].drop_duplicates().tolist()
    model = model_for(main_languages(texts))
    results = []
    for encode in (SentenceTransformer(model).encode, load_encoder(model)):
        encode(texts[-100:])
        start = time.perf_counter()
        results.append((unit(encode(texts[:SIZE])), time.perf_counter() - start))
    (theirs, slow), (ours, fast) = results
    cosine = (ours * theirs).sum(1).mean()
    rows.append(
        {"file": path.name, "stock": slow, "ours": fast, "ratio": slow / fast, "cosine": cosine}
    )
show(rows)
