from datetime import date
from typing import Annotated, Literal

import pytest
from pydantic import BaseModel, Field, InstanceOf

from gatewright.routing.lint import lint_workflows
from tests.routing.samples import asking

Colour = Annotated[str, Field(description="A colour's name, such as teal.")]


class Chain(BaseModel):
    next: "Chain | None" = None


def described(name="paint", slots=None, **changes):
    usual = {"use_when": "Painting.", "not_when": "Washing.", "examples": [f"{name} my fence"]}
    return asking(name, slots, **usual | changes)


WASH = described("wash", examples=["wash my fence", "帮我洗一下栅栏"])


def test_well_described_workflows_draw_no_warning():
    slots = {"colour": Colour, "day": date, "gloss": bool, "coats": Literal[1, 2]}
    assert (
        lint_workflows([described(slots=slots, examples=["paint my fence", "帮我刷漆"]), WASH])
        == []
    )


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"use_when": " "}, "no_use_when"),
        ({"not_when": ""}, "no_not_when"),
        ({"examples": []}, "no_examples"),
        ({"slots": {"colour": str}}, "no_slot_format"),
        ({"name": "刷漆"}, "tool_name"),
        ({"name": "set_slot"}, "tool_name"),
        ({"slots": {"颜色": Colour}}, "slot_name"),
        ({"slots": {"reasoning": Colour}}, "slot_name"),
        ({"slots": {"chain": Chain}}, "slot_schema"),
        ({"slots": {"task": InstanceOf[range]}}, "slot_schema"),
        ({"use_when": "Painting. " * 700}, "large_tool"),
        ({"examples": ["Wash my fence!"]}, "confusable_examples"),
        ({"examples": ["帮我洗一下栅栏吧"]}, "confusable_examples"),
    ],
)
def test_each_weakness_is_named_once_with_its_repair(changes, rule):
    workflow = described(**changes)
    (fault,) = lint_workflows([workflow, WASH])
    assert (fault.workflow, fault.rule) == (workflow.name, rule)
    assert fault.repair
