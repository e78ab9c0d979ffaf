"""A report and its codes as HTML. All text is escaped here."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise

from handrail.authoring.checking.manual_coding import CodedReport, FactorCode, ManualCoding
from handrail.authoring.checking.questions import Question
from handrail.model.language import t
from handrail.report.style import BLUE, FAINT, INK, MUTED, ORANGE
from handrail.study.variables import BY_DEFINITION, Variable

_LONGEST_QUOTE = 80
STYLE = f"""
#sheet {{ display: grid; grid-template-columns: 1fr 560px; gap: 0 16px;
  grid-template-rows: minmax(40%, 1fr) auto; height: calc(100vh - 185px); }}
#choices {{ grid-column: 1; margin-top: 8px; }}
#factors {{ grid-area: 1 / 2 / span 2; }}
#choices:empty {{ display: none; }}
#sheet > * {{ overflow-y: auto; border: 1px solid {FAINT}; border-radius: 4px; }}
#text {{ white-space: pre-wrap; overflow-wrap: anywhere; font-size: 17px; line-height: 1.7;
  padding: 12px 18px; }}
#text mark {{ background: #dcebf8; color: {INK}; border-bottom: 2px solid {BLUE}; }}
#text mark.denied {{ background: #ececec; border-bottom: 2px dashed {MUTED}; }}
#text mark.passed {{ background: none; border-bottom: 2px dotted {BLUE}; }}
#text mark.hint {{ background: none; border-bottom: 1px dashed {BLUE}; }}
#text mark.chosen {{ border-color: {ORANGE}; }}
#text mark.chosen:not(.passed) {{ background: #ffe2bd; }}
#why {{ position: sticky; top: 0; margin: 0; padding: 6px 12px; background: #fff3c4; }}
.code {{ display: flex; flex-wrap: wrap; gap: 0 6px; align-items: center; padding: 1px 8px;
  border-left: 4px solid transparent; color: {MUTED}; }}
.code.first {{ border-top: 1px solid {FAINT}; }}
.code .name {{ flex: 1; overflow-wrap: anywhere; }}
.code.present {{ color: {INK}; background: #eef5fb; }}
.code.present .name {{ font-weight: bold; }}
.code.chosen {{ border-left-color: {ORANGE}; background: #fff3e3; }}
.code small {{ font-size: 12px; }}
.code .definition {{ display: none; width: 100%; }}
.code.chosen .definition {{ display: block; }}
.code button {{ border: 1px solid {FAINT}; border-radius: 3px; padding: 0 8px; line-height: 19px;
  cursor: pointer; }}
.code button[aria-pressed=true] {{ background: {BLUE}; color: white; }}
.code .title {{ font-weight: normal; color: {MUTED}; }}
.code .words {{ width: 100%; overflow-wrap: anywhere; color: {MUTED}; }}
.code .options {{ display: none; width: 100%; flex-wrap: wrap; gap: 3px; padding: 3px 0; }}
.code.chosen .options {{ display: flex; }}
.option {{ background: white; color: {INK}; font-size: 13px; }}
.code .option.told {{ border: 1px dotted {BLUE}; color: {BLUE}; }}
.option.pointed {{ outline: 2px solid {ORANGE}; }}
"""


def _exact(text: str) -> str:
    """Escaped so that the browser keeps each character, as selections are counted in them."""
    return escape(text).replace("\r", "&#13;").replace("\0", "\ufffd")


def _marked(questions: Sequence[Question], report: CodedReport) -> str:
    """Each piece of the text is marked once, by the first look that any of its codes has."""
    spans = [
        (start, end, look, number, title)
        for look in ("", "denied", "passed", "hint")
        for number, question in enumerate(questions)
        for name in question.factors
        for own, title in [_words(report.codes[name], look)]
        for start, end in own
    ]
    edges = {0, len(report.text), *(at for span in spans for at in span[:2])}
    parts = []
    for start, end in pairwise(sorted(edges)):
        words = _exact(report.text[start:end])
        if over := [span[2:] for span in spans if span[0] <= start < span[1]]:
            looks, numbers, titles = (dict.fromkeys(column) for column in zip(*over, strict=True))
            title, codes = escape("\n".join(titles)), " ".join(map(str, numbers))
            look = next(iter(looks))
            words = f'<mark class="{look}" data-codes="{codes}" title="{title}">{words}</mark>'
        parts.append(words)
    return "".join(parts)


def _words(code: FactorCode, look: str) -> tuple[Sequence[tuple[int, int]], str]:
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
    return t("inferred") if code.basis else t("suggested")


def _quoted(report: CodedReport, spans: Sequence[tuple[int, int]]) -> str:
    words = next((report.text[start:end] for start, end in spans if end > start), "")
    return f"“{words[:_LONGEST_QUOTE]}{'…' * (len(words) > _LONGEST_QUOTE)}”" if words else ""


def _button(word: str, pressed: bool, attributes: str) -> str:
    state = str(pressed).lower()
    return f'<button tabindex="-1" {attributes} aria-pressed="{state}">{escape(word)}</button>'


def _yes_or_no(factor: Variable, report: CodedReport) -> str:
    code = report.codes[factor.name]
    said = ", ".join(f"{who}: {t('yes') if yes else t('no')}" for who, yes in code.others.items())
    suggested = _suggested(code) if code.present and code.own.present is None else ""
    denial = _quoted(report, code.denials)
    denied = t("Ruled out by {words}", words=denial) if denial else ""
    return (
        f'<span class="name">{escape(factor.label(factor.states[0]))}</span>'
        f"<small>{escape(said or suggested)}</small>"
        + _button(t("yes"), code.own.present is True, 'data-act="accept"')
        + _button(t("no"), code.own.present is False, 'data-act="reject"')
        + f'<small class="words">{escape(denied)}</small>'
        f'<small class="definition">{escape(factor.definition)}</small>'
    )


def _choice(coding: ManualCoding, question: Question, report: CodedReport) -> str:
    codes, chosen = [report.codes[name] for name in question.factors], report.chosen(question)
    none, is_own = t("not stated"), all(code.own.present is not None for code in codes)
    others = {who: none for code in codes for who in code.others}
    others |= {who: code.factor for code in codes for who, yes in code.others.items() if yes}
    said = ", ".join(f"{who}: {name}" for who, name in others.items())
    suggested = _suggested(report.codes[chosen]) if chosen and not is_own else ""
    options = []
    for number, code in enumerate([*codes, None]):
        name = code.factor if code else None
        definition = escape(coding.factors[name].definition) if name else ""
        look = "option" + " told" * bool(code and code.passed_over)
        attributes = f'class="{look}" data-act="choose" data-option="{number}" title="{definition}"'
        options.append(_button(name or none, name == chosen, attributes))
    words = _quoted(report, report.codes[chosen].quotes) if chosen else ""
    title = escape(question.title)
    return (
        f'<span class="name"><span class="title">{title}:</span> {escape(chosen or none)}</span>'
        f"<small>{escape(said or suggested)}</small>"
        + _button(t("Confirm"), is_own, 'data-act="accept"')
        + f'<small class="words">{escape(words)}</small>'
        f'<div class="options" role="group" aria-label="{title}">{"".join(options)}</div>'
        '<small class="definition" aria-live="polite">'
        f"{escape(coding.factors[chosen].definition) if chosen else ''}</small>"
    )


def report_html(coding: ManualCoding, report: CodedReport) -> str:
    rows, dimension = [], None
    for number, question in enumerate(coding.questions):
        factor = coding.factors[question.factors[0]]
        kinds = " present" * bool(report.chosen(question)) + " choice" * question.is_choice
        kinds += " first" * (dimension not in (None, factor.dimension))
        dimension = factor.dimension
        row = (
            _choice(coding, question, report) if question.is_choice else _yes_or_no(factor, report)
        )
        rows.append(f'<div class="code{kinds}" role="listitem" data-code="{number}">{row}</div>')
    why = f'<p id="why" role="note">{escape(report.why_again)}</p>' if report.why_again else ""
    choices = sum(one.is_choice for one in coding.questions)
    return (
        f'<div id="sheet" data-row="{report.row}">'
        f'<div id="text" tabindex="0">{_marked(coding.questions, report)}</div>'
        f'<div id="choices" role="list">{"".join(rows[:choices])}</div>'
        f'<div id="factors">{why}<div role="list">{"".join(rows[choices:])}</div></div></div>'
    )
