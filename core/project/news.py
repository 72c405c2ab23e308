"""What the last import brought: themes that moved, and new subjects."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.discovery.grouping import tight_groups
from core.discovery.phrases import index_phrases
from core.discovery.summaries import name_groups
from core.project import atlas, groups, insights, methods, reviews
from core.project.facts import facts
from core.project.project import Project, cached
from core.project.themes import Draft


@dataclass(frozen=True)
class News:
    """`moved` is a contrast of earlier and new reviews. `subjects` are ready to be tagged."""

    fresh: np.ndarray
    moved: pd.DataFrame
    subjects: list[Draft]


@cached(*methods.DEPENDS, *groups.DEPENDS)
def news(project: Project) -> News | None:
    """None until a second import."""
    frame = reviews.reviews(project)
    fresh = (frame["batch"] == frame["batch"].max()).to_numpy()
    if fresh.all():
        return None
    changes = insights.contrast(project, ~fresh, fresh)
    return News(fresh, changes[changes["change"] != ""], _new_subjects(project, fresh))


def _new_subjects(project: Project, fresh: np.ndarray) -> list[Draft]:
    """Tight groups of new reviews, most of which have no theme."""
    texts, known = reviews.texts(project), facts(project)
    telling = atlas.verdicts(project, len(fresh)) == 0
    new = np.unique(texts.text_of[fresh & telling[texts.text_of]])
    counts = np.bincount(texts.text_of[fresh], minlength=len(texts.texts))
    group_of = np.full(len(texts.texts), -1)
    group_of[new] = tight_groups(atlas.subjects(project, len(fresh))[new], counts[new])
    if group_of.max() < 0:
        return []
    # The new texts are named against a sample of all the others.
    shown = np.union1d(new, np.arange(0, len(group_of), len(group_of) // 2000 + 1))
    phrases = index_phrases([texts.texts[t] for t in shown], [texts.languages[t] for t in shown])
    language = project.store.get("languages")[0]
    drafts = []
    for number, title in enumerate(
        name_groups(group_of[shown], phrases, np.zeros(len(shown)), language)
    ):
        rows = np.flatnonzero(fresh & (group_of[texts.text_of] == number))
        if known.assigned[rows].mean(0).max(initial=0) < 0.5:
            drafts.append(Draft(title.name, keywords=title.keywords[:6], rows=rows))
    return sorted(drafts, key=lambda draft: -len(draft.rows))[:10]
