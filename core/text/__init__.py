"""Languages, passages, words, embeddings and translation."""
