"""One fault tree as a drawing or a page of its own."""

from handrail.analyses.fault_tree.blocks import LEGEND, tree_blocks
from handrail.analyses.fault_tree.figures import tree_figure
from handrail.analyses.fault_tree.wording import number_text
from handrail.model.fault_tree import FaultTree
from handrail.model.language import t
from handrail.report.content import Figure, Report, Section, Spec
from handrail.report.figure_files import figure_svg
from handrail.report.html import render_html
from handrail.stats.tree_findings import TreeFindings


def tree_svg(tree: FaultTree, found: TreeFindings) -> str:
    return figure_svg(_figure(tree, found))


def tree_page(tree: FaultTree, found: TreeFindings) -> str:
    drawn = Figure(t("The fault tree"), t(LEGEND), _figure(tree, found))
    sections = [
        Section("findings", t("Findings"), tree_blocks(found, t("Probability"))),
        Section("tree", t("The tree"), [drawn]),
    ]
    return render_html(Report(tree.name, t("Fault tree analysis"), None, sections))


def _figure(tree: FaultTree, found: TreeFindings) -> Spec:
    chances = {**tree.probabilities, tree.top: found.probability}
    asides = {name: number_text(p) for name, p in chances.items() if name not in tree.unrated}
    return tree_figure(tree, asides)
