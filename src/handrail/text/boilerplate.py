"""The standard wording of MSHA and NTSB reports, which tells nothing of the accident."""

import re

_AGENCIES = ("MSHA", "NTSB", "CFR", "Mine Act")
# Web pages run paragraphs together. A stop in "No. 3" or "77.501" ends no sentence.
_SENTENCE = re.compile(r".+?(?:(?<!\bNo)(?<!\b[A-Z])[.:]”?(?=\s*[A-Z])|$)", re.MULTILINE)
_STANDARD_SENTENCE = re.compile(
    r"(?:root cause )?analysis (?:was conducted )?to identify the|if eliminated, would"
    r"|corrective actions? .{0,60}to prevent a? ?re(?:oc)?currence"
    r"|[Nn]on-?contribut\w+ .{0,30}(?:citation|order)|[Cc]itation.{0,40}(?:non-?|not )contribut"
    r"|(?:physical|on-?site) (?:inspection|examination) of the (?:accident )?(?:scene|site)"
    r"|was cited \d+ times?"
    r"|[Oo]rder (?:is|was) .{0,120}(?:to [ae][sn]sure the safety|destruction of any evidence)"
    r"|^\s*It prohibits all|shall obtain prior approval|This [Oo]rder applies to"
)
_LAW = r"(?:CFR|§|\b[Rr]egulations?\b|\b[Ss]tandard\b|Mine Act)"
_SAYS = r"\b(?:states|requires|provides|reads)\b"
_PASSAGES = (
    rf"{_LAW}(?:[^.\n]|\.\d){{0,50}}?{_SAYS}(?P<gone>(?:[^.“\n]|\.\d|“[^”]{{0,1000}}(?<!\.)”)"
    r"{0,600}+(?:“[^”]{0,1000}”)?)",
    rf"\b(?:[Pp]lan|[Mm]anual)\b[^.\n]{{0,50}}?{_SAYS}[^.“\n]{{0,30}}(?P<gone>“[^”]{{1,1000}}”)",
    # The labels of these forms read like causes. Prose below them is kept.
    r"(?P<gone>^(?:Aircraft and Owner/Operator|Airport) Information\n"
    r"(?:(?!.* Information\b).*(?<!\.)\n){1,60})",
    r"(?P<gone>^Administrative Information\s+Investigator In Charge(?s:.{0,3000}?)ProjectID=\d+)",
    r"(?P<gone>(?:The National Transportation Safety Board \(NTSB\),? (?:is an independent|establ)"
    r"|The NTSB does not assign fault|The Independent Safety Board Act).*)",
)
_STANDARD_PASSAGES = [re.compile(one, re.MULTILINE) for one in _PASSAGES]
_BACKGROUND = re.compile(
    r"GENERAL INFORMATION(?P<gone>.{1,8000}?)DESCRIPTION OF (?:THE )?ACCIDENT", re.DOTALL
)


def without_boilerplate(text: str, background: bool = True) -> str:
    """With a line break for each character of it, and of MSHA's `background` on the company."""
    if not any(agency in text for agency in _AGENCIES):
        return text
    patterns = [*_STANDARD_PASSAGES, *[_BACKGROUND] * background]
    spans = [found.span("gone") for pattern in patterns for found in pattern.finditer(text)]
    spans += [one.span() for one in _SENTENCE.finditer(text) if _STANDARD_SENTENCE.search(one[0])]
    signs = list(text)
    for start, end in spans:
        signs[start:end] = "\n" * (end - start)
    return "".join(signs)
