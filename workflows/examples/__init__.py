"""What customers say, a file for each workflow and a message a line, in English and Chinese.

The embedded router is fitted on these. When it misreads a kind of message, add lines of that kind.
"""

from importlib.resources import files

__all__ = ["examples"]


def examples(name: str) -> list[str]:
    """The messages for a workflow, or for `out_of_scope`: those that no workflow serves."""
    lines = (files(__name__) / f"{name}.txt").read_text("utf-8-sig").splitlines()
    return [line.strip() for line in lines if line.strip()]
