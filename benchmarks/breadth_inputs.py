"""Synthetic inputs for breadth.py, drawn from a seed. A property with a file returns its path."""

import csv
import io
from functools import cached_property
from importlib.resources import files
from itertools import pairwise
from pathlib import Path
from string import ascii_lowercase

import numpy as np
import pandas as pd

import handrail as hr
from handrail.model.codebook import Dimension, Factor

SIZES = {
    "reports": (100, 1_000, 10_000),
    "documents": (10, 100, 1_000),
    "cases": (200, 10_000, 100_000),
    "columns": (8, 20, 200),
    "nodes": (10, 400, 4_000),
    "events": (10, 300, 3_000),
    "slices": (10, 500, 5_000),
    "entries": (10, 300, 3_000),
}
YES_NO = ("yes", "no")
STUDY = """\
reports: {file: reports.csv, id: id, text: narrative, date: date}
codebook: falls
factors:
  age: {column: age, cuts: [30, 50]}
design: severity
outcome: {name: fatal, column: fatal}
"""


def counting(unit):
    """An input whose size is counted in this unit."""

    def declare(make):
        made = cached_property(lambda self: make(self, SIZES[unit][self.size]))
        made.unit = unit
        return made

    return declare


class Inputs:
    def __init__(self, size: int, seed: int, folder: Path) -> None:
        self.size, self.seed, self.folder = size, seed, folder
        folder.mkdir(parents=True)

    def rng(self, stream: int = 0) -> np.random.Generator:
        """Afresh, so that an input does not depend on which others were asked for."""
        return np.random.default_rng([self.seed, stream])

    def _texts(self, count: int, stream: int = 0) -> list[str]:
        """Four sentences of the falls demo, and three of made-up words with Zipf's frequencies."""
        demo = files("handrail").joinpath("demos/falls/synthetic_reports.csv").read_text("utf-8")
        narratives = (row["narrative"] for row in csv.DictReader(io.StringIO(demo)))
        known = sorted({line.rstrip(".") for text in narratives for line in text.split(". ")[1:]})
        letters = self.rng().choice(list(ascii_lowercase), (30_000, 7))
        words, rng = np.array(["".join(word) for word in letters]), self.rng(stream + 1)
        fillers = words[rng.zipf(1.2, (count, 3, 12)) % len(words)].tolist()
        return [
            f"A worker fell {rng.integers(2, 40)} metres. "
            + ". ".join(
                [known[at] for at in rng.integers(len(known), size=4)]
                + [f"The {' '.join(line)}" for line in filler]
            )
            + "."
            for filler in fillers
        ]

    def _reports(self, name: str, texts: list[str], stream: int) -> Path:
        rng, count = self.rng(stream), len(texts)
        table = {
            "id": [f"{name}-{number}" for number in range(count)],
            "date": np.datetime64("2015-01-01") + rng.integers(3_000, size=count),
            "narrative": texts,
            "age": rng.integers(18, 66, count),
            "fatal": rng.choice(YES_NO, count),
        }
        pd.DataFrame(table).to_csv(self.folder / f"{name}.csv", index=False)
        return self.folder / f"{name}.csv"

    def _network(self, count: int) -> hr.Network:
        """Each node has the one before it as a parent, and up to two more of the six before."""
        rng, nodes = self.rng(), []
        for at in range(count):
            back = sorted({1, *rng.integers(1, 7, 2).tolist()})
            parents = [f"N{at - step}" for step in back if step <= at]
            table = rng.dirichlet([1, 1], (2,) * len(parents))
            nodes.append(hr.Node(f"N{at}", YES_NO, table, parents, bad_state="yes"))
        return hr.Network(nodes)

    def _measures(self, names: list[str]) -> list[hr.Measure]:
        return [hr.Measure(name, 1 + at, {name: (0.2, 0.6)}) for at, name in enumerate(names)]

    @counting("reports")
    def texts(self, count):
        return self._texts(count)

    @counting("reports")
    def reports(self, count):
        return self._reports("reports", self.texts, 1)

    @counting("reports")
    def study(self, count):
        path = self.reports.with_name("study.yaml")
        path.write_text(STUDY, encoding="utf-8")
        return path

    @counting("reports")
    def finished_study(self, count):
        """One that has been run and scored against before."""
        folder = self.folder / "finished"
        folder.mkdir()
        (folder / "reports.csv").write_bytes(self.reports.read_bytes())
        (folder / "study.yaml").write_text(STUDY, encoding="utf-8")
        hr.run(folder)
        hr.score(folder, self.new_reports)
        return folder

    @cached_property
    def new_reports(self):
        return self._reports("new", self._texts(100, 2), 2)

    @cached_property
    def book(self):
        return hr.read_codebook("falls")

    @cached_property
    def labels(self):
        """A tenth of the texts are labelled: as the cues have it, with one label in ten turned."""
        table = hr.code(self.book, self.texts).table
        labels = (table ^ (self.rng().random(table.shape) < 0.1)).astype(float)
        labels.iloc[len(labels) // 10 :] = np.nan
        return labels

    @counting("reports")
    def project(self, count):
        names = [factor.name for factor in self.book.factors]
        codings = [hr.ProjectCoding(name, "coder", span=(2, 8)) for name in names]
        sources = (
            hr.ProjectSource(f"report {at}", text, tuple(codings[at % 7 :: 7]))
            for at, text in enumerate(self.texts)
        )
        return hr.Project("synthetic", self.book, tuple(sources))

    @counting("reports")
    def project_file(self, count):
        hr.write_project(self.project, self.folder / "project.qdpx")
        return self.folder / "project.qdpx"

    @counting("reports")
    def decisions(self, count):
        index = pd.MultiIndex.from_product(
            [range(count), list("ABCDEFGHIJ"), ["one", "other"]],
            names=["report", "factor", "coder"],
        )
        return index.to_frame(index=False).assign(present=self.rng().random(len(index)) < 0.3)

    @counting("reports")
    def mentions(self, count):
        concepts = self.rng().zipf(1.5, 5 * count).astype(str)
        table = pd.DataFrame({"report": np.arange(count).repeat(5), "concept": concepts})
        return table.drop_duplicates()

    @counting("documents")
    def documents(self, count):
        import docx

        folder, document = self.folder / "documents", docx.Document()
        folder.mkdir()
        paragraph = document.add_paragraph()
        for at, text in enumerate(self._texts(count)):
            if at % 5:
                (folder / f"{at}.txt").write_text(text, encoding="utf-8")
            else:
                paragraph.text = text
                document.save(str(folder / f"{at}.docx"))
        return folder

    @counting("entries")
    def big_book(self, count):
        factors = (
            Factor(f"Factor {at}", "all", hazards=(f"broken part{at}", f"part{at} ... failed"))
            for at in range(count)
        )
        return hr.Codebook("synthetic", (Dimension("all"),), tuple(factors))

    @counting("entries")
    def book_file(self, count):
        hr.write_codebook(self.big_book, self.folder / "book.yaml")
        return self.folder / "book.yaml"

    @counting("entries")
    def ratings(self, count):
        return {(f"Cause {at % 50}", f"Effect {at // 50}"): at % 11 for at in range(count)}

    @counting("entries")
    def masses(self, count):
        beliefs = enumerate(self.rng().uniform(0, 0.001, count).tolist())
        return {
            f"expert {at}": hr.MassFunction({"ab"[at % 2]: belief, ("a", "b"): 1 - belief})
            for at, belief in beliefs
        }

    @counting("entries")
    def fuzzy_numbers(self, count):
        return [hr.FuzzyNumber(*row) for row in np.sort(self.rng().random((count, 3))).tolist()]

    @cached_property
    def small_net(self):
        return self._network(20)

    @counting("cases")
    def count(self, count):
        return count

    @counting("cases")
    def cases(self, count):
        return hr.sample(self.small_net, count, self.seed)

    @counting("cases")
    def gappy_cases(self, count):
        return self.cases.mask(self.rng().random(self.cases.shape) < 0.1)

    @counting("cases")
    def cases_file(self, count):
        self.cases.to_csv(self.folder / "cases.csv", index=False)
        return self.folder / "cases.csv"

    @counting("cases")
    def flags(self, count):
        return self.rng().random(count) < 0.3

    @counting("cases")
    def panel(self, count):
        rows = np.arange(count)
        return self.cases.iloc[:, :6].assign(site=rows // 20, period=rows % 20)

    @counting("columns")
    def wide_cases(self, count):
        return hr.sample(self._network(count), 1_000, self.seed)

    @counting("nodes")
    def net(self, count):
        return self._network(count)

    @counting("nodes")
    def net_file(self, count):
        hr.write_network(self.net, self.folder / "net.xdsl")
        return self.folder / "net.xdsl"

    @counting("nodes")
    def bif_file(self, count):
        hr.write_network(self.net, self.folder / "net.bif")
        return self.folder / "net.bif"

    @counting("nodes")
    def influence_diagram(self, count):
        gains = (hr.Utility(f"U{name}", [name], [-1, 1]) for name in self.net.nodes[::10])
        return hr.Network(self.net, utilities=gains)

    @counting("nodes")
    def strength(self, count):
        arcs = [*self.net.arcs, *(arc[::-1] for arc in self.net.arcs)]
        rng, half = self.rng(), len(self.net.arcs)
        forward = rng.uniform(0.3, 1, half)
        return pd.DataFrame(arcs, columns=["parent", "child"]).assign(
            strength=np.tile(rng.random(half), 2),
            direction=np.append(forward, 1 - forward),
            undecided=False,
        )

    @cached_property
    def last(self):
        return self.net.nodes[-1]

    @cached_property
    def seen(self):
        return dict.fromkeys(self.net.nodes[3:-1:20], "yes")

    @cached_property
    def draws(self):
        return hr.dirichlet_draws(self.net, 50, 100)

    @cached_property
    def net_measures(self):
        return self._measures(list(self.net.nodes[-9:-1]))

    @cached_property
    def carries(self):
        return [hr.Carry(f"N{at}", f"N{at}", 0.8, 0.1) for at in range(4)]

    @cached_property
    def dynamic(self):
        return hr.join_tables(self._network(6), self.carries, "log-odds")

    @counting("slices")
    def slices(self, count):
        return count

    @cached_property
    def dynamic_measures(self):
        return [hr.Measure(f"N{at}", 1 + at, {f"N{at}": 0.4}) for at in range(4)]

    @counting("events")
    def tree(self, count):
        """Gates of three inputs, OR and AND by turns. A tenth of the lowest share an event."""
        rng, level = self.rng(), [f"E{at}" for at in range(count)]
        chances = dict(zip(level, rng.uniform(0.001, 0.1, count).tolist(), strict=True))
        gates, kind = [], "or"
        while len(level) > 1:
            groups = [level[at : at + 3] for at in range(0, len(level), 3)]
            for before, group in pairwise(groups):
                if not gates and rng.random() < 0.1:
                    group.append(before[0])
            level = [f"G{len(gates) + at}" for at in range(len(groups))]
            gates += map(hr.TreeGate, level, [kind] * len(level), map(tuple, groups))
            kind = "and" if kind == "or" else "or"
        return hr.FaultTree(level[0], gates, chances)

    @counting("events")
    def tree_file(self, count):
        hr.write_fault_tree(self.tree, self.folder / "tree.xml")
        return self.folder / "tree.xml"

    @cached_property
    def tree_measures(self):
        return self._measures([f"E{at}" for at in range(8)])
