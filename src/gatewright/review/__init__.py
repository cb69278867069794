"""Draw workflows, and show a reviewer what they do and what a change does to their safety."""

from gatewright.review.drawing import FORMATS, Format, draw, draw_map

__all__ = ["FORMATS", "Format", "draw", "draw_map"]
