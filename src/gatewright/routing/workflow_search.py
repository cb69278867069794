"""Rank workflows against a message with BM25, to choose which of a large catalogue to offer."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from gatewright.graph.table import Table
from gatewright.routing.embedded.features import words_of

_SATURATION = 1.5
_LENGTH_PENALTY = 0.75
_NAME_WEIGHT = 3
_STEM = 4
_PARTICLES = frozenset("吧呢啊呀哦嘛")


def terms_of(text: str) -> list[str]:
    """Words, their first letters for other endings and typos, and pairs of Han characters."""
    words = [word for word in words_of(text) if not word.isdigit() and word not in _PARTICLES]
    stems = [f"{word[:_STEM]}*" for word in words if len(word) >= _STEM]
    pairs = [a + b for a, b in pairwise(words) if len(a + b) == 2 and not (a + b).isascii()]
    return [*words, *stems, *pairs]


def ranked(workflows: Sequence[Table], text: str) -> list[Table]:
    """The workflows, the best match first. Ties keep the project's order."""
    weights = _index(tuple(workflows))
    scores = [0.0] * len(workflows)
    for term in dict.fromkeys(terms_of(text)):
        for place, weight in weights.get(term, ()):
            scores[place] += weight
    return [workflows[place] for place in sorted(range(len(scores)), key=lambda at: -scores[at])]


@lru_cache(maxsize=4096)
def _terms_in(workflow: Table) -> Counter[str]:
    # Without `not_when`, whose words are those of other workflows.
    names = [workflow.name, *workflow.title.templates.values()] * _NAME_WEIGHT
    texts = (*names, workflow.use_when, *workflow.examples)
    return Counter(term for text in texts for term in terms_of(text))


@lru_cache(maxsize=16)
def _index(workflows: tuple[Table, ...]) -> dict[str, list[tuple[int, float]]]:
    documents = [_terms_in(workflow) for workflow in workflows]
    holders = Counter(term for document in documents for term in document)
    total = sum(document.total() for document in documents) or 1
    weights = defaultdict(list)
    for place, document in enumerate(documents):
        length = document.total() * len(documents) / total
        damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * length)
        for term, count in document.items():
            rarity = math.log(1 + (len(documents) - holders[term] + 0.5) / (holders[term] + 0.5))
            weights[term].append((place, rarity * count / (count + damping)))
    return dict(weights)
