"""Counts, scores, folds, intervals and agreement."""
