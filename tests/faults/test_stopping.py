"""Runs that are killed, interrupted, or started twice."""

import signal
import sys
import time
import weakref

import numba
import pytest
from faults.trials import apart, contents, handrail, killed_in, signalled_at

import handrail as hr

READING, CODING, LEARNING = "Reading the reports", "Coding the texts", "Learning the network"
CHECKING, SCENARIOS, WRITING = "Cross-validating", "Working out scenarios", "Writing the report"


def test_runs_killed_at_each_stage_in_turn_lose_nothing_and_add_up_to_a_whole(study, unbroken):
    before = contents(study)
    finished = []
    for stage, kept in [
        (READING, []),
        (CODING, []),
        (LEARNING, [READING, CODING]),
        (CHECKING, [LEARNING]),
        (SCENARIOS, [CHECKING]),
    ]:
        assert apart(killed_in, stage, study) == -signal.SIGKILL, stage
        assert contents(study) == before
        finished += kept
    ended = handrail("run", study)
    assert [stage for stage in finished if stage in ended.message] == []
    assert contents(study) == unbroken


@pytest.mark.parametrize(
    ("event", "ending", "left"),
    [
        ("open", "out.new/report.html", "former"),
        ("os.rename", "out.new", "none"),
        ("shutil.rmtree", "out.old", "new"),
    ],
)
def test_a_run_killed_while_out_is_written_or_swapped(study, unbroken, event, ending, left):
    former = contents(study / "out")
    assert apart(signalled_at, event, ending, signal.SIGKILL, "run", study) == -signal.SIGKILL
    if left == "none":
        assert contents(study / ".handrail/out.old", but="") == former
    elif left == "former":
        assert contents(study / "out") == former
    else:
        assert contents(study) == unbroken
    assert LEARNING not in handrail("run", study).message
    assert contents(study) == unbroken
    assert not [*study.glob(".handrail/out.new"), *study.glob(".handrail/out.old")]


def test_a_folder_made_in_place_of_a_missing_out_costs_none_of_the_users_files(study, unbroken):
    (study / ".handrail/out.new").mkdir(parents=True)
    (study / "out").rename(study / ".handrail/out.old")
    (study / "out").mkdir()
    (study / "out/later.txt").write_text("also mine")
    assert handrail("run", study).status == 0
    assert contents(study) == {**unbroken, "out/later.txt": b"also mine"}


def test_ctrl_c_between_the_two_renames_puts_the_former_out_back(study):
    before = contents(study)
    assert apart(signalled_at, "os.rename", "out.new", signal.SIGINT, "run", study) == 130
    assert contents(study) == before


def test_ctrl_c_at_each_stage_in_turn(study, unbroken, monkeypatch):
    before = contents(study)
    for stage in (READING, CODING, LEARNING, CHECKING, SCENARIOS, WRITING):

        def interrupt(text, error, stage=stage):
            if text.startswith(stage):
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr("handrail.cli.terminal.say", interrupt)
            ended = handrail("run", study)
        assert (ended.status, ended.message[:8]) == (130, "Stopped."), stage
        assert contents(study) == before
    assert handrail("run", study).status == 0
    assert contents(study) == unbroken


def while_numba_compiles():
    def interrupt(frame, event, _):
        if frame.f_code.co_name == "_raw_object_cache_notify":  # which C calls
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    sys.setprofile(interrupt)
    numba.njit(lambda: 1)()


def in_a_finaliser():
    weakref.finalize(set(), signal.raise_signal, signal.SIGINT)


@pytest.mark.parametrize("press", [while_numba_compiles, in_a_finaliser])
def test_ctrl_c_is_not_lost(monkeypatch, press):
    def run(*_, **__):
        press()
        for _ in range(1000):
            time.sleep(0.01)

    monkeypatch.setattr("handrail.running.run", run)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert handrail("run").status == 130
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_demo_that_is_cut_short_is_no_study(tmp_path):
    words = "demo", "--to", tmp_path
    assert apart(signalled_at, "open", "_reports.csv", signal.SIGKILL, *words) == -signal.SIGKILL
    handrail("run", tmp_path).refused("There is no study here")


def test_a_second_run_is_refused_and_leaves_the_first_alone(study, unbroken):
    seconds = {}
    hr.run(study, lambda stage, *_: seconds.update({stage: handrail("run", "study.yaml")}))
    assert {READING, WRITING} <= set(seconds)
    for second in seconds.values():
        second.refused("Another run of this study is under way")
    assert contents(study) == unbroken


def test_an_out_that_is_a_link_is_left_alone(study, tmp_path):
    (study / "out").symlink_to((study / "out").rename(tmp_path / "elsewhere"))
    handrail("run", study).refused("out: This is a link")


def test_running_out_of_memory_is_named(monkeypatch):
    monkeypatch.setattr("handrail.running.run", lambda *_, **__: bytearray(2**62))
    handrail("run").refused("The memory ran out")
