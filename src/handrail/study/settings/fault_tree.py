"""The `fault_tree` section."""

from typing import Literal, Self

from pydantic import Field, model_validator

from handrail.formats.setting_marks import Column, File
from handrail.formats.tree_yaml import WrittenTree
from handrail.formats.yaml_files import OneOrMore
from handrail.model.errors import HandrailError


class FaultTreeSettings(WrittenTree):
    """With neither `gates` nor `file`, the tree has an OR gate for each dimension."""

    file: OneOrMore[File] = ()
    """Files of the tree. Open-PSA files, in place of gates that are set here."""
    network: Literal["gates", "noisy-or", "tables", "none"] | None = None
    """How the tree enters the network. If empty: as noisy-OR if a gate was coded, and otherwise as
    gates.

    gates: As exact gates
    noisy-or: As noisy-OR nodes
    tables: As free tables
    none: It stays out
    """
    columns: dict[str, Column] = Field(default_factory=dict)
    """Gates that were coded. For each such gate, its column of yes and no."""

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
