"""The network beside a random forest, logistic regression and a guess."""

from collections.abc import Iterator

from handrail.analysis.comparison import NETWORK, TREES, Standing
from handrail.analysis.shares import Estimate
from handrail.model.wording import counted, in_words, percent
from handrail.report.chart_parts import layer, named_rows
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Spec, Table
from handrail.report.style import BLUE, MUTED
from handrail.study.comparison import MOST_LEFT_OUT
from handrail.study.results import Results
from handrail.study.results.comparison import ComparisonFindings

RIVALS = {
    "forest": "the random forest",
    "logistic": "logistic regression",
    "majority": "the majority guess",
}
HEADINGS = [name.removeprefix("the ").capitalize() for name in RIVALS.values()]
WHY_FOLDS = {
    "asked": "as the study asks",
    "size": f"since there are more than {MOST_LEFT_OUT} reports",
    "coder": "since the coder is trained again in each fold",
}


def comparison_section(results: Results) -> Section:
    blocks = list(_blocks(results.comparison)) if results.comparison else []
    return Section("comparison", "The network beside other classifiers", blocks)


def _scheme(found: ComparisonFindings) -> str:
    return "leave-one-out" if found.leave_one_out else f"{found.folds}-fold cross-validation"


def _verdict(overall: Standing) -> str:
    groups: dict[str, list[str]] = {}
    for name, lead in overall.lead.items():
        low, high = lead.interval
        word = "better than" if low > 0 else "worse than" if high < 0 else "not clearly apart from"
        groups.setdefault(word, []).append(RIVALS[name])
    clauses = (f"{word} {in_words(names)}" for word, names in groups.items())
    return f"The network is {', and '.join(clauses)}."


def _blocks(found: ComparisonFindings) -> Iterator[Block]:
    cross = found.cross
    text = (
        f"Each of {counted(len(cross.nodes), 'node')} was predicted from all the others in "
        f"{counted(cross.reports, 'report')}, by {_scheme(found)}"
        f"{f' in place of leave-one-out, {WHY_FOLDS[found.why_folds]}' if found.why_folds else ''}"
        f". The network is right in {percent(cross.overall.accuracy[NETWORK], 1)} of the answers. "
        "A rare factor is easy to get right, so read each figure against the majority guess."
    )
    if found.left_out:
        text += f" Left out as hidden, derived or constant: {in_words(list(found.left_out))}."
    if cross.unanswered:
        text += (
            f" The network gave no answer to {counted(cross.unanswered, 'question')}, since its "
            "tables rule the report out. These count as wrong."
        )
    yield Paragraph(text, lead=_verdict(cross.overall))
    rows = [_row(_scheme(found).capitalize(), cross.overall)]
    if found.split:
        tested = 100 * found.split_share
        rows.append(_row(f"One {100 - tested:g}/{tested:g} split", found.split.overall))
    caption = (
        "Under each rival is the network's lead over it in percentage points, with its 95% "
        "interval."
    )
    yield Table("Accuracy over all nodes", caption, ["Test", "Network", *HEADINGS], rows)
    yield Figure(
        "The network's lead",
        f"Over all nodes, by {_scheme(found)}, with 95% intervals. Right of the dashed line, the "
        "network is the more accurate.",
        _leads(cross.overall),
    )
    yield Table(
        f"Accuracy by node, by {_scheme(found)}",
        f"{caption} Among so many intervals, about one in twenty misses by chance.",
        ["Node", "Network", *HEADINGS],
        [_row(name, one) for name, one in cross.nodes.items()],
        shown=10,
    )


def _points(lead: Estimate) -> str:
    value, low, high = (f"{100 * x:+.1f}".replace("-", "−") for x in (lead.value, *lead.interval))
    return f"{value} ({low} to {high})"


def _row(name: str, one: Standing) -> Row:
    rivals = (Cell(percent(one.accuracy[key], 1), _points(one.lead[key])) for key in RIVALS)
    own = Cell(percent(one.accuracy[NETWORK], 1))
    return Row([Cell(name, counted(one.answers, "answer")), own, *rivals])


def _leads(overall: Standing) -> Spec:
    rows = [
        {"zero": 0, "lead": 100 * lead.value, "low": 100 * low, "high": 100 * high}
        for lead in (overall.lead[key] for key in RIVALS)
        for low, high in [lead.interval]
    ]
    axis = {"title": "Percentage points", "tickCount": 6}
    x = {"field": "lead", "type": "quantitative", "axis": axis, "scale": {"padding": 8}}
    layers = [
        layer("circle", {"color": BLUE, "size": 70, "opacity": 1}, x=x),
        layer("rule", {"color": BLUE}, x="low", x2={"field": "high"}),
        layer("rule", {"color": MUTED, "strokeDash": [4, 3]}, x="zero", y=None),
    ]
    return named_rows([f"Over {name}" for name in RIVALS.values()], rows, layers)


def comparison_methods(results: Results) -> str:
    if (found := results.comparison) is None:
        return ""
    return (
        f"Each observed node was predicted from all the others by {_scheme(found)}, taking the "
        f"likeliest state. Each fold learned afresh {in_words(list(found.relearned))}, and for "
        f"each node a random forest ({TREES} full trees, Gini, the square root of the columns at "
        "each split) and a logistic regression (L2, C = 1) on indicator columns. The forest and "
        "the two-class regression are handrail's own, with scikit-learn's defaults; regression "
        "for more classes is scikit-learn's. The majority guess is the commonest state among the "
        "reports tested. Intervals are paired by report, and take the fitted models as given."
    )
