"""The command that quantifies a fault tree file."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from handrail.cli.output_files import backing_up, check_not_an_input
from handrail.cli.terminal import say, say_json
from handrail.compiled import short_job
from handrail.model.errors import HandrailError, joined, located
from handrail.model.language import msg

if TYPE_CHECKING:
    from handrail.model.fault_tree import FaultTree
    from handrail.stats.tree_findings import TreeFindings


def tree(
    *files: Path,
    top: str | None = None,
    mission_time: float | None = None,
    show: int = 10,
    out: list[Path] | None = None,
    json: bool = False,
) -> None:
    """Print a fault tree's probability, minimal cut sets and importance measures.

    Args:
        files: A YAML tree, or the Open-PSA XML files of one model.
        top: The gate to analyse. By default the one that feeds no other.
        mission_time: The time at which failure rates give probabilities. By default that of a
            YAML file, or else 8760.
        show: How many cut sets and events to print.
        out: Also write a drawing (.svg), a page (.html), Open-PSA (.xml) or a network
            (.xdsl, .bif). Repeat it for several.
        json: Print the findings as JSON, with every event's importance.
    """
    from handrail.formats.fault_trees import read_fault_tree
    from handrail.stats.tree_findings import describe_tree

    if show < 0:
        raise HandrailError(
            msg("--show cannot be {show}.", show=show), "Give a whole number from 0."
        )
    model = read_fault_tree(files, top, mission_time)
    for path in out or ():
        check_not_an_input(path, files)
    with located(files[0]), short_job():
        found = describe_tree(model, show)
    for path in out or ():
        with backing_up(path):
            changes = _write(model, found, path)
        for line in (*changes, msg("Wrote {file}.", file=path)):
            say(line, error=True)
    if json:
        say_json(asdict(found))
    else:
        _print(found, show)


def _write(model: FaultTree, found: TreeFindings, path: Path) -> tuple[str, ...]:
    from handrail.formats.fault_trees import write_fault_tree
    from handrail.formats.networks import write_network
    from handrail.formats.saving import save
    from handrail.stats.tree_network import tree_to_network

    ending = path.suffix.lower()
    if ending == ".xml":
        return write_fault_tree(model, path)
    if ending in (".svg", ".html"):
        from handrail.analyses.fault_tree.page import tree_page, tree_svg

        save(path, (tree_svg if ending == ".svg" else tree_page)(model, found).encode())
        return ()
    try:
        return write_network(tree_to_network(model), path)
    except HandrailError as error:
        error.remedy = joined(
            error.remedy, "A fault tree can also be written as .svg, .html or .xml."
        )
        raise


def _print(found: TreeFindings, show: int) -> None:
    from handrail.analyses.fault_tree import wording as words
    from handrail.model.wording import counted, width_of

    size = msg(", ").join([counted(found.gates, "gate"), counted(found.events, "basic event")])
    say(msg("Top event: {event} ({size})", event=words.event_text(found, found.top), size=size))
    if found.probability is not None:
        say(
            msg(
                "Probability: {probability} (exact)",
                probability=words.number_text(found.probability, digits=6),
            )
        )
    say(msg("Minimal cut sets: {count:,}", count=found.cut_set_count))
    for order, count in found.cut_sets_by_order:
        say("  " + msg("of {events}: {count:,}", events=counted(order, "event"), count=count))
    if found.cut_sets:
        say("\n" + msg("The shortest cut sets" if found.unrated else "The most probable cut sets"))
    for one in found.cut_sets:
        say(f"  {words.number_text(one.probability):>11}  {words.cut_set_text(found, one)}")
    if ranked := found.importance[:show]:
        say(
            "\n"
            + msg(
                "Importance, by criticality ({count:,} of {events})",
                count=len(ranked),
                events=counted(found.events, "event"),
            )
        )
        rows = [[*map(msg, ["Probability", *words.MEASURES])], *map(words.importance_texts, ranked)]
        widths = [max(map(width_of, column)) + 2 for column in zip(*rows, strict=True)]
        # Names come last, where wide letters cannot push the columns about.
        names = [msg("Event"), *(words.event_text(found, one.event) for one in ranked)]
        for row, name in zip(rows, names, strict=True):
            say(
                "".join(
                    (
                        " " * (width - width_of(cell)) + cell
                        for cell, width in zip(row, widths, strict=True)
                    )
                )
                + f"  {name}"
            )
    for remark in words.remarks(found):
        say(f"\n{remark}")
