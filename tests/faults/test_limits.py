"""Each stated limit refuses in a process that has little memory to spare."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from faults.past_limits import CASES, refuse_under_a_cap
from faults.trials import apart

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


@pytest.mark.parametrize("name", CASES)
def test_the_refusal_gives_the_figure_and_the_way_out(name):
    with TemporaryDirectory() as folder:  # not tmp_path, which would keep the large files
        assert apart(refuse_under_a_cap, name, folder) == 0
        refusal = Path(folder, "refusal").read_text()
    assert all(words in refusal for words in CASES[name][1]), refusal


def test_every_stated_limit_is_tried():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    rows = [line[2:] for line in page.splitlines() if line.startswith("| ")][2:]
    tried = tuple(row for row, _, _ in CASES.values())
    assert rows
    assert [row for row in rows if not row.startswith(tried)] == []
