"""Regenerate the demo's embeddings and map."""

from core.progress import silent
from core.project.demo import regenerate

regenerate(silent)
