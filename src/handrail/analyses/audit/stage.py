"""The audit: what could mislead a reader of this study, in plain words, with the remedy."""

from handrail.analyses.audit import of_codes, of_data, of_links, of_network
from handrail.analyses.audit.results import AuditFinding
from handrail.analyses.coding.stage import coding_quality
from handrail.analyses.corpus.stage import coverage
from handrail.analyses.factors.settings import FactorKeys
from handrail.analyses.factors.stage import factor_rows
from handrail.analyses.severity.stage import severity_table
from handrail.analyses.trends.stage import find_trends
from handrail.analyses.validation.settings import ValidationKeys
from handrail.analyses.validation.stage import validate
from handrail.study.run import Run


class AuditKeys(FactorKeys, ValidationKeys):
    """The audit has no key of its own, and judges what these analyses found."""


def audit(run: Run[AuditKeys]) -> tuple[AuditFinding, ...]:
    """The findings, gravest first."""
    study, coded, roles, learned = run.study, run.coded, run.roles, run.learned
    factors, validation = factor_rows(run), validate(run)
    sees_safe_work = roles.given_accident or study.content.exposure
    return (
        *dict.fromkeys(of_data.left_out_setting(*one) for one in run.left_out),
        *of_codes.silent_dimensions(coverage(run)),
        *([] if sees_safe_work else [of_data.no_controls(roles)]),
        *of_links.leaks(roles),
        *of_data.derived_columns(roles),
        *(of_network.against_baseline(validation) if validation else ()),
        *of_network.unsettled_tables(learned),
        *of_links.seemingly_protective(roles, severity_table(run)),
        *of_links.seemingly_safe(roles, factors),
        *of_data.period_shifts(coded.corpus, roles, find_trends(run)),
        *of_codes.unchecked_coder(coded, factors),
        *of_codes.loose_ends(coded, coding_quality(run)),
        *of_data.duplicates(coded.corpus),
        *of_data.constant_factors(roles),
        *of_network.unstable_arcs(learned),
        *of_network.sparse_tables(learned),
    )
