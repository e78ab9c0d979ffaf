"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.measures.asked import asked_measures
from handrail.analyses.measures.results import WithMeasures as WithMeasures
from handrail.analyses.measures.section import (
    measures_headlines,
    measures_methods,
    measures_section,
)
from handrail.analyses.measures.settings import MeasureKeys
from handrail.analyses.measures.stage import plan_measures, worth_inspecting

MEASURES = Analysis(
    keys=MeasureKeys,
    check=asked_measures,
    stage=lambda run: {"measures": plan_measures(run), "inspection": worth_inspecting(run)},
    sections={20: measures_section},
    headlines=measures_headlines,
    methods={"Measures.": measures_methods},
)
