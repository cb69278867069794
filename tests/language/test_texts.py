import pytest

from gatewright import Text


def test_a_translation_with_a_placeholder_of_its_own_is_refused():
    with pytest.raises(ValueError, match=r"\['amt'\].*\['amount'\]"):
        Text("Claim {amount}", zh="报销 {amt}")


def test_a_translation_may_leave_a_placeholder_out():
    assert Text("{count} {unit}", zh="{count} 件")(count=2, unit="items").render("zh") == "2 件"
