"""Draw workflows, and show a reviewer what they do and what a change does to their safety."""

from gatewright.review.diagrams.formats import draw, draw_map

__all__ = ["draw", "draw_map"]
