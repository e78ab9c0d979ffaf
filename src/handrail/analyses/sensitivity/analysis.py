"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.sensitivity.results import WithSensitivity as WithSensitivity
from handrail.analyses.sensitivity.section import sensitivity_methods, sensitivity_section
from handrail.analyses.sensitivity.settings import SensitivityKeys
from handrail.analyses.sensitivity.stage import sensitivity_question, study_sensitivity
from handrail.report.techniques.networks import SENSITIVITY_FUNCTION

SENSITIVITY = Analysis(
    keys=SensitivityKeys,
    check=sensitivity_question,
    stage=lambda run: {"sensitivity": study_sensitivity(run)},
    sections={130: sensitivity_section},
    methods={"Sensitivity.": sensitivity_methods},
    techniques={"Sensitivity.": lambda results: [SENSITIVITY_FUNCTION]},
)
