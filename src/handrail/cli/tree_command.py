"""The command that quantifies a fault tree file."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from handrail.cli.output_files import backing_up, check_not_an_input
from handrail.cli.terminal import say, say_json
from handrail.compiled import short_job
from handrail.model.errors import HandrailError, located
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
        for line in (*changes, f"Wrote {path}."):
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
        error.remedy += " A fault tree can also be written as .svg, .html or .xml."
        raise


def _print(found: TreeFindings, show: int) -> None:
    from handrail.analyses.fault_tree import wording as words
    from handrail.model.wording import counted

    size = f"{counted(found.gates, 'gate')}, {counted(found.events, 'basic event')}"
    say(f"Top event: {words.event_text(found, found.top)} ({size})")
    if found.probability is not None:
        say(f"Probability: {words.number_text(found.probability, digits=6)} (exact)")
    say(f"Minimal cut sets: {found.cut_set_count:,}")
    for order, count in found.cut_sets_by_order:
        say(f"  of {counted(order, 'event')}: {count:,}")
    if found.cut_sets:
        say(f"\nThe {'shortest' if found.unrated else 'most probable'} cut sets")
    for one in found.cut_sets:
        say(f"  {words.number_text(one.probability):>11}  {words.cut_set_text(found, one)}")
    if ranked := found.importance[:show]:
        say(f"\nImportance, by criticality ({len(ranked):,} of {counted(found.events, 'event')})")
        rows = [["Probability", *words.MEASURES], *map(words.importance_texts, ranked)]
        widths = [max(map(len, column)) + 2 for column in zip(*rows, strict=True)]
        # Names come last, where wide letters cannot push the columns about.
        names = ["Event", *(words.event_text(found, one.event) for one in ranked)]
        for row, name in zip(rows, names, strict=True):
            say(f"{''.join(map(str.rjust, row, widths))}  {name}")
    for remark in words.remarks(found):
        say(f"\n{remark}")
