"""Dates as people write them. A date is the day written in the file, without its time."""

import re
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any

import pandas as pd

_TIME = r"(?i)(?:T|,?\s+(?:à\s+|at\s+|-\s+)?)\d{1,2}[:h]\d\d.*$"
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?")
_COMPACT = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)(?:T?\d{6}Z?)?")
_YEAR_LAST = re.compile(r"(?:[^\W\d]+\.?,? )?(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{4}|\d\d)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_LANGUAGES = ["fr", "en", "de", "es", "it", "pt", "nl"]
_PATIENCE = 50  # Words are slow to parse: give up on a column that is plainly not dates.


@dataclass(frozen=True)
class Dates:
    values: pd.Series  # ISO text or None
    ambiguous: bool
    day_first: bool


def read_dates(cells: pd.Series, day_first: bool | None = None) -> Dates:
    # The year may follow the time, as in "Mon Mar 2 09:30:00 UTC 2026".
    days = cells.str.strip().str.replace(r" \d\d:\d\d:\d\d( \S+)? (\d{4})$", r" \2", regex=True)
    days = days.str.replace(_TIME, "", regex=True)
    distinct = days.unique().tolist()
    pairs = [(int(m[1]), int(m[2])) for day in distinct if (m := _YEAR_LAST.fullmatch(day))]
    for_day = sum(second <= 12 < first <= 31 for first, second in pairs)
    for_month = sum(first <= 12 < second <= 31 for first, second in pairs)
    either_way = any(first != second and max(first, second) <= 12 for first, second in pairs)
    ambiguous = day_first is None and either_way and bool(for_day) == bool(for_month)
    if day_first is None:
        day_first = for_day >= for_month

    parsed: dict[str, str | None] = {}
    patience = _PATIENCE
    for day in distinct:
        found = _from_digits(day, day_first)
        if found is None and patience > 0 and _may_be_in_words(day):
            found = _from_words(day)
            patience += 1 if found else -1
        parsed[day] = found.isoformat() if found and 1970 < found.year < 2100 else None
    values = pd.Series([parsed[day] for day in days.tolist()], index=cells.index, dtype=object)
    return Dates(values, ambiguous, day_first)


def _from_digits(text: str, day_first: bool) -> date | None:
    try:
        if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
            return date(*map(int, found.groups()))
        if found := _YEAR_LAST.fullmatch(text):
            first, second, year = map(int, found.groups())
            day, month = (first, second) if day_first else (second, first)
            return date(year if year > 99 else year + (2000 if year < 70 else 1900), month, day)
    except ValueError:
        return None
    return _from_count(float(text.replace(",", "."))) if _NUMBER.fullmatch(text) else None


def _from_count(number: float) -> date | None:
    """A spreadsheet's count of days, or Unix time from seconds to nanoseconds."""
    if 30_000 < number < 60_000:
        return date(1899, 12, 30) + timedelta(days=int(number))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 6e8 < number / per_second < 4e9:
            return date(1970, 1, 1) + timedelta(seconds=number / per_second)
    return None


def _may_be_in_words(text: str) -> bool:
    return len(text) < 50 and bool(re.search(r"[^\W\d]{3}", text) and re.search(r"\d\D+\d", text))


def _from_words(text: str) -> date | None:
    found = _parser().get_date_data(re.sub(r"(?<=\b1)er\b", "", text)).date_obj
    return found.date() if found else None


@cache
def _parser() -> Any:
    from dateparser.date import DateDataParser

    # "3 days ago" is left out on purpose: the day of the export is unknown.
    settings: Any = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    return DateDataParser(languages=_LANGUAGES, settings=settings)
