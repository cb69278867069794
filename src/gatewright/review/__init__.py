"""Draw workflows, and show a reviewer what they do and what a change does to their safety."""

from gatewright.review.drawing import FORMATS, Format, RunPath, draw, draw_map, run_paths
from gatewright.review.page import page_policy, review_page

__all__ = [
    "FORMATS",
    "Format",
    "RunPath",
    "draw",
    "draw_map",
    "page_policy",
    "review_page",
    "run_paths",
]
