"""The order of a study's report."""

from handrail.model.language import t
from handrail.report.content import Points, Report, Section
from handrail.report.findings import main_findings, scope
from handrail.report.sections.cautions import cautions_section
from handrail.report.sections.coding import coding_section
from handrail.report.sections.comparison import comparison_section
from handrail.report.sections.corpus import corpus_section
from handrail.report.sections.delphi import delphi_section
from handrail.report.sections.diagnosis import diagnosis_section
from handrail.report.sections.differences import differences_section
from handrail.report.sections.experts import experts_section
from handrail.report.sections.factors import factors_section
from handrail.report.sections.fault_tree import fault_tree_section
from handrail.report.sections.hierarchy import hierarchy_section
from handrail.report.sections.measures import measures_section
from handrail.report.sections.methods import methods_section
from handrail.report.sections.network import network_section
from handrail.report.sections.patterns import patterns_section
from handrail.report.sections.risk import risk_section
from handrail.report.sections.scenarios import scenarios_section
from handrail.report.sections.sensitivity import sensitivity_section
from handrail.report.sections.time import time_section
from handrail.report.sections.validation import validation_section
from handrail.study.results import Results


def compose(results: Results) -> Report:
    sections = [
        Section("findings", t("Main findings"), [Points(main_findings(results))]),
        cautions_section(results),
        measures_section(results),
        corpus_section(results),
        delphi_section(results),
        factors_section(results),
        risk_section(results),
        differences_section(results),
        patterns_section(results),
        experts_section(results),
        fault_tree_section(results),
        network_section(results),
        hierarchy_section(results),
        sensitivity_section(results),
        validation_section(results),
        comparison_section(results),
        time_section(results),
        diagnosis_section(results),
        scenarios_section(results),
        coding_section(results),
        methods_section(results),
    ]
    kept = [section for section in sections if section.blocks]
    return Report(results.title, scope(results), results.note, kept)
