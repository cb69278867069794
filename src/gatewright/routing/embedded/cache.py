"""Fitted weights kept on disk, so that only the first process pays for scikit-learn."""

import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from uuid import uuid4
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from gatewright.routing.embedded.classifier import Classifier, Lesson, fit

_log = logging.getLogger(__name__)

_FILES_KEPT = 64
_CODE = ("routing/embedded/features.py", "routing/embedded/classifier.py", "language/script.py")


def load_or_fit(lessons: Sequence[Lesson]) -> Classifier:
    """The classifier for these lessons. A missing, damaged or unwritable cache only costs time."""
    path = user_cache_path("gatewright") / "embedded" / f"{_digest(lessons)}.npz"
    with (
        suppress(OSError, ValueError, KeyError, EOFError, BadZipFile),
        path.open("rb") as file,
        np.load(file, allow_pickle=False) as saved,
    ):
        return Classifier(*(saved[field.name] for field in fields(Classifier)))
    classifier = fit(lessons)
    try:
        _save(classifier, path)
    except OSError as error:
        _log.info("The embedded router will be fitted again by each process: %s", error)
    return classifier


def _digest(lessons: Sequence[Lesson]) -> str:
    digest = sha256(json.dumps([[each.examples, each.background] for each in lessons]).encode())
    for name in _CODE:
        digest.update(files("gatewright").joinpath(name).read_bytes())
    return digest.hexdigest()[:32]


def _save(classifier: Classifier, path: Path) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid4().hex}.part")
    try:
        with draft.open("wb") as file:
            np.savez(file, **{f.name: getattr(classifier, f.name) for f in fields(Classifier)})
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    by_age = sorted(path.parent.glob("*.npz"), key=lambda saved: saved.stat().st_mtime)
    for stale in by_age[:-_FILES_KEPT]:
        stale.unlink(missing_ok=True)
