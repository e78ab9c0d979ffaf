"""Seeded random edits of the examples: after each the study runs, and undo restores the bytes.

For longer sequences set HANDRAIL_EDITS to their length, and HANDRAIL_EDITS_SEED.
"""

import os
import random
from contextlib import suppress

import pandas as pd
import pytest
from random_edits import PAGES, decide, made_up_study

from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study
from handrail.analyses.validation.settings import ValidationSettings
from handrail.authoring.arc_rules import set_arc_rules
from handrail.authoring.changes.applying import apply_change, undo_change
from handrail.authoring.changes.history import History
from handrail.authoring.codebook.books import Books
from handrail.authoring.codebook.deleting import delete_factor
from handrail.authoring.codebook.factor_edits import add_factor, rename
from handrail.authoring.codebook.merging import merge
from handrail.authoring.starting.demos import copy_demo
from handrail.model.codebook import Factor
from handrail.model.errors import HandrailError
from handrail.model.progress import no_progress
from handrail.study.settings import with_settings

STEPS = int(os.environ.get("HANDRAIL_EDITS", 2))
SEED = os.environ.get("HANDRAIL_EDITS_SEED", "0")


def causes(change):
    return [name for name, one in Books(change.study).shown.items() if one.kind == "cause"]


def new_name(rng, old=""):
    return f"{rng.choice([old.split()[0] + ' ', '', '新 '])}Factor {rng.randrange(10**6)}"


def renaming(change, rng):
    rename(change, old := rng.choice(causes(change)), new_name(rng, old))


def merging(change, rng):
    names = causes(change)
    at = rng.randrange(len(names) - 1)
    merge(change, names[at], names[at + rng.choice([1, 1, -3])], new_name(rng, names[at]))


def adding(change, rng):
    dimension = Books(change.study).shown[rng.choice(causes(change))].dimension
    cue = rng.choice(["worker", "crane", "roof", "zeppelin"])
    add_factor(change, Factor(new_name(rng, "Z9"), dimension, hazards=(cue,)))


def deleting(change, rng):
    delete_factor(change, rng.choice(causes(change)))


def ruling(change, rng):
    names = causes(change)
    arc, rule = tuple(rng.sample(names[::3], 2)), rng.choice(["require", "require", "forbid"])
    set_arc_rules(change.settings, names, {}, {arc: rule})


def finding(change, rng):
    name = rng.choice(causes(change))
    carried = {"slices": 5, "transitions": {"arcs": {f"{name} -> {name}": [0.7, 0.2]}}}
    time = change.settings.setdefault("time", carried)
    found = time.setdefault("findings", {})
    found[rng.randrange(time["slices"])] = {name: rng.choice(["yes", "no"])}


def measuring(change, rng):
    removes = {name: rng.choice([0.3, [0.2, 0.6], 1.5]) for name in rng.sample(causes(change), 2)}
    change.settings["measures"]["options"][f"Measure {rng.randrange(3)}"] = {
        "cost": 9,
        "removes": removes,
    }


def setting(change, rng):
    one, other = rng.sample(causes(change), 2)
    settings = {
        "diagnosis": [one],
        "forward": [{one: "yes", other: "no"}],
        "scenarios": {"factors": [one, other]},
        "sensitivity": {"target": one, "given": {other: "yes"}},
        "adjust_for": [one],
        "patterns": {"choose_factors": True, "support": 0.02},
        "validation": {"target": one, "folds": 2},
        "barriers": {one: {"name": "Guard", "side": "preventing"}},
        "tables": "laplace",
    }
    change.settings.update([rng.choice(list(settings.items()))])


EDITS = [renaming, merging, adding, deleting, ruling, finding, measuring, setting, None]


def files_of(folder):
    found = (file for own in folder.glob("[!.]*") for file in (own, *own.rglob("*")))
    return {file: file.read_bytes() for file in found if file.is_file()}


def run(folder):
    """Without the slow tests by folds, and with fewer resamples than a study may have."""
    study = read_study(folder)
    tested = study.content.validation or ValidationSettings(target="none")
    return analyse(
        with_settings(study, resamples=3, comparison=None, validation=tested), no_progress
    )


@pytest.mark.parametrize(
    ("demo", "first"), [("falls", merging), ("prefab", adding), ("roof", renaming)]
)
def test_after_any_edits_the_study_runs_and_undo_restores_the_bytes(tmp_path, demo, first):
    folder = copy_demo(demo, tmp_path / demo)
    file, reports = folder / "study.yaml", folder / "synthetic_reports.csv"
    pd.read_csv(reports, dtype=str, keep_default_na=False)[::3].to_csv(reports, index=False)
    rng, states = random.Random(demo + SEED), [files_of(folder)]
    for _ in range(STEPS * 5):
        edit = rng.choice(EDITS) if states[1:] else first
        try:
            if edit:
                apply_change(file, edit.__name__, lambda change, edit=edit: edit(change, rng))
            else:
                undo_change(file, rng.randint(1, len(states) - 1))
        except HandrailError as refusal:
            print("REFUSED", edit and edit.__name__, refusal)
        if len(History(file)) < len(states):
            assert files_of(folder) == states[-1]
            continue
        states.append(files_of(folder))
        run(folder)
        if len(states) > STEPS:
            break
    assert len(states) == STEPS + 1
    for number in range(STEPS, 0, -1):
        undo_change(file, number)
        assert files_of(folder) == states[number - 1]


def test_after_edits_from_every_page_and_any_decisions_a_small_study_gives_its_report(tmp_path):
    rng = random.Random(SEED)
    file, states = made_up_study(tmp_path, rng), [files_of(tmp_path)]
    for page in dict.fromkeys(PAGES) if STEPS == 2 else rng.choices(PAGES, k=STEPS):
        with suppress(HandrailError):
            apply_change(file, page.__name__, lambda change, page=page: page(change, rng))
        if len(History(file)) == len(states):
            states.append(files_of(tmp_path))
            if STEPS > 2:
                run(tmp_path).report()
        assert files_of(tmp_path) == states[-1]
    assert len(states) > 2
    run(tmp_path).report()
    for number in range(len(states) - 1, 0, -1):
        undo_change(file, number)
        assert files_of(tmp_path) == states[number - 1]
    if STEPS > 2:
        for number in range(len(History(file)), len(states) - 1, -1):
            undo_change(file, number)
        decide(file, rng)
        run(tmp_path).report()
