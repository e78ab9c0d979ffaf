"""What was assumed or passed over in reading the reports."""

from collections.abc import Sequence

from handrail.model.language import t
from handrail.model.wording import sentences

NOTES_LISTED = 20


def reading_notes(notes: Sequence[str]) -> str:
    """The first notes only, since a folder of documents can give one for each file."""
    more = len(notes) - NOTES_LISTED
    rest = t("Further notes on reading are in results.json: {count:,}.", count=more)
    return sentences(*notes[:NOTES_LISTED], rest if more > 0 else None)
