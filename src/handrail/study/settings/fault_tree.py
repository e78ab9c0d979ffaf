"""The `fault_tree` section."""

from typing import Literal, Self

from pydantic import Field, model_validator

from handrail.formats.tree_yaml import WrittenTree
from handrail.formats.yaml_files import OneOrMore
from handrail.model.errors import HandrailError


class FaultTreeSettings(WrittenTree):
    """With neither `gates` nor `file`, the tree has an OR gate for each dimension."""

    file: OneOrMore[str] = ()
    """The Open-PSA file or files, relative to the study file."""
    network: Literal["gates", "noisy-or", "tables", "none"] | None = None
    """How the tree enters the network. Without it, noisy-or if a node is coded, and else gates."""
    columns: dict[str, str] = Field(default_factory=dict)
    """For each gate that was coded, its column of yes and no."""

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if self.file and self.gates:
            raise HandrailError("The tree has both a `file` and `gates`.", "Keep one of them.")
        if (self.events or self.common_cause) and not self.gates:
            raise HandrailError(
                "`events` and `common_cause` belong to a tree that is written here.",
                "Add its `gates`, or remove them.",
            )
        if self.columns and self.network == "none":
            raise HandrailError(
                "`columns` teach the network, and this tree stays out of it.", "Remove one of them."
            )
        return self
