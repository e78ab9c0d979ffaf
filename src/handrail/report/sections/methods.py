"""The methods, written from what was really run."""

from collections.abc import Iterator

from handrail.model.wording import in_words, quoted
from handrail.report.content import Paragraph, Section
from handrail.report.sections.comparison import comparison_methods
from handrail.report.sections.delphi import delphi_methods
from handrail.report.sections.experts import experts_methods
from handrail.report.sections.fault_tree import fault_tree_methods
from handrail.report.sections.hierarchy import hierarchy_methods
from handrail.report.sections.network import network_methods
from handrail.report.sections.patterns import patterns_methods
from handrail.report.sections.risk import design_methods
from handrail.report.sections.scenarios import scenario_methods
from handrail.report.sections.sensitivity import sensitivity_methods
from handrail.report.sections.time import time_methods
from handrail.report.sections.validation import validation_methods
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
    method = results.method
    settings = method.settings
    yield Paragraph(" ".join([design_methods(results), *results.reports.notes]), lead="Data.")
    if method.codebook:
        yield Paragraph(
            f"The text in {quoted(list(method.text_columns))} was coded with the cue phrases of "
            f"the codebook “{method.codebook}”, heeding negation. A factor is present, ruled out "
            "or not mentioned; the last two count as absent, and presence beats ruling out. A "
            "factor with several sources is present if any says so. "
            f"{_further_coding(results)}{method.codebook_description}",
            lead="Coding.",
        )
    for lead, text in (
        ("Delphi screening.", delphi_methods(results)),
        ("Patterns.", patterns_methods(results)),
        ("Fault tree.", fault_tree_methods(results)),
        ("Experts.", experts_methods(results)),
        ("Network.", network_methods(results)),
        ("Hierarchy.", hierarchy_methods(results)),
        ("Validation.", validation_methods(results)),
        ("Sensitivity.", sensitivity_methods(results)),
        ("Comparison.", comparison_methods(results)),
        ("Time.", time_methods(results)),
        ("Scenarios.", scenario_methods(results)),
    ):
        if text:
            yield Paragraph(text, lead=lead)
    yield Paragraph(
        "Counted shares have Wilson intervals. The network's shares have percentile intervals "
        f"from {settings['resamples']:,} resamples of the reports, in each of which all that came "
        "from the data was learned afresh; the same resamples give the strength of arcs.",
        lead="Intervals.",
    )
    inputs = in_words([f"{name} {digest[:16]}" for name, digest in method.inputs.items()])
    yield Paragraph(
        f"handrail {method.version}, seed {settings['seed']}. The inputs' SHA-256 sums begin: "
        f"{inputs}. results.json holds every setting and number.",
        lead="To repeat this run.",
    )
