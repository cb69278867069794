"""Logistic regression on n-grams: fitted by scikit-learn, applied by NumPy alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gatewright.routing.embedded.features import features_of, respell, words_of

_INVERSE_REGULARISATION = 15.0
# A background example this close to a project's own would teach the opposite of it.
_RIVAL_SIMILARITY = 0.18
# A class weighs as much as this many examples at least, so that five can outvote five hundred.
_LEAST_WEIGHT = 100


@dataclass(frozen=True)
class Lesson:
    """One class's examples. `background` ones give way where they resemble a workflow's."""

    examples: Sequence[str]
    background: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Classifier:
    """Plain arrays, so that it can be saved without pickle. Classes are in their lessons' order."""

    grams: NDArray[np.uint32]
    """Sorted hashes. The other arrays have a row for each."""
    rarity: NDArray[np.float32]
    weights: NDArray[np.float16]
    bias: NDArray[np.float32]
    words: NDArray[np.str_]

    @cached_property
    def _vocabulary(self) -> frozenset[str]:
        return frozenset(self.words.tolist())

    def scores(self, text: str) -> list[float]:
        """For each class, the log-odds that the text belongs to it."""
        features = features_of(respell(words_of(text), self._vocabulary))
        rows, values = _vector(features, self.grams, self.rarity)
        scores: list[float] = (values @ self.weights[rows].astype(float) + self.bias).tolist()
        return scores


def _vector(
    features: dict[int, float], grams: NDArray[np.uint32], rarity: NDArray[np.float32]
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    keys = np.fromiter(features, np.uint32)
    rows = np.searchsorted(grams, keys).clip(max=len(grams) - 1)
    known = grams[rows] == keys
    # Unknown n-grams count towards the length, so a message that is mostly new scores low.
    values = np.fromiter(features.values(), float) * np.where(known, rarity[rows], rarity.mean())
    return rows[known], (values / np.linalg.norm(values))[known]


def fit(lessons: Sequence[Lesson]) -> Classifier:
    """Fit one class against the rest at a time, which keeps memory flat as classes are added."""
    from scipy.sparse import csr_matrix, hstack
    from sklearn.linear_model import LogisticRegression

    rows = [
        (label, is_background, words_of(text))
        for label, lesson in enumerate(lessons)
        for is_background, texts in enumerate((lesson.examples, lesson.background))
        for text in texts
    ]
    features = [features_of(words) for _, _, words in rows]
    hashes = np.fromiter((key for row in features for key in row), np.uint32)
    grams, columns, counts = np.unique(hashes, return_inverse=True, return_counts=True)
    rarity = (1 + np.log((1 + len(rows)) / (1 + counts)) / 2).astype(np.float32)
    values = np.fromiter((value for row in features for value in row.values()), float)
    values *= rarity[columns]
    sizes = [len(row) for row in features]
    starts = np.cumsum([0, *sizes])
    values /= np.repeat(np.sqrt(np.add.reduceat(values**2, starts[:-1])), sizes)
    matrix = csr_matrix((values, columns.astype(np.int32), starts.astype(np.int32)))

    labels = np.array([label for label, _, _ in rows])
    background = np.array([is_background for _, is_background, _ in rows], bool)
    of_workflow = np.array([not lessons[label].background for label in labels])
    kept = np.ones(len(rows), bool)
    if of_workflow.any():
        nearest = (matrix[background] @ matrix[of_workflow].T).max(axis=1).toarray().ravel()
        kept[background] = (nearest < _RIVAL_SIMILARITY) | (labels[background] != len(lessons) - 1)
    matrix, labels = matrix[kept], labels[kept]

    groups = list(zip(labels.tolist(), background[kept].tolist(), strict=True))
    size = Counter(groups)
    emphasis = np.array([max(1.0, _LEAST_WEIGHT / size[group]) for group in groups])
    weights = np.zeros((len(grams), len(lessons)), np.float16)
    bias = np.full(len(lessons), -10.0, np.float32)
    # As a column, the bias is regularised with the rest.
    matrix = hstack([matrix, np.ones((len(labels), 1))], format="csr", dtype=np.float32)
    for label in np.unique(labels):
        model = LogisticRegression(solver="newton-cg", fit_intercept=False)
        # Heavier samples are weaker regularisation, whose own argument differs between versions.
        model.fit(matrix, labels == label, sample_weight=emphasis * _INVERSE_REGULARISATION)
        weights[:, label], bias[label] = model.coef_[0, :-1], model.coef_[0, -1]
    words = sorted({word for _, _, words in rows for word in words if word.isascii()})
    return Classifier(grams, rarity, weights, bias, np.array(words))
