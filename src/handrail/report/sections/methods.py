"""The methods, written from what was really run."""

from collections.abc import Iterator

from handrail.learn.logistic import MODEL_WEIGHT
from handrail.model.wording import counted, in_words
from handrail.report.content import Paragraph, Section
from handrail.report.findings import quoted
from handrail.study.results import Results


def methods_section(results: Results) -> Section:
    return Section("methods", "Methods", list(_paragraphs(results)))


def _further_coding(results: Results) -> str:
    settings = results.method.settings
    sections = settings["reports"]["sections"]
    text = f"Only the sections {quoted(sections)} were coded. " if sections else ""
    text += "Recommendations were not coded as facts. "
    if model := settings["coding"]["language_model"]:
        text += f"The language model {model['model']} also gave codes, each with a verified quote. "
    if results.coding and results.coding.trained:
        text += "A coder trained on the checked reports, starting from the cues, coded the rest. "
    return text + (
        "People's decisions overrule the machine. "
        if results.coding and results.coding.decisions
        else ""
    )


def _paragraphs(results: Results) -> Iterator[Paragraph]:
    method, outcome = results.method, results.outcome
    settings = method.settings
    design = f"The design is “{results.design}”: every row is an accident."
    if outcome:
        design += (
            f" An accident is {outcome.name} where the {outcome.definition}. Shares of that "
            "outcome hold among reported accidents only."
        )
    yield Paragraph(" ".join([design, *results.reports.notes]), lead="Data.")
    if method.codebook:
        yield Paragraph(
            f"The text in {quoted(list(method.text_columns))} was coded with the cue phrases of "
            f"the codebook “{method.codebook}”, heeding negation. A factor is present, ruled out "
            "or not mentioned; the last two count as absent, and presence beats ruling out. A "
            "factor with several sources is present if any says so. "
            f"{_further_coding(results)}{method.codebook_description}",
            lead="Coding.",
        )
    structure = settings["structure"]
    text = f"Arcs were found by tabu search on the {structure['score'].upper()} score"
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
    text += f", with {in_words(rules)}." if rules else "."
    if outcome:
        text += " No arc leaves the outcome."
    text += (
        f" Tables were counted, with a prior worth {settings['tables']['prior']:g} of a report in "
        "each row, spread as the node's overall shares."
    )
    if results.table[list(results.network.nodes)].isna().any(axis=None):
        text += " Blank cells were taken as missing at random, and handled by EM."
    if outcome and outcome.adjusted_for:
        text += (
            " The outcome's parents were chosen by forward selection on BIC in a logistic model "
            f"that always holds {in_words(list(outcome.adjusted_for))}, and its counts were "
            f"smoothed toward that model with a weight of {MODEL_WEIGHT:g} reports in each row."
        )
    yield Paragraph(f"{text} Inference is exact.", lead="Network.")
    text = (
        "Counted shares have Wilson intervals. The network's shares have percentile intervals "
        f"from {settings['resamples']:,} resamples of the reports, with arcs and tables learned "
        "afresh in each; the same resamples give the strength of arcs."
    )
    if outcome:
        text += " Severity ratios are Mantel-Haenszel ratios with Greenland-Robins intervals"
        text += (
            f", within each {in_words(list(outcome.adjusted_for))}."
            if outcome.adjusted_for
            else "."
        )
    yield Paragraph(text, lead="Intervals.")
    inputs = "; ".join(f"{name} {digest[:16]}" for name, digest in method.inputs.items())
    yield Paragraph(
        f"handrail {method.version}, seed {settings['seed']}. The inputs' SHA-256 sums begin: "
        f"{inputs}. results.json holds every setting and number.",
        lead="To repeat this run.",
    )
