"""The chain of stages from a panel study's file to its results."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import ClassVar

import numpy as np
import pandas as pd

from handrail.analyses.audit.results import AuditFinding
from handrail.analyses.corpus.stage import count_reports
from handrail.analyses.risk.wording import intervention_caveat
from handrail.analyses.study_file import settings_record
from handrail.engine.sequences import Sequences
from handrail.formats.networks import write_network
from handrail.formats.yaml_files import Document
from handrail.learn.panel import HIDDEN, MAX_PARENTS, hidden_counts, learn_dynamic
from handrail.learn.panel_rows import Slices, lay_out
from handrail.learn.periods import filled_labels
from handrail.learn.training_data import encode
from handrail.model.dynamic import DynamicNetwork
from handrail.model.errors import located
from handrail.model.language import t
from handrail.model.progress import Progress, no_progress
from handrail.model.wording import counted, sentences
from handrail.panel.back_test import BySite, back_test
from handrail.panel.reading import PanelRows, read_rows
from handrail.panel.results import (
    FEW_SITES,
    BackTest,
    HiddenLevel,
    PanelArc,
    PanelFactor,
    PanelFindings,
    Persistence,
    SiteRisk,
    Span,
)
from handrail.panel.section import compose_panel, panel_findings, panel_scope
from handrail.report.content import Paragraph, Report
from handrail.study.names import require_name
from handrail.study.privacy.masking import check_masking, masked
from handrail.study.results import Method, as_json
from handrail.study.settings import OutputKeys, Study
from handrail.study.settings.panel import Panel
from handrail.study.storage.stage_cache import digest_of

_SITES_TRIED = 20


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PanelResults(PanelFindings):
    quote_file: ClassVar[None] = None

    @property
    def model(self) -> DynamicNetwork:
        return self.dynamic

    def model_meaning(self) -> str:
        return sentences(t("The bars are shares of sites in one period."), intervention_caveat())

    def summary(self) -> tuple[str, dict[str, list[Paragraph]]]:
        return panel_scope(self), {"": list(panel_findings(self))}

    def report(self) -> Report:
        return compose_panel(self)

    def write_files(self, folder: Path) -> None:
        write_network(self.dynamic, folder / "network.xdsl")

    def to_json(self) -> str:
        return as_json(self)


def _laid_out(study: Study, panel: Panel) -> tuple[PanelRows, pd.DataFrame, list[str], Slices]:
    rows = read_rows(study, panel)
    values = pd.DataFrame({name: one.values for name, one in rows.variables.items()})
    with study.source.at("panel", "static"):
        static = [require_name(name, values.columns[:-1]) for name in panel.static]
    with located(rows.corpus.file):
        slices = lay_out(encode(values), rows.sites, rows.periods, static, ahead=1)
    return rows, values, static, slices


def check_panel(study: Document[OutputKeys], panel: Panel) -> None:
    """Refuse what `analyse_panel` would, by learning from a few sites."""
    rows, values, static, _ = _laid_out(study, panel)
    check_masking(study, rows.corpus)
    longest = rows.sites[rows.learning].value_counts().index[:_SITES_TRIED]
    few = replace(rows, learning=rows.learning & rows.sites.isin(longest).to_numpy())
    with study.source.at("structure"):
        _learn(study, panel, few, values[few.learning], static, no_progress)


def analyse_panel(study: Document[OutputKeys], panel: Panel, progress: Progress) -> PanelResults:
    settings = study.content
    progress("Reading the table", 0, 1)
    rows, values, static, slices = _laid_out(study, panel)
    periods, file, target = rows.periods, rows.corpus.file, rows.outcome.name
    with study.source.at("structure"):
        dynamic = _learn(study, panel, rows, values[rows.learning], static, progress)

    progress("Forecasting", 0, 1)
    sequences = Sequences(dynamic, slices.codes(dynamic.nodes), slices.starts)
    chances = sequences.forecasts(target)[:, 0]
    site, names = filled_labels(rows.sites)
    by_site = BySite(site.astype(np.int64), settings.resamples, settings.seed)
    outcome = np.asarray(values[target].cat.codes, dtype=np.int64)
    tested = back_test(by_site, slices.places, outcome, rows.learning, chances[slices.places])
    last = int(periods.numbers.max())
    at_risk = [
        SiteRisk(names[site[row]], float(chances[slices.places[row] + 1]))
        for row in np.flatnonzero(periods.numbers == last)
    ]
    span = Span(
        sites=len(names),
        unit=periods.unit,
        first=periods.label(periods.numbers.min()),
        last=periods.label(last),
        learned_until=periods.label(periods.numbers[rows.learning].max()),
        next=periods.label(last + 1),
        gaps=len(chances) - len(names) - len(values),
    )
    factors, persistence = zip(*_described(rows, slices, by_site), strict=True)
    distinct, kinds = np.unique(periods.numbers, return_inverse=True)
    labels = np.array([periods.label(number) for number in distinct], dtype=object)[kinds]
    index = pd.MultiIndex.from_arrays([rows.sites, labels], names=["site", "period"])
    results = PanelResults(
        title=settings.title or t("Sites over time in {name}", name=file.name),
        note=settings.note,
        reports=count_reports(rows.corpus, notes=rows.notes),
        panel=span,
        outcome=factors[-1],
        factors=factors[:-1],
        arcs=(
            *(PanelArc(*arc, lag=0) for arc in dynamic.arcs),
            *(PanelArc(*arc, lag=1) for arc in dynamic.lagged_arcs),
        ),
        persistence=(persistence[-1], *persistence[:-1]),
        hidden_states=_levels(dynamic, rows, values, static) if panel.hidden_states else (),
        back_test=tested,
        next_period=tuple(sorted(at_risk, key=lambda one: (-one.risk, one.site))),
        audit=tuple(_audit(span, tested)),
        method=Method(inputs={file.name: digest_of(file)}, settings=settings_record(study)),
        dynamic=dynamic,
        table=values.set_axis(index),
        forecasts=pd.Series(chances[slices.places], index, name="forecast"),
    )
    return masked(study, results, rows.corpus)


def _learn(
    study: Study,
    panel: Panel,
    rows: PanelRows,
    values: pd.DataFrame,
    static: list[str],
    progress: Progress,
) -> DynamicNetwork:
    settings, structure = study.content, study.content.structure
    numbers = rows.periods.numbers[rows.learning]
    # The \0 keeps these names apart from any factor's. Periods from 0 do not look like dates.
    keyed = values.assign(**{"\0site": rows.sites[rows.learning]})
    keyed["\0period"] = numbers - numbers.min()
    return learn_dynamic(
        keyed,
        "\0site",
        "\0period",
        static=static,
        hidden_states=panel.hidden_states,
        risk=(rows.outcome.name, rows.outcome.states[0]),
        score=structure.score,
        require=structure.require,
        forbid=structure.forbid,
        tiers=structure.tiers,
        max_parents=MAX_PARENTS if structure.max_parents is None else structure.max_parents,
        prior=settings.tables.prior,
        seed=settings.seed,
        progress=partial(progress, "Learning the network"),
    )


def _described(
    rows: PanelRows, slices: Slices, by_site: BySite
) -> Iterator[tuple[PanelFactor, Persistence]]:
    follows = np.isin(slices.places, slices.followers)
    for name, variable in rows.variables.items():
        now = variable.values.cat.codes.to_numpy()
        before = np.where(follows, slices.codes([name])[slices.places - 1, 0], -1)
        definition = variable.definition or t(" or ").join(r.description for r in variable.readings)
        both = (now >= 0) & (before >= 0)
        for code, state in enumerate(variable.shown_states):
            found, label = now == code, variable.label(state)
            share = by_site.share(found, now >= 0)
            after = (by_site.share(found, both & was) for was in (before == code, before != code))
            yield (
                PanelFactor(name=label, definition=definition, **vars(share)),
                Persistence(label, *after),
            )


def _levels(
    dynamic: DynamicNetwork, rows: PanelRows, values: pd.DataFrame, static: list[str]
) -> tuple[HiddenLevel, ...]:
    periods = replace(rows.periods, numbers=rows.periods.numbers[rows.learning])
    slices = lay_out(encode(values[rows.learning]), rows.sites[rows.learning], periods, static)
    counts = hidden_counts(dynamic, slices)
    moves = counts[HIDDEN]
    sizes = counts[rows.outcome.name].sum(axis=1)
    return tuple(
        HiddenLevel(
            level,
            float(sizes[at] / sizes.sum()),
            {
                variable.label(state): float(counts[name][at, code] / sizes[at])
                for name, variable in rows.variables.items()
                if name in counts
                for code, state in enumerate(variable.shown_states)
            },
            tuple((moves[at] / moves[at].sum()).tolist()),
        )
        for at, level in enumerate(dynamic.states(HIDDEN))
    )


def _audit(span: Span, tested: BackTest | None) -> Iterator[AuditFinding]:
    yield AuditFinding(
        "site-size",
        t(
            "A large site has more of everything: more inspections, more findings and "
            "more accidents. A high risk, a high hidden level or an arc may reflect size "
            "and not poor safety."
        ),
        t("Use rates per hour worked, or add size as a factor. Do not read an arc as a cause."),
    )
    if span.gaps:
        yield AuditFinding(
            "gaps",
            t(
                "There is no row for {periods} between a site's first and last. These count "
                "as unknown, not as periods without an accident.",
                periods=counted(span.gaps, "period"),
            ),
            t("If a missing row means that nothing happened, add it with zeros."),
        )
    if (sites := tested.sites if tested else span.sites) < FEW_SITES:
        yield AuditFinding(
            "few-sites",
            t("The intervals rest on {sites} and are too narrow.", sites=counted(sites, "site")),
            t("Use {few_sites} sites or more.", few_sites=FEW_SITES),
        )
    if tested is None:
        yield AuditFinding(
            "no-back-test",
            t("The forecasts were not tested on periods that the network had not seen."),
            t("Set `learn_until` under `panel` to a period after which the sites have outcomes."),
        )
