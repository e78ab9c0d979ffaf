"""This analysis, as the list of analyses takes it."""

from pathlib import Path

from handrail.analyses.interface import Analysis
from handrail.analyses.links.groups import link_groups
from handrail.analyses.links.results import COLUMNS
from handrail.analyses.links.results import WithLinks as WithLinks
from handrail.analyses.links.section import links_headlines, links_methods, links_section
from handrail.analyses.links.settings import LinkKeys
from handrail.analyses.links.stage import count_links, named_reports
from handrail.formats.csv_writer import write_csv_rows


def _write(results: WithLinks, folder: Path) -> None:
    if results.links:
        write_csv_rows(COLUMNS, results.links.table.with_words(), folder / "links.csv")


LINKS = Analysis(
    keys=LinkKeys,
    check=named_reports,
    stage=lambda run: {"links": count_links(run)},
    groups=link_groups,
    sections={105: links_section},
    headlines=links_headlines,
    methods={"Stated links.": links_methods},
    write=_write,
)
