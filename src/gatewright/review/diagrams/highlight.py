"""Mark added, removed and changed nodes on a picture."""

from dataclasses import replace

from gatewright.graph.table import START
from gatewright.review.diagrams.picture import SHARED, Picture, State
from gatewright.review.diff.snapshot import WorkflowFacts


def mark_changes(
    old: WorkflowFacts | None,
    new: WorkflowFacts | None,
    pairs: dict[str, str],
    changed: set[str],
) -> dict[str, Picture]:
    """The workflow's picture in each language. `pairs` gives new ids by old id."""
    if old and new:
        gone = removed_ids(old, new, pairs)
        return {
            language: _overlay(old.pictures[language], picture, pairs, gone, changed)
            for language, picture in new.pictures.items()
        }
    state: State = "added" if new else "removed"
    return {
        language: replace(picture, nodes=tuple(replace(b, state=state) for b in picture.nodes))
        for workflow in filter(None, (old, new))
        for language, picture in workflow.pictures.items()
    }


def removed_ids(
    old: WorkflowFacts | None, new: WorkflowFacts | None, pairs: dict[str, str]
) -> dict[str, str]:
    """By its old id, the id under which each removed node is drawn."""
    return {
        id: f"{id} (removed)" if new and id in new.nodes else id
        for id, node in (old.nodes if old else {}).items()
        if id not in pairs and node.kind not in SHARED
    }


def _overlay(
    old: Picture, new: Picture, pairs: dict[str, str], gone: dict[str, str], changed: set[str]
) -> Picture:
    """The new picture, with what is gone drawn where it was."""
    kept = {START, *pairs.values()}
    nodes = [
        replace(
            box, state="added" if box.id not in kept else "changed" if box.id in changed else ""
        )
        for box in new.nodes
    ]
    nodes += [replace(old.boxes[id], id=gone[id], state="removed") for id in gone]
    ids = {**pairs, **gone}
    ghosts = [
        replace(
            e,
            source=ids.get(e.source, START),
            target=ids[e.target],
            # A branch that stays names its cases on its new edges.
            label=e.label if e.kind == "case" and e.source in gone else "",
            state="removed",
        )
        for e in old.edges
        if not e.stub and e.kind != "not_needed" and (e.source in gone or e.target in gone)
    ]
    return replace(new, nodes=tuple(nodes), edges=(*new.edges, *ghosts))
