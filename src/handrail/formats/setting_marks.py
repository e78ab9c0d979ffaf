"""Marks that say what a setting holds, so that a form can offer the right control for it.

They change nothing in how a file is read. A setting's docstring gives its words: the first sentence
is its label and the rest its help. After an empty line, each `value: words` names a choice.
"""

from enum import Enum, auto
from typing import Annotated


class Mark(Enum):
    COLUMN = auto()
    """A column of the reports."""
    OWN_COLUMN = auto()
    """A column of the file that the same block names."""
    SHEET = auto()
    """A sheet of the file that the same block names."""
    FILE = auto()
    """A file or a folder, from the study's folder."""
    CODEBOOK = auto()
    FACTOR = auto()
    VARIABLE = auto()
    """A factor, or a dimension of which each report has one factor."""
    NODE = auto()
    """The outcome, or a node above the factors."""
    GATE = auto()
    DIMENSION = auto()
    VALUE = auto()
    """A whole cell of the column that the same block or entry names."""
    ITEM = auto()
    """An item of the lists in that column."""
    WORD = auto()
    STATE = auto()
    """A state of the node that the same block or entry names."""
    MEANING = auto()
    """What a code stands for: yes, no, unknown or any other word."""
    ARC = auto()
    SHARE = auto()
    """A number from 0 to 1, which people give in per cent."""
    SERIES = auto()
    """A few values in order, which may repeat."""
    PROSE = auto()
    ASKED = auto()
    """To give it differs from leaving it out, even with its default."""


Column = Annotated[str, Mark.COLUMN]
OwnColumn = Annotated[str, Mark.OWN_COLUMN]
Sheet = Annotated[str, Mark.SHEET]
File = Annotated[str, Mark.FILE]
Factor = Annotated[str, Mark.FACTOR]
Node = Annotated[str, Mark.VARIABLE, Mark.FACTOR, Mark.NODE]
Dimension = Annotated[str, Mark.DIMENSION]
State = Annotated[str, Mark.STATE]
Arc = Annotated[str, Mark.ARC]
Codes = dict[Annotated[str, Mark.VALUE], Annotated[str, Mark.MEANING]]
