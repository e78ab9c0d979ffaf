"""How the network was made, written from what was really run."""

from collections.abc import Iterator

from handrail.learn.logistic import MODEL_WEIGHT
from handrail.model.wording import counted, in_words
from handrail.study.results import Results
from handrail.study.results.network import PruningResult
from handrail.study.structure import SUREST


def network_methods(results: Results) -> str:
    sentences = [*_arcs(results), *_pruning(results), *_tables(results), *_outcome(results)]
    return " ".join([*sentences, "Inference is exact."])


def pruning_rule(pruning: PruningResult) -> str:
    test = f" and the G-test gave p > {pruning.significance:g}" if pruning.rule == "g-test" else ""
    return (
        "An arc was removed if its conditional mutual information was below "
        f"{pruning.threshold:g} {pruning.unit}{test}, weakest first, with the rest tested again."
    )


def _arcs(results: Results) -> Iterator[str]:
    structure, method = results.method.settings["structure"], results.structure_method
    if method == "given":
        yield f"The network has the {counted(len(structure['require']), 'arc')} of the study."
        return
    rules = [
        counted(len(structure[key]), noun)
        for key, noun in (("require", "required arc"), ("forbid", "forbidden arc"))
        if structure[key]
    ]
    if structure["tiers"]:
        order = ", then ".join(" and ".join(tier) for tier in structure["tiers"])
        rules.append(f"no arc against the order {order}")
    if structure["max_parents"] is not None:
        rules.append(f"at most {counted(structure['max_parents'], 'parent')} for a node")
    source = f"found by tabu search on the {structure['score'].upper()} score"
    source = "those that the experts accepted" if method == "experts" else source
    yield f"Arcs were {source}{f', with {in_words(rules)}' if rules else ''}."
    if method == "hybrid" and structure["expert_arcs"] == "required":
        yield "The search kept the arcs that the experts accepted."
    elif method == "hybrid":
        yield (
            "An arc that the experts accepted added the log odds of its belief to the score, and "
            "one with a plausibility below 0.5 the log odds of that, both held between "
            f"{1 - SUREST:.2f} and {SUREST:.2f}."
        )
    if results.left_out_arcs:
        yield f"The study could not take {counted(len(results.left_out_arcs), 'accepted arc')}."
    if results.outcome:
        yield "No arc leaves the outcome."


def _pruning(results: Results) -> Iterator[str]:
    if (pruning := results.pruning) is None:
        return
    own = (results.method.settings["pruning"] or {}).get("tests")
    yield (
        "Each arc beside an indirect path, unless required or adjusted for, was then tested given "
        "its child's other parents that a path or a common cause links to its parent"
        f"{', or given the factors that the study names' if own else ''}."
    )
    yield pruning_rule(pruning)
    yield f"That removed {counted(len(pruning.removed), 'arc')}. Each resample was pruned afresh."


def _tables(results: Results) -> Iterator[str]:
    tables = results.method.settings["tables"]
    if tables["smoothing"] == "laplace":
        yield (
            f"Tables were counted with Laplace smoothing (α = {tables['prior']:g}), which raises "
            "the shares of rare factors that have many parents."
        )
    else:
        yield (
            f"Tables were counted, with a prior worth {tables['prior']:g} of a report in each row, "
            "spread as the node's overall shares."
        )
    filled = [one for one in results.unseen_rows if one.filled_by == "geometric-mean"]
    if rows := sum(len(one.combinations) for one in filled):
        yield (
            f"In {counted(rows, 'row')} that no report shows, the geometric mean over the parents "
            "of the node's shares given each parent was taken, scaled to sum to 1."
        )
    if (
        results.table[[name for name in results.network.nodes if name not in results.upper]]
        .isna()
        .any(axis=None)
    ):
        yield (
            "Blank cells were taken as missing at random, and handled by EM; an arc's test used "
            "the reports that show all its columns."
        )


def _outcome(results: Results) -> Iterator[str]:
    if results.outcome is None or results.outcome_model is None:
        return
    if results.outcome_model == "selected":
        held = in_words(list(results.outcome.adjusted_for))
        yield (
            "The outcome's parents were chosen from the data by forward selection on BIC in a "
            f"logistic model{f' that always holds {held}' if held else ''}."
        )
    yield (
        "The outcome's counts were smoothed toward a logistic model of its parents, with a weight "
        f"of {MODEL_WEIGHT:g} reports in each row."
    )
