"""The chart library can crash, or fail to start, without ending the run."""

import asyncio
import subprocess
import sys

import docx
import pytest
from faults.trials import handrail
from studies import CARELESS, HARNESS, NOTHING, write_study

from handrail.model.address_space import fit_threads_to_limit
from handrail.report import chart_library
from handrail.report.chart_library import convert
from handrail.report.content import Figure, Section

CRASHES_ON_PNG = """
import os, runpy, vl_convert
draw = vl_convert.svg_to_png
vl_convert.svg_to_png = lambda svg, **options: os._exit(133) if options else draw(svg)
runpy.run_path({!r}, run_name="__main__")
"""


@pytest.fixture
def falls(tmp_path):
    texts = [
        f"{text} It was day {day}." for day in range(9) for text in (HARNESS, CARELESS, NOTHING)
    ]
    return write_study(tmp_path, {"story": texts}, "codebook: falls", reports="text: story")


@pytest.fixture
def serve(tmp_path, monkeypatch):
    def replace_server(code):
        (tmp_path / "server.py").write_text(code.format(str(chart_library._SERVER)))
        monkeypatch.setattr(chart_library, "_SERVER", tmp_path / "server.py")
        chart_library._stop()

    yield replace_server
    chart_library._stop()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces this limit.")
def test_a_run_finishes_under_a_limit_on_virtual_memory(falls):
    command = 'ulimit -v 6000000 && exec "$0" -m handrail run "$1"'
    ended = subprocess.run(
        ["sh", "-c", command, sys.executable, falls], capture_output=True, text=True
    )
    assert ended.returncode == 0, ended.stderr
    assert "stack trace" not in ended.stderr
    out = falls / "out"
    assert {"results.json", "factors.csv", "tables.xlsx"} <= {file.name for file in out.iterdir()}
    word = " ".join(line.text for line in docx.Document(out / "report.docx").paragraphs)
    for said in (ended.stderr, (out / "report.html").read_text("utf-8"), word):
        assert "ulimit -v" in said


def test_many_cores_start_only_the_threads_that_the_limit_has_room_for(monkeypatch):
    monkeypatch.setattr("os.environ", environment := {})
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("resource.getrlimit", lambda kind: (10**12, 10**12))
    fit_threads_to_limit()
    assert environment == {}
    monkeypatch.setattr("resource.getrlimit", lambda kind: (6 * 10**9, 6 * 10**9))
    fit_threads_to_limit()
    assert environment["OPENBLAS_NUM_THREADS"] == environment["LOKY_MAX_CPU_COUNT"] == "8"


def test_a_crash_costs_only_the_figures_and_only_that_run(falls, serve, monkeypatch):
    serve(CRASHES_ON_PNG)
    assert handrail("run", falls).status == 0
    assert "The chart library stopped" in (falls / "out/report.html").read_text("utf-8")
    monkeypatch.undo()
    chart_library._stop()
    assert handrail("run", falls).status == 0
    assert "The chart library stopped" not in (falls / "out/report.html").read_text("utf-8")
    assert any((falls / "out/figures").iterdir())


def test_the_workbench_shows_a_page_whose_figure_crashed(serve):
    sections = pytest.importorskip("handrail.workbench.sections")
    serve("raise SystemExit(133)")
    figure = Figure("Shares", "Of all reports.", {"$schema": "vega-lite", "name": "crashes"})
    page = asyncio.run(sections.rendered([Section("shares", "Shares", [figure])]))
    assert "The chart library stopped" in page


def test_a_faulty_figure_is_an_error_and_no_crash():
    with pytest.raises(ValueError, match="conversion failed"):
        convert("vegalite_to_svg", '{"mark": "no such mark"}')
