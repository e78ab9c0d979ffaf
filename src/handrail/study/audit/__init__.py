"""The audit: what could mislead a reader of this study, in plain words, with the remedy."""

from collections.abc import Sequence

from handrail.study.audit import of_codes, of_data, of_links, of_network
from handrail.study.coding.stage import Coded
from handrail.study.network.learning import Learned
from handrail.study.results import AuditFinding
from handrail.study.results.factors import CodingResult, Coverage, FactorResult
from handrail.study.results.validation import CrossValidation
from handrail.study.roles import Roles
from handrail.study.settings import Study


def audit(
    study: Study,
    coded: Coded,
    coding: CodingResult | None,
    roles: Roles,
    coverage: Sequence[Coverage],
    factors: Sequence[FactorResult],
    learned: Learned,
    validation: CrossValidation | None,
) -> tuple[AuditFinding, ...]:
    """The findings, gravest first."""
    sees_safe_work = roles.given_accident or study.content.exposure
    return (
        *of_codes.silent_dimensions(coverage),
        *([] if sees_safe_work else [of_data.no_controls(roles)]),
        *of_links.leaks(roles),
        *of_data.derived_columns(roles),
        *(of_network.against_baseline(validation) if validation else ()),
        *of_network.unsettled_tables(learned),
        *of_links.seemingly_protective(roles, factors),
        *of_links.seemingly_safe(roles, factors),
        *of_data.period_shifts(coded.corpus, roles),
        *of_codes.unchecked_coder(coded, factors),
        *of_codes.loose_ends(coded, coding),
        *of_data.duplicates(coded.corpus),
        *of_data.constant_factors(roles),
        *of_network.unstable_arcs(learned),
        *of_network.sparse_tables(learned),
    )
