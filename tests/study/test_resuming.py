"""Work that a run finished is not done again, and the results are those of a fresh run."""

import random
import shutil
from collections import Counter

import docx
import pandas as pd
import pytest
from studies import CARELESS, HARNESS, NOTHING, TIED_OFF, write_study, yes_no

from handrail.analyses.stages import analyse
from handrail.analyses.study_file import read_study
from handrail.formats import word_files
from handrail.formats.decision_log import add_decisions
from handrail.learn.structure import SearchProblem
from handrail.model.decisions import Decision
from handrail.study.decisions.report_finder import report_key
from handrail.study.network.learning import Learner
from handrail.study.reports.corpus import read_study_table
from handrail.study.run import Run
from handrail.text import coder, quantities, scanning
from handrail.text.open_coding import reading

STUDY = """
codebook: falls
design: severity
outcome: {name: fatal, column: fatal}
factors: {height: {quantity: fall height, cuts: [3]}}
validation: {folds: 10}
"""


class KilledError(Exception):
    pass


def reports(first, last):
    rows = []
    for number in range(first, last):
        rng = random.Random(number)
        two = rng.sample([HARNESS, NOTHING, CARELESS, TIED_OFF], 2)
        text = f"{two[0]} {two[1]} He fell {rng.randint(2, 40)} feet. Case {number}."
        rows.append((f"R{number}", text, *yes_no([rng.random() < 0.4])))
    return pd.DataFrame(rows, columns=["id", "narrative", "fatal"])


@pytest.fixture
def work(monkeypatch):
    """Counts the texts that each search reads, the resamples and the networks learned."""
    done = []
    monkeypatch.setattr(scanning, "CHUNK_TEXTS", 10)

    def count(owner, name, label, size):
        real = getattr(owner, name)

        def counting(first, *more):
            done.extend([label] * size(first))
            return real(first, *more)

        monkeypatch.setattr(owner, name, counting)

    for label, module in {"codes": coder, "heights": quantities, "causes": reading}.items():
        count(module, "batches", label, len)
    count(SearchProblem, "solve_briefly", "resamples", lambda _: 1)
    count(Learner, "learn", "networks", lambda _: 1)

    def since_last_asked():
        counted = Counter(done)
        done.clear()
        return counted

    return since_last_asked


def run(folder, progress=lambda *_: None):
    results = analyse(read_study(folder), progress)
    return results.to_json(), list(results.quote_file)


def afresh(folder):
    shutil.rmtree(folder / ".handrail")
    return run(folder)


def test_adding_100_reports_codes_only_those(tmp_path, work):
    run(write_study(tmp_path, reports(0, 300), STUDY, "id: id"))
    assert work()["codes"] == 300
    results = run(write_study(tmp_path, reports(0, 400), STUDY, "id: id"))
    done = work()
    assert (done["codes"], done["heights"], done["causes"]) == (100, 100, 100)
    assert results == afresh(tmp_path)


def test_reports_may_be_reordered_removed_repeated_and_edited(tmp_path, work):
    table = reports(0, 100)
    run(write_study(tmp_path, table, STUDY, "id: id"))
    table = pd.concat([table.sample(60, random_state=0), table.head(10)], ignore_index=True)
    table.loc[3, "narrative"] += " The ladder broke."
    work()
    results = run(write_study(tmp_path, table, STUDY, "id: id"))
    assert work()["codes"] == 1
    assert results == afresh(tmp_path)


def test_a_changed_cue_codes_again_and_leaves_the_other_searches(tmp_path, work):
    run(write_study(tmp_path, reports(0, 60), STUDY))
    work()
    run(write_study(tmp_path, reports(0, 60), STUDY.replace("falls", "construction")))
    done = work()
    assert (done["codes"], done["heights"], done["causes"]) == (60, 0, 0)


def test_a_trained_coder_codes_only_the_added_reports(tmp_path, work):
    table = reports(0, 300)
    write_study(tmp_path, table, "codebook: falls\ncoding: {train: true}", "id: id")
    decisions = [
        Decision(
            report=report_key(id, text),
            factor="E1 Careless operation",
            present=NOTHING in text,
            by="coder A",
            at="2025-01-01",
        )
        for id, text, _ in table.head(80).to_numpy()
    ]
    add_decisions(tmp_path / "decisions.jsonl", decisions, tmp_path / "lock")

    def coded():
        study = read_study(tmp_path)
        return Run(study, lambda *_: None).coded

    assert "inferred" in [one.basis for one in coded().factors[decisions[0].factor].readings]
    reports(0, 400).to_csv(tmp_path / "reports.csv", index=False)
    work()
    machine = coded().machine
    assert work()["codes"] == 100
    shutil.rmtree(tmp_path / ".handrail")
    assert machine.equals(coded().machine)


@pytest.mark.parametrize(
    ("stage", "unit", "total"),
    [
        ("Coding the texts", "codes", 200),
        ("Looking for further causes", "causes", 200),
        ("Learning the network", "resamples", 20),
        ("Cross-validating", "networks", 10),
    ],
)
def test_a_killed_stage_resumes_from_its_finished_parts(tmp_path, work, stage, unit, total):
    def kill(now, done, steps):
        if now == stage and done >= 0.6 * steps:
            raise KilledError

    write_study(tmp_path, reports(0, 200), STUDY, "id: id")
    with pytest.raises(KilledError):
        run(tmp_path, kill)
    work()
    results = run(tmp_path)
    assert work()[unit] == 0.4 * total
    assert not list(tmp_path.glob(".handrail/*.journal"))
    assert results == afresh(tmp_path)


def test_finished_resamples_of_other_settings_are_not_used(tmp_path):
    def kill(stage, done, steps):
        if stage == "Learning the network" and done == 15:
            raise KilledError

    with pytest.raises(KilledError):
        run(write_study(tmp_path, reports(0, 100), STUDY), kill)
    assert run(write_study(tmp_path, reports(0, 100), STUDY + "seed: 5")) == afresh(tmp_path)


def test_only_new_documents_are_parsed_and_a_removed_one_is_forgotten(tmp_path, monkeypatch):
    parsed, real = [], word_files.read_word
    monkeypatch.setattr(
        word_files, "read_word", lambda path: parsed.append(path.stem) or real(path)
    )
    (tmp_path / "reports").mkdir()
    (tmp_path / "study.yaml").write_text("reports: reports")

    def texts_after(**written):
        for name, text in written.items():
            document = docx.Document()
            document.add_paragraph(text)
            document.save(tmp_path / f"reports/{name}.docx")
        parsed.clear()
        return read_study_table(read_study(tmp_path))[1]["text"].tolist(), parsed

    assert texts_after(a=CARELESS, b=HARNESS) == ([CARELESS, HARNESS], ["a", "b"])
    assert texts_after(c=NOTHING) == ([CARELESS, HARNESS, NOTHING], ["c"])
    (tmp_path / "reports/b.docx").unlink()
    assert texts_after(a=TIED_OFF) == ([TIED_OFF, NOTHING], ["a"])
    kept = b"".join(file.read_bytes() for file in tmp_path.glob(".handrail/documents/*"))
    assert NOTHING.encode() in kept
    assert HARNESS.encode() not in kept
