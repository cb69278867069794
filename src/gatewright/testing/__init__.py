"""Test an assistant: dialogues, a scripted router, a settable clock and two ready checks.

The pytest fixtures and the report of untaken edges are in `gatewright.testing.plugin`.
"""

from gatewright.testing.crashes import check_crash_safety
from gatewright.testing.dialogue import Dialogue
from gatewright.testing.doubles import Clock, ScriptedRouter
from gatewright.testing.hostile import check_consent

__all__ = ["Clock", "Dialogue", "ScriptedRouter", "check_consent", "check_crash_safety"]
