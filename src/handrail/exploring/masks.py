"""The masking of a run's results, for the texts and cells that the results do not hold."""

from collections.abc import Sequence

from handrail.analyses.kept_runs import KeptRun
from handrail.model.language import speaking
from handrail.study.privacy.redaction import Redactor
from handrail.study.variables import YES_NO
from handrail.text.masking import Replacement


class Masks:
    def __init__(self, run: KeptRun) -> None:
        settings, self._language = run.study.content.masking, run.study.content.language
        self.shows_passages = settings is False or settings.quotes
        self._ids: list[str] = run.corpus.ids.tolist()
        self._redactor = None
        if settings is not False:
            with speaking(self._language):
                others = list(run.other_reports)
                self._redactor = Redactor(run.study, settings, run.corpus, others, run.phrases)

    def label(self, text: str) -> str:
        """A name or a state, just as the results give it."""
        if self._redactor is None or not text or text in YES_NO:
            return text
        with speaking(self._language):
            return self._redactor.label(text)

    def hidden(self, row: int, column: str | None, text: str) -> Sequence[Replacement]:
        """What must be replaced in the text of the report at `row`, or in one of its cells."""
        if self._redactor is None:
            return ()
        with speaking(self._language):
            return self._redactor.spans(self._ids[row], column, text)
