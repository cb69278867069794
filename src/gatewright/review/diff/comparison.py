"""What a comparison reports."""

from pydantic import BaseModel, Field, computed_field

from gatewright.language.text import Text
from gatewright.review.diagrams.picture import Picture
from gatewright.review.diff.files import Uncompared
from gatewright.review.diff.findings import Edit, Level, PausedRun
from gatewright.review.diff.snapshot import NodeFacts


class Change(BaseModel):
    """`places` are the nodes concerned, as `workflow` or `workflow/node id`."""

    level: Level
    message: str
    translations: dict[str, str]
    places: list[str]
    edits: list[Edit] = Field(default=[], exclude=True)

    @property
    def workflows(self) -> list[str]:
        return list(dict.fromkeys(place.partition("/")[0] for place in self.places))

    def said_in(self, language: str) -> str:
        return self.translations.get(language.partition("-")[0], self.message)


class Comparison(BaseModel):
    """`paused` is None when no database was looked at."""

    against: str
    changes: list[Change]
    not_compared: list[Uncompared] = Field(default=[], exclude_if=lambda files: not files)
    paused: list[PausedRun] | None = None
    pictures: dict[str, dict[str, Picture]] = Field(default={}, exclude=True)
    """By changed workflow and language, with added, removed and changed nodes marked."""
    removed: dict[str, dict[str, NodeFacts]] = Field(default={}, exclude=True)
    """By workflow, the nodes that are gone, under the ids that they have in `pictures`."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def weakened(self) -> bool:
        return any(change.level == "weakened" for change in self.changes)

    def fails(self, *, on_risky: bool) -> bool:
        """A changed file that the assistant uses, and that was not compared, counts as risky."""
        risky = any(change.level == "risky" for change in self.changes)
        unseen = any(file.in_use for file in self.not_compared)
        return self.weakened or (on_risky and (risky or unseen))

    @property
    def verdict(self) -> Text:
        """The headline. It calls a change safe only if all of it was compared and is harmless."""
        weak, risky = (sum(c.level == x for c in self.changes) for x in ("weakened", "risky"))
        unseen = sum(file.in_use for file in self.not_compared)
        counted = [
            Text(one if count == 1 else many, zh=zh)(count=count)
            for count, (one, many, zh) in zip((weak, risky, unseen), _COUNTS, strict=True)
            if count
        ]
        if not self.changes:
            counted.insert(0, Text("No workflow changed.", zh="流程没有变化。"))
        return Text.join(counted or [Text("No guard is weakened.", zh="没有防护被削弱。")], " ")


_COUNTS = (
    (
        "1 change weakens a guard.",
        "{count} changes weaken a guard.",
        "有 {count} 处变更削弱了防护。",
    ),
    ("1 change needs a look.", "{count} changes need a look.", "有 {count} 处变更需要人工检查。"),
    (
        "1 changed file was not compared, and needs a look.",
        "{count} changed files were not compared, and need a look.",
        "有 {count} 个改动过的文件未经比较，需要人工检查。",
    ),
)
