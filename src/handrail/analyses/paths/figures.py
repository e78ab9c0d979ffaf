"""The two figures, with their titles and captions."""

from handrail.analyses.paths.bow_tie_diagram import bow_tie_diagram
from handrail.analyses.paths.flow_diagram import flow_diagram
from handrail.analyses.paths.results import PathResults
from handrail.analyses.paths.wording import event_name
from handrail.model.language import t
from handrail.model.wording import counted, sentences
from handrail.report.content import Figure
from handrail.study.results import OutcomeResult


def flow_figure(paths: PathResults, outcome: OutcomeResult | None) -> Figure | None:
    if (spec := flow_diagram(paths, outcome.name if outcome else None)) is None:
        return None
    caption = t(
        "Widths are numbers of accidents, {total:,} in each column. Each path has a colour, and "
        "other accidents are grey. An accident with several causes is drawn once, under the "
        "commonest on its path.",
        total=paths.ranked[0].accidents.total,
    )
    return Figure(t("How the accidents come about"), caption, spec)


def bow_tie_figure(paths: PathResults, outcome: OutcomeResult | None) -> Figure:
    bow_tie = paths.bow_tie
    caption = sentences(
        t(
            "Of {accidents}. The threats are their commonest settings (blue) and their commonest "
            "direct causes other than barriers (grey)."
            if paths.direct
            else "Of {accidents}. The threats are their commonest settings (blue) and their "
            "commonest causes other than barriers (grey).",
            accidents=counted(bow_tie.accidents.count, "accident"),
        ),
        t(
            "Each barrier has the reports that show it missing or failed, and those that say it "
            "was in place. The other reports are silent, which does not mean that it held."
        ),
        t("For barriers, indirect causes count too.") if paths.direct else None,
    )
    spec = bow_tie_diagram(bow_tie, outcome.name if outcome else None, direct=paths.direct)
    return Figure(t("Bow-tie of “{event}”", event=event_name(bow_tie)), caption, spec)
