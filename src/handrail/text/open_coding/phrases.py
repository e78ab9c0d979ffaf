"""The cause phrase that the English and Chinese extractors return."""

from typing import NamedTuple

LACK = "lack"


class Phrase(NamedTuple):
    """A possible cause at tokens start to end.

    `family` is its kind of trigger word, and `topic` the thing or act that it is about.
    Phrases with one `key` are one concept. The cue of a `safeguard` names what was lacking.
    """

    start: int
    end: int
    key: str
    name: str
    cue: str
    safeguard: bool
    family: str
    topic: str
