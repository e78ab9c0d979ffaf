"""A small made-up study, and random edits of it from every page."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from studies import write_study, yes_no

from handrail.analyses.study_file import read_study
from handrail.authoring.adding.pending_reports import PendingReports, take_out
from handrail.authoring.answers.edits import AnswerEdits
from handrail.authoring.answers.sorting import sort_dropped
from handrail.authoring.answers.surveys import panels_of, survey_of
from handrail.authoring.arc_rules import set_arc_rules
from handrail.authoring.checking.manual_coding import CoderDecision, ManualCoding
from handrail.authoring.codebook import deleting, dimension_edits, factor_edits, merging
from handrail.authoring.codebook.books import Books
from handrail.authoring.settings.draft import Draft
from handrail.authoring.settings.options import options_for
from handrail.authoring.settings.previews import Previews
from handrail.authoring.settings.wanted import wanted_for
from handrail.authoring.structures import hierarchy, measures, schedules, timeline, tree_edits
from handrail.authoring.structures.choices import study_choices
from handrail.authoring.structures.tree import Gate
from handrail.model.codebook import CUE_KINDS, Factor
from handrail.model.errors import HandrailError

BOOK = """\
dimensions: {event: Event, site: Site, crew: Crew}
one_of: [event]
factors:
  V1 Fall: {dimension: event, kind: event, mentions: fell}
  V2 Blow: {dimension: event, kind: event, mentions: was hit}
  S1 Ice: {dimension: site, hazards: [ice, frost]}
  S2 Mud: {dimension: site, hazards: [mud, clay]}
  C1 Rush: {dimension: crew, hazards: [rushed, hurried]}
  C2 Tired: {dimension: crew, hazards: [tired, sleepy]}
"""
TOLD = [
    ("He fell because of the ice.", "There was frost."),
    ("There was mud.", "He was hit as he stood in clay."),
    ("He rushed and fell.", "He hurried, and so he was hit."),
    ("He was tired.", "He was sleepy."),
    ("There was oil.", "There was fog."),
]
BASES = [
    "",
    "design: severity\noutcome: {name: fatal, column: died, is: yes}",
    "design: severity\noutcome: {name: fatal, column: died, is: yes}\nadjust_for: [firm]",
    "design: case-control\noutcome: {name: hurt, column: died, is: yes}",
    "exposure: {shares: {S1: 0.1, C1: 0.2}, mention_rate: {all: 0.8}}",
]
# Slow, or not of the analysis: a language model, the writers of files, and the time of a run.
UNTOUCHED = ("outputs", "resamples", "format", "panel", "model")


def reports(rng, count, first=0):
    draw = np.random.default_rng(rng.randrange(10**6))
    has = draw.random((count, len(TOLD))) < 0.35
    has[:, 3] |= has[:, 2] & (draw.random(count) < 0.7)
    numbers = range(first, first + count)
    told = (" ".join(rng.choice(x) for x, on in zip(TOLD, row, strict=True) if on) for row in has)
    return {
        "id": [f"r{number}" for number in numbers],
        "text": [
            f"It was job {n} of the crew. {one}" for n, one in zip(numbers, told, strict=True)
        ],
        "date": [f"{2018 + n % 5}-{n % 12 + 1:02}-15" for n in numbers],
        "died": yes_no(draw.random(count) < 0.2 + 0.5 * has[:, 0]),
        "dark": yes_no(draw.random(count) < 0.4),
        "firm": draw.choice(["North", "South", "West"], count),
        "age": draw.integers(18, 65, count),
    }


def made_up_study(folder, rng):
    settings = (
        f"codebook: book.yaml\ncoding: {{train: false}}\n{rng.choice(BASES)}\n"
        "factors: {Dark: {column: dark, dimension: site}}\nvalidation: none\n"
    )
    write_study(folder, reports(rng, 48), settings, "id: id, text: text, date: date")
    (folder / "book.yaml").write_text(BOOK)
    return folder / "study.yaml"


def _name(rng):
    return f"{rng.choice(['', 'X1 ', '新'])}Name {rng.randrange(1000)}"


def _some(rng, among):
    among = list(among)
    return rng.sample(among, min(len(among), rng.choice([1, 1, 2, 3])))


def _fill(value, rng, previews):
    """Give a setting a value such as its control offers."""
    setting = value.setting
    if setting.is_single:
        offered = []
        with suppress(HandrailError):
            offered = list(setting.choices or options_for(previews, wanted_for(value)))
        plain = {"whole": [0, 1, 2, 3, 5, 12], "number": [0, 0.01, 0.2, 0.5, 0.9, 1, 30]}
        pick = offered or plain.get(setting.kind) or ["yes", "no", "1", "0.4", "fell", _name(rng)]
        count = 2 if setting.kind == "arc" else 1
        value.text = " -> ".join(str(rng.choice(pick)) for _ in range(count))
        return
    value.on = True
    if setting.kind == "block":
        parts = [one for one in value.parts if one.key not in UNTOUCHED]
        chosen = _some(rng, parts)[: 2 if value.parent else 1]
        for part in parts:
            if part in chosen or (part.setting.required and not part.is_given):
                _fill(part, rng, previews)
    elif value.parts and rng.random() < 0.5:
        part = rng.choice(value.parts)
        part.remove() if rng.random() < 0.3 else _fill(part.name or part, rng, previews)
    else:
        for _ in range(rng.choice([1, 1, 2])):
            part = value.add()
            for one in filter(None, (part.name, part)):
                _fill(one, rng, previews)


def study_page(change, rng):
    draft = Draft(change.study_file)
    given = [one for one in draft.root.parts if one.is_given and one.key not in UNTOUCHED]
    if rng.random() < 0.1:
        rng.choice(given).remove()
    else:
        _fill(draft.root, rng, Previews(draft, {}))
    draft.apply(change)


def codebook_page(change, rng):
    books = Books(change.study)
    key, other = rng.choices(list(books.shown), k=2)
    factor, (one, two) = books.factor(key), rng.choices(list(books.titles), k=2)
    cues = [(kind, cue) for kind in CUE_KINDS for cue in getattr(factor, kind)]
    new = Factor(_name(rng), one, hazards=(rng.choice(["oil", "fog", "job", "zeppelin"]),))
    edit, *values = rng.choice(
        [
            (factor_edits.add_factor, new),
            (factor_edits.rename, key, _name(rng)),
            (factor_edits.regroup, key, one),
            (factor_edits.set_kind, key, rng.choice(["cause", "event", "setting"])),
            *[(merging.merge, key, x, _name(rng)) for x in merging.partners(books, key)[:2]],
            (merging.split, key, (_name(rng), _name(rng)), cues[:1]),
            *[(merging.take_apart, x) for x, each in books.shown.items() if each.parts],
            (deleting.delete_factor, other),
            (deleting.delete_dimension, one),
            (dimension_edits.add_dimension, _name(rng), new),
            (dimension_edits.rename_dimension, one, _name(rng)),
            (dimension_edits.set_one_of, one, rng.random() < 0.5),
            (dimension_edits.merge_dimensions, one, two),
            (dimension_edits.split_dimension, factor.dimension, _name(rng), [key]),
        ]
    )
    edit(change, *values)


def model_pages(change, rng):
    settings, choices = change.study.content, study_choices(change.study)
    nodes, factors = list(choices.nodes), choices.factors or ["none"]
    node, other = rng.choices(nodes, k=2)
    step = schedules.Step(rng.randrange(4), node, rng.choice(choices.nodes[node].states))
    column = rng.choice([None, *choices.columns])
    upper = hierarchy.UpperNode(_name(rng), (), _some(rng, factors), column, rng.choice([None, 2]))
    gate = Gate(_name(rng), rng.choice(["or", "and"]), _some(rng, factors), None, column)
    chances = tuple(rng.choices(["0", "20", "70", "100"], k=2))
    arc = timeline.TypedTransition(rng.choice([node, other]), node, chances)
    effects = [measures.TypedEffect(x, rng.choice(["30", "100"])) for x in choices.removable]
    edits = [
        (timeline.save_transition, None, arc),
        (measures.save_measure, None, measures.TypedMeasure(_name(rng), "5", _some(rng, effects))),
        (hierarchy.propose_hierarchy,),
        (tree_edits.propose_tree,),
    ]
    if settings.time:
        edits += [(schedules.set_finding, step), (schedules.save_plan, None, _name(rng), [step])]
    if settings.hierarchy:
        group = rng.choice([None, *settings.hierarchy.groups])
        edits += [(hierarchy.save_group, group, upper), (hierarchy.remove_group, group)]
    if settings.fault_tree and settings.fault_tree.gates:
        name = rng.choice(list(settings.fault_tree.gates))
        edits += [(tree_edits.add_gate, gate, name), (tree_edits.remove_gate, name)]
        edits += [(tree_edits.set_tree_form, rng.choice(["none", "gates", "learned"]))]
    edit, *values = rng.choice(edits)
    edit(change, choices, *values)


def network_page(change, rng):
    nodes = list(study_choices(change.study).nodes)
    rule = {tuple(rng.choices(nodes, k=2)): rng.choice(["require", "require", "forbid"])}
    set_arc_rules(change.settings, nodes, {}, rule)


def adding_page(change, rng):
    if (added := change.study.content.reports.added) and rng.random() < 0.5:
        return take_out(change, rng.choice(added).file)
    table = pd.DataFrame(reports(rng, rng.choice([1, 12]), rng.randrange(100, 10**5)))
    pending = PendingReports()
    pending.dropped.add("next.csv", BytesIO(table.to_csv(index=False).encode()))
    return pending.add_to(change, pending.review(change.study_file))


def experts_page(change, rng):
    survey = survey_of(change.study, kind := rng.choice(["arcs", "delphi"]))
    panels, factors = panels_of(change.study, survey), study_choices(change.study).factors
    if panels and rng.random() < 0.3:
        return AnswerEdits(change, survey, panels).remove(rng.choice(panels).key)
    pairs = [f"{one} -> {other}" for one in factors for other in factors if one != other]
    asked = _some(rng, pairs) if kind == "arcs" else factors
    ratings = {one: rng.choices([2, 4, 5, 5] if kind == "delphi" else [3, 9], k=3) for one in asked}
    with TemporaryDirectory() as inbox:
        table = pd.DataFrame({"name": [_name(rng) for _ in range(3)]} | ratings)
        table.to_csv(file := Path(inbox, "answers.csv"), index=False)
        key = "crew" if kind == "arcs" else str(len(panels) + 1)
        if (found := sort_dropped([file], survey, panels, key)).taken:
            AnswerEdits(change, survey, panels).add(key, found)
    return None


def decide(study_file, rng):
    """A person codes one factor in every report: as never there, as always, or like the outcome."""
    coding = ManualCoding(read_study(study_file))
    name, outcome = rng.choice(list(coding.factors)), coding.coded.outcome
    never = [False] * len(coding.ids)
    said = rng.choice([never, [True] * len(never), outcome.found.tolist() if outcome else never])
    made = [
        one
        for row, present in enumerate(said)
        for one in coding.decisions(row, "coder A", {name: CoderDecision(present)})
    ]
    coding.save(made, (), lambda: None)


PAGES = [
    *[study_page] * 8,
    *[codebook_page, model_pages] * 3,
    network_page,
    adding_page,
    experts_page,
]
