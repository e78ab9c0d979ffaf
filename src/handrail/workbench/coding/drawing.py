"""A report and its codes as HTML. All text is escaped here."""

from html import escape
from itertools import pairwise

from handrail.authoring.checking.manual_coding import CodedReport, FactorCode, ManualCoding
from handrail.model.language import t
from handrail.report.style import BLUE, FAINT, INK, MUTED, ORANGE

STYLE = f"""
#sheet {{ display: grid; grid-template-columns: 1fr 560px; gap: 16px;
  height: calc(100vh - 185px); }}
#sheet > * {{ overflow-y: auto; border: 1px solid {FAINT}; border-radius: 4px; }}
#text {{ white-space: pre-wrap; overflow-wrap: anywhere; font-size: 17px; line-height: 1.7;
  padding: 12px 18px; }}
#text mark {{ background: #dcebf8; color: {INK}; border-bottom: 2px solid {BLUE}; }}
#text mark.chosen {{ background: #ffe2bd; border-color: {ORANGE}; }}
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
"""


def _exact(text: str) -> str:
    """Escaped so that the browser keeps each character, as selections are counted in them."""
    return escape(text).replace("\r", "&#13;").replace("\0", "\ufffd")


def _marked(report: CodedReport) -> str:
    codes = list(report.codes.values())
    edges = {0, len(report.text), *(at for code in codes for span in code.quotes for at in span)}
    parts = []
    for start, end in pairwise(sorted(edges)):
        words = _exact(report.text[start:end])
        over = [n for n, code in enumerate(codes) if any(a <= start < b for a, b in code.quotes)]
        if over:
            title = escape("\n".join(codes[n].factor for n in over))
            numbers = " ".join(map(str, over))
            words = f'<mark data-codes="{numbers}" title="{title}">{words}</mark>'
        parts.append(words)
    return "".join(parts)


def _source(code: FactorCode) -> str:
    said = [f"{who}: {t('yes') if yes else t('no')}" for who, yes in code.others.items()]
    suggested = code.present and code.own.present is None
    return ", ".join(said) or (t("suggested") if suggested else "")


def report_html(coding: ManualCoding, report: CodedReport) -> str:
    rows, dimension = [], None
    for number, code in enumerate(report.codes.values()):
        factor = coding.factors[code.factor]
        kinds = " present" * code.present + " first" * (dimension not in (None, factor.dimension))
        dimension = factor.dimension
        buttons = "".join(
            f'<button tabindex="-1" data-act="{act}" '
            f'aria-pressed="{str(code.own.present is answer).lower()}">{word}</button>'
            for act, answer, word in (("accept", True, t("yes")), ("reject", False, t("no")))
        )
        rows.append(
            f'<div class="code{kinds}" role="listitem" data-code="{number}">'
            f'<span class="name">{escape(factor.label(factor.states[0]))}</span>'
            f"<small>{escape(_source(code))}</small>{buttons}"
            f'<small class="definition">{escape(factor.definition)}</small></div>'
        )
    return (
        f'<div id="sheet" data-row="{report.row}">'
        f'<div id="text" tabindex="0">{_marked(report)}</div>'
        f'<div role="list">{"".join(rows)}</div></div>'
    )
