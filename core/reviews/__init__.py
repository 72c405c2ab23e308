"""Files in, reviews out: reviews, theme lists and labels, and the exports that read back."""

from core.reviews.columns import Columns, guess_columns
from core.reviews.export import to_csv, to_xlsx
from core.reviews.labels import LabelReading, read_labels
from core.reviews.limits import MAX_FILE_MB, MAX_REVIEW_CHARS, MAX_ROWS
from core.reviews.masking import mask_contacts
from core.reviews.reading import Reading, build_reviews
from core.reviews.table import Table, read_file, read_table
from core.reviews.themes import ThemeRow, read_themes

__all__ = [
    "MAX_FILE_MB",
    "MAX_REVIEW_CHARS",
    "MAX_ROWS",
    "Columns",
    "LabelReading",
    "Reading",
    "Table",
    "ThemeRow",
    "build_reviews",
    "guess_columns",
    "mask_contacts",
    "read_file",
    "read_labels",
    "read_table",
    "read_themes",
    "to_csv",
    "to_xlsx",
]
