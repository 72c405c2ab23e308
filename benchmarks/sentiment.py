"""Agreement of sentiment with 1-2 against 4-5 stars, on reviews whose stars were hidden: FILE..."""

import sys
from pathlib import Path

import numpy as np

from benchmarks.harness import project_of, scratch, show, shuffled
from core.insights.sentiment import passage_sentiment, review_sentiment
from core.project import embeddings, reviews

SIZE = 2000

rows: list[dict[str, object]] = []
with scratch():
    for path in map(Path, sys.argv[1:]):
        project = project_of(shuffled(path).drop_duplicates("text")[:SIZE])
        corpus, stars = embeddings.corpus(project), reviews.stars(project)
        hidden = np.arange(len(stars)) % 2 == 0
        tested = hidden & ((stars <= 2) | (stars >= 4))
        happy = stars[tested] >= 4
        row: dict[str, object] = {
            "file": path.name,
            "commonest": max(happy.mean(), 1 - happy.mean()),
        }
        for way, shown in (("with ratings", ~hidden), ("without", np.zeros_like(hidden))):
            pleased = passage_sentiment(
                corpus, embeddings.mood_of(project), np.where(shown, stars, np.nan)
            )
            means = review_sentiment(corpus, pleased)
            row[way] = ((means[tested] >= 0.5) == happy).mean()
        rows.append(row)
show(rows)
