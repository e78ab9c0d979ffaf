"""The network beside a random forest, logistic regression and a guess."""

from collections.abc import Iterator

from handrail.analyses.comparison.figures import lead_dots
from handrail.analyses.comparison.results import ComparisonResults, WithComparison
from handrail.analyses.comparison.stage import MOST_LEFT_OUT
from handrail.model.language import t
from handrail.model.wording import counted, in_words, percent, sentences
from handrail.report.cells import signed_points
from handrail.report.content import Block, Cell, Figure, Paragraph, Row, Section, Table
from handrail.stats.classifiers import TREES
from handrail.stats.comparison import NETWORK, Accuracies
from handrail.stats.shares import Estimate

RIVALS = {
    "forest": "the random forest",
    "logistic": "logistic regression",
    "majority": "the majority guess",
}
VERDICTS = {
    "better": "better than {names}",
    "worse": "worse than {names}",
    "alike": "not clearly apart from {names}",
}
WHY_FOLDS = {
    "asked": "as the study asks",
    "size": "since there are more than {most} reports",
    "coder": "since the coder is trained again in each fold",
}


def comparison_section(results: WithComparison) -> Section:
    blocks = list(_blocks(results.comparison)) if results.comparison else []
    return Section("comparison", t("The network beside other classifiers"), blocks)


def _scheme(found: ComparisonResults) -> str:
    return (
        t("leave-one-out")
        if found.leave_one_out
        else t("{folds}-fold cross-validation", folds=found.folds)
    )


def _verdict(overall: Accuracies) -> str:
    groups: dict[str, list[str]] = {}
    for name, lead in overall.lead.items():
        low, high = lead.interval
        word = "better" if low > 0 else "worse" if high < 0 else "alike"
        groups.setdefault(word, []).append(t(RIVALS[name]))
    clauses = t(", and ").join(
        t(VERDICTS[word], names=in_words(names)) for word, names in groups.items()
    )
    return t("The network is {clauses}.", clauses=clauses)


def _blocks(found: ComparisonResults) -> Iterator[Block]:
    cross, scheme = found.cross, _scheme(found)
    headings = [t(name).removeprefix("the ").capitalize() for name in RIVALS.values()]
    yield Paragraph(sentences(*_opening(found)), lead=_verdict(cross.overall))
    rows = [_row(scheme.capitalize(), cross.overall)]
    if found.split:
        tested = 100 * found.split_share
        split = t("One {learned:g}/{tested:g} split", learned=100 - tested, tested=tested)
        rows.append(_row(split, found.split.overall))
    caption = t(
        "Under each rival is the network's lead over it in percentage points, with its 95% "
        "interval."
    )
    yield Table(t("Accuracy over all nodes"), caption, [t("Test"), t("Network"), *headings], rows)
    yield Figure(
        t("The network's lead"),
        t(
            "Over all nodes, by {scheme}, with 95% intervals. Right of the dashed line, the "
            "network is the more accurate.",
            scheme=scheme,
        ),
        lead_dots(
            [
                (t("Over {name}", name=t(name)), cross.overall.lead[key])
                for key, name in RIVALS.items()
            ]
        ),
    )
    yield Table(
        t("Accuracy by node, by {scheme}", scheme=scheme),
        sentences(caption, t("Among so many intervals, about one in twenty misses by chance.")),
        [t("Node"), t("Network"), *headings],
        [_row(name, one) for name, one in cross.nodes.items()],
        shown=10,
    )


def _opening(found: ComparisonResults) -> Iterator[str]:
    cross, scheme = found.cross, _scheme(found)
    if found.why_folds:
        why = t(WHY_FOLDS[found.why_folds], most=MOST_LEFT_OUT)
        scheme = t("{scheme} in place of leave-one-out, {why}", scheme=scheme, why=why)
    yield t(
        "Each of {nodes} was predicted from all the others in {reports}, by {scheme}. The "
        "network is right in {share} of the answers. A rare factor is easy to get right, so "
        "read each figure against the majority guess.",
        nodes=counted(len(cross.nodes), "node"),
        reports=counted(cross.reports, "report"),
        scheme=scheme,
        share=percent(cross.overall.accuracy[NETWORK], 1),
    )
    if found.left_out:
        yield t(
            "Left out as hidden, derived or constant: {names}.",
            names=in_words(list(found.left_out)),
        )
    if cross.unanswered:
        yield t(
            "The network gave no answer to {questions}, since its tables rule the report "
            "out. These count as wrong.",
            questions=counted(cross.unanswered, "question"),
        )


def _lead_text(lead: Estimate) -> str:
    value, low, high = map(signed_points, (lead.value, *lead.interval))
    return t("{value} ({low} to {high})", value=value, low=low, high=high)


def _row(name: str, one: Accuracies) -> Row:
    rivals = (Cell(percent(one.accuracy[key], 1), _lead_text(one.lead[key])) for key in RIVALS)
    own = Cell(percent(one.accuracy[NETWORK], 1))
    return Row([Cell(name, counted(one.answers, "answer")), own, *rivals])


def comparison_methods(results: WithComparison) -> str:
    if (found := results.comparison) is None:
        return ""
    return t(
        "Each observed node was predicted from all the others by {scheme}, taking the "
        "likeliest state. Each fold learned afresh {names}, and for each node a random "
        "forest ({trees} full trees, Gini, the square root of the columns at each split) "
        "and a logistic regression (L2, C = 1) on indicator columns. The forest is "
        "handrail's own, with scikit-learn's defaults; the regression is "
        "scikit-learn's. The majority guess is the commonest state "
        "among the reports tested. Intervals are paired by report, and take the fitted "
        "models as given.",
        scheme=_scheme(found),
        names=in_words([t(step) for step in found.relearned]),
        trees=TREES,
    )
