"""A language model's prose: groups' names, statements, themes' descriptions and translations.

It changes words only. Members and counts stay as they were measured.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ..store import themes as stored_themes
from ..store import wordings
from ..store.answers import digest
from ..text.language_model import questionnaires
from ..themes import Theme
from . import groups, recommended, reviews, themes
from .edits import edit
from .project import Project
from .sending import Plan, Use

MAX_GROUPS = 100
QUOTES = 5  # Of each statement or theme.
LANGUAGES = {
    "en": "English",
    "fr": "French",
    "de": "German",
    "es": "Spanish",
    "it": "Italian",
    "pt": "Portuguese",
    "nl": "Dutch",
}


@dataclass(frozen=True)
class NameGroups(Use):
    """The largest groups of a level, from the keywords and three quotes of each."""

    what = "groups"
    level: groups.Level

    def plan(self, project: Project) -> Plan:
        found, level = groups.current(project), self.level
        table = found.tables[level][:MAX_GROUPS]
        digests = groups.digests(project, level, table.index)
        questions = [
            questionnaires.about(quotes, keywords=list(keywords))
            for (_, quotes), keywords in zip(digests, table["keywords"], strict=True)
        ]

        def apply(answers: dict[int, Any]) -> None:
            titles = {number: title for number, title in answers.items() if title}
            if titles and groups.current(project).stamp == found.stamp:
                if not has_named_groups(project, level):
                    known = wordings.BUILT_IN_NAMES.get(project.store)
                    own = {level: (found.stamp, table["name"].tolist())}
                    wordings.BUILT_IN_NAMES.set(project.store, known | own)
                for number, title in titles.items():
                    groups.retitle(project, found.stamp, level, number, title)

        return Plan(questionnaires.GROUP_NAMES, questions, apply)


@dataclass(frozen=True)
class RewordStatements(Use):
    """`quotes` has, for each statement, its best passages."""

    what = "findings"
    quotes: dict[str, list[str]]

    def plan(self, project: Project) -> Plan:
        questions = [
            questionnaires.about(quotes[:QUOTES], statement=statement)
            for statement, quotes in self.quotes.items()
        ]
        apply = partial(_keep_wordings, project, "statement", list(self.quotes))
        return Plan(questionnaires.STATEMENTS, questions, apply)


@dataclass(frozen=True)
class TranslateQuotes(Use):
    """`language` is one of `LANGUAGES`."""

    what = "quotes"
    quotes: list[str]
    language: str = "en"

    def plan(self, project: Project) -> Plan:
        apply = partial(_keep_wordings, project, f"quote {self.language}", self.quotes)
        return Plan(questionnaires.translating(LANGUAGES[self.language]), self.quotes, apply)


@dataclass(frozen=True)
class DraftDescriptions(Use):
    """For the themes that have none, from the reviews that most surely have each."""

    what = "themes"

    def plan(self, project: Project) -> Plan:
        listed, texts = themes.current(project), reviews.frame(project)["text"]
        bare = [(column, theme) for column, theme in enumerate(listed) if not theme.description]
        questions = []
        for column, theme in bare:
            prediction = recommended.explained(project)[0]
            rows = np.argsort(-prediction.scores[:, column], kind="stable")[: 20 * QUOTES]
            quotes = texts.iloc[rows[prediction.assigned[rows, column]]].drop_duplicates()
            questions.append(questionnaires.about(quotes[:QUOTES].tolist(), name=theme.name))
        apply = partial(_describe, project, [theme for _, theme in bare])
        return Plan(questionnaires.DESCRIPTIONS, questions, apply, apply_once=True)


def has_named_groups(project: Project, level: groups.Level) -> bool:
    stamp, _ = wordings.BUILT_IN_NAMES.get(project.store).get(level, ("", []))
    found = groups.current(project)
    return stamp == found.stamp and bool(found.tables[level]["description"].any())


def restore_group_names(project: Project, level: groups.Level) -> None:
    stamp, names = wordings.BUILT_IN_NAMES.get(project.store).get(level, ("", []))
    with project.store.transaction():
        # Names must stay distinct, and the model may have given one group another's own name.
        for step in ([f"\0{number}" for number in range(len(names))], names):
            for number, name in enumerate(step):
                title = {"name": name, "description": "", "summary": ""}
                groups.retitle(project, stamp, level, number, title)


def statements(project: Project, originals: Sequence[str]) -> list[str]:
    """Each statement as reworded, or as it is."""
    known = wordings.by_digest(project.store, "statement")
    return [known.get(digest(text), text) for text in originals]


def restore_statements(project: Project) -> None:
    wordings.remove(project.store, "statement")


def translations(project: Project, quotes: Sequence[str], language: str = "en") -> dict[str, str]:
    """For the quotes that have one. Whoever shows it must mark it as translated."""
    known = wordings.by_digest(project.store, f"quote {language}")
    return {quote: text for quote in quotes if (text := known.get(digest(quote), quote)) != quote}


def _keep_wordings(
    project: Project, purpose: str, originals: list[str], answers: dict[int, Any]
) -> None:
    wordings.add(
        project.store, purpose, {originals[n]: text for n, text in answers.items() if text}
    )


def _describe(project: Project, asked: list[Theme], answers: dict[int, Any]) -> None:
    """A theme that someone has described or renamed meanwhile is left alone."""
    with edit(project, "drafting descriptions"):
        now = {theme.id: theme for theme in themes.current(project)}
        for number, text in answers.items():
            theme = now.get(asked[number].id)
            if theme and theme.name == asked[number].name and not theme.description:
                stored_themes.update(project.store, replace(theme, description=text))
