"""This analysis, as the list of analyses takes it."""

from handrail.analyses.interface import Analysis
from handrail.analyses.rates.findings import rates_headlines
from handrail.analyses.rates.groups import rate_groups
from handrail.analyses.rates.matching import exposure_files
from handrail.analyses.rates.results import WithRates as WithRates
from handrail.analyses.rates.section import rates_methods, rates_section
from handrail.analyses.rates.settings import RateKeys
from handrail.analyses.rates.stage import check_rates, find_rates
from handrail.report.techniques.statistics import FALSE_DISCOVERY, POISSON_RATE, RATE_RATIO, TREND

RATES = Analysis(
    keys=RateKeys,
    check=check_rates,
    stage=lambda run: {"rates": find_rates(run)},
    inputs=exposure_files,
    groups=rate_groups,
    sections={66: rates_section},
    headlines=rates_headlines,
    methods={"Rates.": rates_methods},
    techniques={"Rates.": lambda results: [POISSON_RATE, RATE_RATIO, TREND, FALSE_DISCOVERY]},
)
