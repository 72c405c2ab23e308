"""LDA candidates, their coherence, and their overlap with experts' keywords."""
