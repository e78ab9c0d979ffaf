"""Read the experts' questionnaires, and combine their ratings of arcs by Dempster-Shafer."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean

from handrail.experts.arcs import Support, arc_support, closing_cycles, rating_mass
from handrail.formats.form_answers import Response, Returns, read_answers, require_kind
from handrail.model.errors import HandrailError, listed, suggest
from handrail.model.graph import Arc
from handrail.model.language import msg, t
from handrail.model.wording import counted
from handrail.study.experts.answer_files import describe_answer_files, highest_ratings
from handrail.study.experts.arc_questions import RATING, ArcReader
from handrail.study.experts.results import ExpertResults, GroupResponse, RatedArc, SuggestedArc
from handrail.study.names import folded
from handrail.study.network.candidate_arcs import listed_arcs
from handrail.study.roles.assigning import Roles
from handrail.study.settings import Study, beside_study
from handrail.study.settings.experts import ExpertGroup, Experts


@dataclass(frozen=True)
class _ExpertPanel:
    settings: ExpertGroup
    responses: Sequence[Response]


def combine_expert_ratings(study: Study, roles: Roles) -> ExpertResults | None:
    """Judge each arc that is listed or was rated, so that answers to older forms still count."""
    settings = study.content.experts
    if settings is None or not (settings.groups or settings.survey):
        return None
    reader = ArcReader(roles.cases.columns, roles.other_names)
    panels, returns = _read_panels(study, settings, reader)
    ratings: dict[Arc, dict[str, list[float]]] = {arc: {} for arc in listed_arcs(study, roles)}
    for group, panel in panels.items():
        for response in panel.responses:
            for key, value in highest_ratings(response, reader.name, returns).items():
                ratings.setdefault((key[0], key[-1]), {}).setdefault(group, []).append(value)
    arcs = _without_cycles([_rate(*rated, panels, settings, roles) for rated in ratings.items()])
    suggested = _suggestions(panels, reader, returns)

    return ExpertResults(
        arcs=arcs,
        accepted=tuple((arc.parent, arc.child) for arc in arcs if arc.kept),
        groups=tuple(_response_rate(study, *panel) for panel in panels.items()),
        suggested=suggested,
        **describe_answer_files(study, returns),
        belief_above=settings.belief_above,
        plausibility_above=settings.plausibility_above,
        conflict_below=settings.conflict_below,
    )


def _read_panels(
    study: Study, settings: Experts, reader: ArcReader
) -> tuple[dict[str, _ExpertPanel], Returns]:
    everything = Returns()

    def read(name: str, group_column: str | None = None) -> tuple[Path, list[Response]]:
        path = beside_study(study, name)
        returns = read_answers(path, RATING, reader.arc, group_column)
        require_kind(returns, 2, "arcs")
        earlier = set(map(os.path.realpath, everything.files))
        if twice := earlier.intersection(map(os.path.realpath, returns.files)):
            raise HandrailError(
                msg(
                    "Two groups read {name}, so its answers would count twice.",
                    name=Path(min(twice)).name,
                ),
                "Give each group its own folder, or use `survey` with `group_column`.",
            )
        everything.invalid += returns.invalid
        everything.notes += returns.notes
        everything.files += returns.files
        return path, returns.responses

    panels = {}
    for name, group in settings.groups.items():
        if group.file:
            with study.source.at("experts", "groups", name):
                panels[name] = _ExpertPanel(group, read(group.file)[1])
    if settings.survey:
        with study.source.at("experts", "survey"):
            file, responses = read(settings.survey, settings.group_column)
        named = {name: group for name, group in settings.groups.items() if not group.file}
        spelled = {folded(one.group): one.group for one in reversed(responses) if one.group}
        found = {name: ExpertGroup() for name in sorted(spelled.values())}
        for name, group in (named or found).items():
            members = [one for one in responses if folded(one.group) == folded(name)]
            with study.source.at("experts", "groups", name):
                if not members:
                    raise HandrailError(
                        msg(
                            "No row of {name} is in the group {other_name!r}.",
                            name=file.name,
                            other_name=name,
                        ),
                        suggest(name, found),
                    )
                if name in panels:
                    raise HandrailError(
                        msg(
                            "{name} has a group {other_name!r} too.",
                            name=file.name,
                            other_name=name,
                        ),
                        "Rename one.",
                    )
            panels[name] = _ExpertPanel(group, members)
        wanted = set(map(folded, named or found))
        if rest := [one.group for one in responses if folded(one.group) not in wanted]:
            rows, groups = counted(len(rest), "row"), listed(sorted({*rest}))
            cause = t("{rows} in no group of the study: {groups}", rows=rows, groups=groups)
            if len(rest) == len(responses):
                raise HandrailError(
                    msg("There are {cause}.", cause=cause), "Check `group_column`.", file=file
                )
            everything.notes.append((file, t("{cause}; not counted.", cause=cause)))
    return panels, everything


def _response_rate(study: Study, name: str, panel: _ExpertPanel) -> GroupResponse:
    invited, count = panel.settings.invited, len(panel.responses)
    if invited and count > invited:
        with study.source.at("experts", "groups", name, "invited"):
            raise HandrailError(
                msg(
                    "The group {name!r} has {count} responses, but {invited} were invited.",
                    name=name,
                    count=count,
                    invited=invited,
                ),
                "Correct `invited`, or remove the answers that do not belong.",
            )
    rate = count / invited if invited else None
    return GroupResponse(name, invited, count, rate, panel.settings.reliability)


def _rate(
    arc: Arc,
    ratings: Mapping[str, Sequence[float]],
    panels: Mapping[str, _ExpertPanel],
    settings: Experts,
    roles: Roles,
) -> RatedArc:
    means = {name: fmean(values) for name, values in ratings.items()}
    answers = {name: len(ratings.get(name, ())) for name in panels}
    masses = {}
    for name, panel in panels.items():
        size = max(panel.settings.invited or 0, len(panel.responses))
        weight = panel.settings.reliability * (answers[name] / size)
        masses[name] = rating_mass(means.get(name, 0.0), weight)
    support = arc_support(masses)
    weakness = _weak_support(support, settings) if means else t("nobody rated it")
    reason = _constraint_violation(arc, roles) or weakness
    return RatedArc(
        *arc,
        means={name: means.get(name) for name in panels},
        answers=answers,
        gap=max(means.values()) - min(means.values()) if len(means) > 1 else None,
        **vars(support),
        kept=reason is None,
        reason=reason,
    )


def _constraint_violation(arc: Arc, roles: Roles) -> str | None:
    if arc[0] == arc[1]:
        return t("its ends were merged into one factor")
    for end in arc:
        if end not in roles.cases.columns:
            return t("the study has no factor {end}", end=repr(end))
        if end in roles.factors and (why := roles.kept_out(roles.factors[end])):
            return t("{end} is kept out of the network ({why})", end=repr(end), why=t(why))
    if roles.outcome and arc[0] == roles.outcome.name:
        return t("it leaves the outcome")
    return t("it enters an adjusting column") if arc[1] in roles.adjust_for else None


def _weak_support(support: Support, settings: Experts) -> str | None:
    if support.belief is None or support.plausibility is None:
        return t("the groups are in total conflict")
    bel, pl, conflict = settings.belief_above, settings.plausibility_above, settings.conflict_below
    failed = []
    if support.belief <= bel:
        failed.append(t("Bel is not above {belief_above:g}", belief_above=bel))
    if support.plausibility <= pl:
        failed.append(t("Pl is not above {plausibility_above:g}", plausibility_above=pl))
    if support.conflict >= conflict:
        failed.append(t("the conflict is not below {conflict_below:g}", conflict_below=conflict))
    return t("; ").join(failed) or None


def _without_cycles(arcs: Sequence[RatedArc]) -> tuple[RatedArc, ...]:
    arcs = sorted(arcs, key=lambda arc: (-(arc.belief or 0), arc.conflict, arc.parent, arc.child))
    cycles = closing_cycles((arc.parent, arc.child) for arc in arcs if arc.kept)
    for at, arc in enumerate(arcs):
        if cycle := cycles.get((arc.parent, arc.child)):
            reason = t("it is the weakest of the cycle {cycle}", cycle=" → ".join(cycle))
            arcs[at] = replace(arc, kept=False, reason=reason)
    return tuple(sorted(arcs, key=lambda arc: not arc.kept))


def _suggestions(
    panels: Mapping[str, _ExpertPanel], reader: ArcReader, returns: Returns
) -> tuple[SuggestedArc, ...]:
    """Count each person once per arc. A suggestion that names no arc is an invalid answer."""
    counts: dict[Arc, Counter[str]] = defaultdict(Counter)
    for group, panel in panels.items():
        for response in panel.responses:
            own = set()
            for entry, parts in response.suggestions:
                ends = parts if parts[1:] else reader.arc(parts[0]) or ("", "")
                parent, child = map(reader.name, ends)
                if parent and child and parent != child:
                    own.add((parent, child))
                else:
                    returns.invalid.append((entry, "It does not name two factors of the study."))
            for arc in own:
                counts[arc][group] += 1
    arcs = [SuggestedArc(*arc, who.total(), dict(who)) for arc, who in counts.items()]
    return tuple(sorted(arcs, key=lambda arc: (-arc.count, arc.parent, arc.child)))
