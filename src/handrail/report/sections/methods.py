"""The methods, written from what was really run."""

from collections.abc import Iterator

from handrail.model.language import t
from handrail.model.wording import in_words, quoted, sentences
from handrail.report.content import Paragraph, Section
from handrail.report.sections.comparison import comparison_methods
from handrail.report.sections.delphi import delphi_methods
from handrail.report.sections.experts import experts_methods
from handrail.report.sections.fault_tree import fault_tree_methods
from handrail.report.sections.hierarchy import hierarchy_methods
from handrail.report.sections.measures import measures_methods
from handrail.report.sections.network_methods import network_methods
from handrail.report.sections.patterns import patterns_methods
from handrail.report.sections.reading_notes import reading_notes
from handrail.report.sections.risk import design_methods
from handrail.report.sections.scenarios import scenario_methods
from handrail.report.sections.sensitivity import sensitivity_methods
from handrail.report.sections.time import time_methods
from handrail.report.sections.validation import validation_methods
from handrail.study.results import Results


def methods_section(results: Results) -> Section:
    return Section("methods", t("Methods"), list(_paragraphs(results)))


def _coding(results: Results) -> Iterator[str]:
    method, coding = results.method, results.coding
    yield t(
        "The text in {text_columns} was coded with the cue phrases of the codebook "
        "“{codebook}”, heeding negation. A factor is present, ruled out or not "
        "mentioned; the last two count as absent, and presence beats ruling out. A "
        "factor with several sources is present if any says so.",
        text_columns=quoted(list(method.text_columns)),
        codebook=method.codebook,
    )
    if sections := method.settings["reports"]["sections"]:
        yield t("Only the sections {sections} were coded.", sections=quoted(sections))
    yield t("Recommendations were not coded as facts.")
    if model := method.settings["coding"]["language_model"]:
        yield t(
            "The language model {model} also gave codes, each with a verified quote.",
            model=model["model"],
        )
    if coding and coding.trained:
        yield t("A coder trained on the checked reports, starting from the cues, coded the rest.")
    if coding and coding.decisions:
        yield t("People's decisions overrule the machine.")
    yield method.codebook_description


def _paragraphs(results: Results) -> Iterator[Paragraph]:
    method = results.method
    settings = method.settings
    yield Paragraph(
        sentences(design_methods(results), reading_notes(results.reports.notes)), lead=t("Data.")
    )
    if method.codebook:
        yield Paragraph(
            sentences(*_coding(results)),
            lead=t("Coding."),
        )
    for lead, text in (
        (t("Delphi screening."), delphi_methods(results)),
        (t("Patterns."), patterns_methods(results)),
        (t("Fault tree."), fault_tree_methods(results)),
        (t("Experts."), experts_methods(results)),
        (t("Network."), network_methods(results)),
        (t("Hierarchy."), hierarchy_methods(results)),
        (t("Validation."), validation_methods(results)),
        (t("Sensitivity."), sensitivity_methods(results)),
        (t("Comparison."), comparison_methods(results)),
        (t("Time."), time_methods(results)),
        (t("Scenarios."), scenario_methods(results)),
        (t("Measures."), measures_methods(results)),
    ):
        if text:
            yield Paragraph(text, lead=lead)
    yield Paragraph(
        t(
            "Counted shares have Wilson intervals. The network's shares have percentile "
            "intervals from {resamples:,} resamples of the reports, in each of which all "
            "that came from the data was learned afresh; the same resamples give the "
            "strength of arcs.",
            resamples=settings["resamples"],
        ),
        lead=t("Intervals."),
    )
    if settings["masking"]:
        yield Paragraph(
            t(
                "People's names, personal numbers and contact details are replaced by words in "
                "square brackets, which changes no figure. They were found by machine, so some "
                "may remain."
            ),
            lead=t("Masking."),
        )
    inputs = in_words([f"{name} {digest[:16]}" for name, digest in method.inputs.items()])
    versions = in_words([f"{name} {version}" for name, version in method.libraries.items()], 20)
    yield Paragraph(
        sentences(
            t(
                "handrail {version}, seed {seed}. The inputs' SHA-256 sums begin: {inputs}. "
                "results.json holds every setting and number.",
                version=method.version,
                seed=settings["seed"],
                inputs=inputs,
            ),
            t("It ran on {versions}.", versions=versions) if versions else "",
        ),
        lead=t("To repeat this run."),
    )
