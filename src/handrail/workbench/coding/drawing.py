"""A report and its codes as HTML. All text is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

from handrail.authoring.checking.coded_report import CodedReport, FactorCode
from handrail.authoring.checking.decision_index import CoderWork
from handrail.authoring.checking.manual_coding import ManualCoding
from handrail.authoring.checking.questions import Question
from handrail.authoring.checking.suggestions import Span
from handrail.model.language import t
from handrail.model.wording import counted
from handrail.study.variables import BY_DEFINITION, Variable
from handrail.text.stretches import stretches
from handrail.text.unwrapping import wrap_places

_LONGEST_QUOTE = 80
Mark = tuple[int, int, str, int, str]
"""Start, end, look, the number of its question, and title."""


def _exact(text: str) -> str:
    """Escaped so that the browser keeps each character, as selections are counted in them."""
    return escape(text).replace("\r", "&#13;").replace("\0", "\ufffd")


def marked_text(text: str, marks: Sequence[Mark]) -> str:
    """Each piece of the text is marked once, by the look of the first mark that covers it."""
    parts, wraps = [], wrap_places(text)
    for at, over in stretches(marks, 0, len(text)):
        words = "".join(
            f"<span hidden>{_exact(text[x])}</span>" if x in wraps else _exact(text[x])
            for x in range(at.start, at.stop)
        )
        if over:
            *_, looks, numbers, titles = map(dict.fromkeys, zip(*over, strict=True))
            title, codes = escape("\n".join(titles)), " ".join(map(str, numbers))
            about = f'data-at="{at.start}" data-codes="{codes}" title="{title}"'
            words = f'<mark class="{next(iter(looks))}" {about}>{words}</mark>'
        parts.append(words)
    return "".join(parts)


def _marks(questions: Iterable[tuple[int, Question]], report: CodedReport) -> list[Mark]:
    codes = [(at, report.codes[name]) for at, question in questions for name in question.factors]
    return [
        (start, end, look, number, title)
        for look in ("", "denied", "passed", "hint")
        for number, code in codes
        for own, title in [_words(code, look)]
        for start, end in own
    ]


def _words(code: FactorCode, look: str) -> tuple[Sequence[Span], str]:
    if look == "denied":
        return code.denials, t("Rules out: {factor}", factor=code.factor)
    if look == "passed":
        return code.passed_over, t("Not chosen: {factor}", factor=code.factor)
    if look == "hint":
        return code.hints, t("A hint, not proof: {factor}", factor=code.factor)
    return code.quotes, code.factor


def _suggested(code: FactorCode) -> str:
    if code.basis == BY_DEFINITION:
        return t("inferred from the definition")
    if code.basis == "column":
        return t("given by a column")
    return t("inferred") if code.basis else t("suggested")


def quoted(text: str, spans: Sequence[Span]) -> str:
    """The first of the spans' words, in quotation marks."""
    words = next((text[start:end] for start, end in spans if end > start), "")
    return f"“{words[:_LONGEST_QUOTE]}{'…' * (len(words) > _LONGEST_QUOTE)}”" if words else ""


def _button(word: str, pressed: bool, attributes: str) -> str:
    state = str(pressed).lower()
    return f'<button tabindex="-1" {attributes} aria-pressed="{state}">{escape(word)}</button>'


def _quotes(report: CodedReport, factor: str | None) -> str:
    items = []
    for start, end in report.codes[factor].quotes if factor else ():
        if words := quoted(report.text, [(start, end)]):
            label = escape(t("Remove the quote {words}", words=words))
            items.append(
                f'<li data-span="[{start},{end}]">{escape(words)}<button data-act="unquote" '
                f'data-option="[{start},{end}]" aria-label="{label}" title="{label}">'
                "&times;</button></li>"
            )
    return f'<ul class="quotes">{"".join(items)}</ul>' if items else ""


def _yes_or_no(factor: Variable, report: CodedReport) -> str:
    code = report.codes[factor.name]
    suggested = _suggested(code) if code.present and code.own.present is None else ""
    denial = quoted(report.text, code.denials)
    denied = t("Ruled out by {words}", words=denial) if denial else ""
    return (
        f'<span class="name">{escape(factor.label(factor.states[0]))}</span>'
        f"<small>{escape(suggested)}</small>"
        + _button(t("yes"), code.own.present is True, 'data-act="accept"')
        + _button(t("no"), code.own.present is False, 'data-act="reject"')
        + f'<small class="words">{escape(denied)}</small>'
        f'<small class="definition">{escape(factor.definition)}</small>'
        + _quotes(report, factor.name)
    )


def _choice(coding: ManualCoding, question: Question, report: CodedReport) -> str:
    codes, chosen = [report.codes[name] for name in question.factors], report.chosen(question)
    none, unanswered = t("not stated"), [x.factor for x in codes if x.own.present is None]
    note = _suggested(report.codes[chosen]) if chosen in unanswered else ""
    if unanswered and report.was_checked and len(unanswered) < len(codes):
        note = t("New on offer: {factors}", factors=t("; ").join(unanswered))
    options = []
    for number, code in enumerate([*codes, None]):
        name = code.factor if code else None
        definition = escape(coding.factors[name].definition) if name else ""
        look = "option" + " told" * bool(code and code.passed_over)
        attributes = f'class="{look}" data-act="choose" data-option="{number}" title="{definition}"'
        options.append(_button(name or none, name == chosen, attributes))
    words = quoted(report.text, report.codes[chosen].quotes) if chosen else ""
    title = escape(question.title)
    return (
        f'<span class="name"><span class="title">{title}:</span> {escape(chosen or none)}</span>'
        f"<small>{escape(note)}</small>"
        + _button(t("Confirm"), not unanswered, 'data-act="accept"')
        + f'<small class="words">{escape(words)}</small>'
        f'<div class="options" role="group" aria-label="{title}">{"".join(options)}</div>'
        '<small class="definition" aria-live="polite">'
        f"{escape(coding.factors[chosen].definition) if chosen else ''}</small>"
        + _quotes(report, chosen)
    )


def report_html(coding: ManualCoding, report: CodedReport, only: Sequence[str] = ()) -> str:
    """With `only`, just the questions on those factors, which were added since the check."""
    asked = [
        (number, question)
        for number, question in enumerate(coding.questions)
        if not only or set(only).intersection(question.factors)
    ]
    choices: list[str] = []
    factors: list[str] = []
    dimension = None
    for number, question in asked:
        factor = coding.factors[question.factors[0]]
        kinds = " present" * bool(report.chosen(question)) + " choice" * question.is_choice
        kinds += " first" * (dimension not in (None, factor.dimension))
        dimension = factor.dimension
        row = (
            _choice(coding, question, report) if question.is_choice else _yes_or_no(factor, report)
        )
        item = f'<div class="code{kinds}" role="listitem" data-code="{number}">{row}</div>'
        (choices if question.is_choice and not only else factors).append(item)
    why = escape(report.why_again)
    if only:
        why = escape(t("You have checked this report. Only what was added since is asked."))
        why += f' <button data-act="all">{t("Show all factors")}</button>'
    note = f'<p id="why" role="note">{why}</p>' if why else ""
    return (
        f'<div id="sheet" data-row="{report.row}" data-id="{escape(coding.ids[report.row])}">'
        f'<div id="text" tabindex="0" role="region" aria-label="{t("The report")}">'
        f"{marked_text(report.text, _marks(asked, report))}</div>"
        f'<div id="choices" role="list">{"".join(choices)}</div>'
        f'<div id="factors">{note}<div role="list">{"".join(factors)}</div></div></div>'
    )


def progress_text(work: CoderWork, reports: int) -> str:
    if added := len(work.factors_to_add):
        factors = counted(added, "factor")
        return t(
            "{checked:,} checked, {factors} to add", checked=len(work.checked), factors=factors
        )
    return t("{checked:,} of {all:,} checked", checked=len(work.checked), all=reports)


def help_html() -> str:
    """The keys, and the link for selected words. The scripts show what applies."""
    usual = t(
        "↑ ↓ choose a code · Y yes · N no · Space open a list · S select a quote · X remove a "
        "quote · Enter confirm all · ← → other reports · U undo · / search"
    )
    selecting = t(
        "← → word · Shift+← → shorter, longer · ↑ ↓ clause · J K choose a code · Y or Enter quote "
        "it · Esc stop"
    )
    selected = t("Y makes the selected words a quote for the chosen code.")
    return (
        f'<div id="help" class="bench-muted"><span class="usual">{usual}</span>'
        f'<span class="selecting">{selecting}</span><span class="selected">{selected}</span>'
        f'<a id="to-codebook" class="nicegui-link" href="/codebook" aria-keyshortcuts="M">'
        f'{t("Make a factor or cue from these words")}</a><span class="key">(M)</span></div>'
    )
