"""BERTopic with its defaults, from a file to named topics and a 2-D map: FILE MODEL OUT."""

import sys

import pandas as pd
from bertopic import BERTopic
from sentence_transformers import SentenceTransformer
from umap import UMAP

texts = pd.read_csv(sys.argv[1], dtype=str, keep_default_na=False)["text"].tolist()
vectors = SentenceTransformer(sys.argv[2]).encode(texts)
peer = BERTopic(language="multilingual")
topics, _ = peer.fit_transform(texts, vectors)
x, y = UMAP(n_neighbors=10, min_dist=0.0, metric="cosine").fit_transform(vectors).T
pd.DataFrame({"topic": topics, "x": x, "y": y}).to_csv(sys.argv[3], index=False)
