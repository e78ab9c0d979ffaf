"""The command that learns a network from a table of cases."""

from __future__ import annotations

import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from handrail.cli.output_files import backing_up, check_not_an_input
from handrail.cli.terminal import say, say_json, say_list, showing_progress
from handrail.model.errors import HandrailError, located
from handrail.model.language import msg, t
from handrail.model.wording import counted, in_words, percent

if TYPE_CHECKING:
    import pandas as pd

    from handrail.model.graph import Arc, Dag
    from handrail.model.network import Network

MOST_CHANGES_SHOWN = 5


def learn(
    data: Path,
    /,
    *,
    out: Path | None = None,
    column: list[str] | None = None,
    leave_out: list[str] | None = None,
    missing: list[str] | None = None,
    weights: str | None = None,
    score: str = "bic",
    require: list[str] | None = None,
    forbid: list[str] | None = None,
    tier: list[str] | None = None,
    max_parents: int | None = None,
    restarts: int | None = None,
    tan: str | None = None,
    resamples: int = 0,
    averaged: bool = False,
    threshold: float | None = None,
    prior: float = 1.0,
    smoothing: str = "marginal",
    seed: int = 0,
    sheet: str | None = None,
    header_row: int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    json: bool = False,
) -> None:
    """Learn a network from a table with a row per case, and list its arcs.

    Args:
        data: A CSV file or workbook.
        out: Write the network, with its tables, to this file.
        column: Columns to use, separated by commas. By default all but identifiers and free text.
        leave_out: Columns to leave out, separated by commas.
        missing: A cell value that means unknown. Repeat it for several.
        weights: The column that says how many cases each row counts for.
        score: bic, aic, bdeu or k2.
        require: An arc that must be there, as "PARENT->CHILD" in quotes. Repeat it for several.
        forbid: An arc that must not be there. Repeat it for several.
        tier: Columns separated by commas. Repeat it, earliest first; no arc runs to an earlier one.
        max_parents: The most parents of a node.
        restarts: How often the search is disturbed and run again.
        tan: Learn tree-augmented naive Bayes for this target column, in place of the search.
        resamples: Relearn on this many resamples, for each arc's strength and direction.
        averaged: Keep the arcs that the resamples agree on, in place of the best single graph.
        threshold: The strength that an arc of the averaged network needs. By default 0.5.
        prior: Cases added to each row of a table.
        smoothing: marginal, laplace or bdeu.
        seed: Settles ties and resamples.
        sheet: The workbook's sheet.
        header_row: The line of the column names, or 0 for none.
        encoding: The file's encoding, such as gb18030.
        separator: The character between cells.
        json: Print the result as JSON.
    """
    searching = require or forbid or tier or resamples or averaged or score.lower() != "bic"
    if tan and (searching or max_parents is not None or restarts is not None):
        raise HandrailError(
            "--tan has a fixed shape, so it takes no options of the search and no resamples.",
            "Leave out those options, or --tan.",
        )
    if (averaged and not resamples) or (threshold is not None and not averaged):
        raise HandrailError(
            "--threshold needs --averaged, and --averaged needs --resamples.",
            "Add --averaged --resamples 200.",
        )
    if out:
        check_not_an_input(out, [data])
    with showing_progress() as progress, located(data):
        progress("Reading", 0, 1)
        from handrail.formats.tables import read_table
        from handrail.learn import averaging
        from handrail.learn.bootstrap import arc_strength
        from handrail.learn.columns import choose_columns
        from handrail.learn.equivalence import undecided_arcs
        from handrail.learn.parameters import fit
        from handrail.learn.priors import check_smoothing
        from handrail.learn.structure import RESTARTS, learn_structure
        from handrail.learn.tan import learn_tan

        threshold = averaging.THRESHOLD if threshold is None else threshold
        averaging.check_threshold(threshold)
        check_smoothing(prior, smoothing)
        table = read_table(data, sheet, header_row, encoding, separator, missing or ())
        rules: dict[str, Any] = {
            "require": [_arc(text) for text in require or ()],
            "forbid": [_arc(text) for text in forbid or ()],
            "tiers": [_names(table, [text]) for text in tier or ()],
        }
        named = [name for groups in rules.values() for group in groups for name in group]
        frame, row_weights, notes = choose_columns(
            table,
            _names(table, column),
            _names(table, leave_out),
            needed=[*named, *filter(None, [tan])],
            weights=weights,
        )
        search: dict[str, Any] = {
            **rules,
            "score": score.lower(),
            "max_parents": max_parents,
            "restarts": RESTARTS if restarts is None else restarts,
            "seed": seed,
            "weights": row_weights,
        }
        strength = None
        if resamples:
            progress("Resampling", 0, 1)
            report = partial(progress, "Resampling")
            strength = arc_strength(frame, resamples, progress=report, **search)
        progress("Choosing arcs", 0, 1)
        if tan:
            dag = learn_tan(frame, tan, weights=row_weights)
            notes.append(t("These arcs serve to predict the target. None is a claim about causes."))
        elif averaged and strength is not None:
            mean = averaging.averaged_network(
                strength,
                frame.columns,
                threshold,
                require=rules["require"],
                max_parents=max_parents,
            )
            dag = mean.dag
            notes.append(
                t("Averaged: arcs found in {share} of resamples or more.", share=percent(threshold))
            )
            notes += [
                t(
                    "Left out {parent} -> {child}: it would close a cycle or pass --max-parents.",
                    parent=parent,
                    child=child,
                )
                for parent, child in mean.left_out
            ]
        else:
            dag = learn_structure(frame, progress=partial(progress, "Choosing arcs"), **search)
        if out:
            progress("Fitting tables", 0, 1)
            network = fit(dag, frame, prior, smoothing=smoothing, weights=row_weights)

    result = {
        "rows": len(frame),
        "nodes": list(dag.nodes),
        "arcs": _described(dag, undecided_arcs(dag, **rules), rules["require"], strength),
        "strength": None if strength is None else strength.to_dict("records"),
        "threshold": threshold if averaged else None,
        "notes": [*table.attrs["notes"], *notes],
    }
    (say_json if json else _say_result)(result)
    if out:
        for line in _write(network, out):
            say(line, error=json)


def _write(network: Network, out: Path) -> list[str]:
    from handrail.formats.networks import write_network

    with backing_up(out):
        changes = list(write_network(network, out))
    if len(changes) > MOST_CHANGES_SHOWN + 1:
        more = len(changes) - MOST_CHANGES_SHOWN
        changes[MOST_CHANGES_SHOWN:] = [
            msg("The file's format needed {more:,} more changes.", more=more)
        ]
    return [*changes, msg("Wrote {file}", file=out)]


def _arc(text: str) -> Arc:
    ends = [end.strip() for end in re.split("->|→", text)]
    if len(ends) != 2 or not all(ends):
        raise HandrailError(
            msg("{text!r} is not an arc.", text=text), 'Write it as "PARENT->CHILD", in quotes.'
        )
    return ends[0], ends[1]


def _names(table: pd.DataFrame, texts: list[str] | None) -> list[str]:
    """Commas separate names, unless the whole text is a column's name."""
    groups = (
        [text] if text in table.columns else re.split("[,，、]", text) for text in texts or ()
    )
    return [name.strip() for group in groups for name in group if name.strip()]


def _described(
    dag: Dag, undecided: tuple[Arc, ...], required: list[Arc], strength: pd.DataFrame | None
) -> list[dict[str, Any]]:
    rows = [] if strength is None else strength.to_dict("records")
    support = {(row["parent"], row["child"]): row for row in rows}
    unmet = {} if strength is None else {"strength": 0.0, "direction": 0.5}
    arcs: list[dict[str, Any]] = []
    for arc in dag.arcs:
        row = support.get(arc, unmet)
        doubted = row.get("undecided", False) or row.get("direction", 1) < 0.5
        arcs.append(
            {
                "parent": arc[0],
                "child": arc[1],
                "required": arc in required,
                "undecided": arc in undecided or doubted,
                "strength": row.get("strength"),
                "direction": row.get("direction"),
            }
        )
    return sorted(arcs, key=lambda arc: -(arc["strength"] or 0))


def _say_result(result: dict[str, Any]) -> None:
    arcs, nodes = result["arcs"], result["nodes"]
    if result["notes"]:
        say_list(msg("Notes:"), result["notes"])
    say(
        msg(
            "{arcs} among {columns}, from {rows}:",
            arcs=counted(len(arcs), "arc"),
            columns=counted(len(nodes), "column"),
            rows=counted(result["rows"], "row"),
        )
    )
    if arcs and result["strength"] is not None:
        say(msg("  strength  direction"))
    for arc in arcs:
        shares = (arc[key] for key in ("strength", "direction") if arc[key] is not None)
        figures = "".join(f"{percent(share):>8}   " for share in shares)
        mark = f" [{msg('required')}]" if arc["required"] else " [?]" if arc["undecided"] else ""
        say(f"  {figures}{arc['parent']} -> {arc['child']}{mark}")
    if any(arc["undecided"] for arc in arcs):
        say(msg("[?] The data cannot tell which way this arc points."))
    joined = {arc[end] for arc in arcs for end in ("parent", "child")}
    if alone := [node for node in nodes if node not in joined]:
        say(msg("Without arcs: {names}.", names=in_words(alone, most=len(alone))))
