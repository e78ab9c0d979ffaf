"""The log only grows, by whole batches, and a reader reads each line once."""

import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from handrail.formats.decision_log import LogReader, add_decisions, read_decisions
from handrail.model.decisions import Decision, ReportKey

KEY = ReportKey(id="r", digest="0" * 16, opening="He fell.")
FIRST = [Decision(report=KEY, factor=f"F{n}", present=True, by="a", at="") for n in range(20)]
# The limit on a file's size stops the write in the middle of the second line.
ADD_TWO = """
import resource, signal, sys
from pathlib import Path
from handrail.formats.decision_log import add_decisions, read_decisions
log = Path(sys.argv[1])
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (log.stat().st_size * 43 // 40,) * 2)
add_decisions(log, read_decisions(log)[:2], log.with_name("lock"))
"""


@pytest.fixture
def log(tmp_path):
    add_decisions(tmp_path / "log", FIRST, tmp_path / "lock")
    return tmp_path / "log"


@pytest.mark.skipif(os.name != "posix", reason="It limits the size of files.")
@pytest.mark.parametrize("ending", ["SIG_DFL", "SIG_IGN"], ids=["killed", "disk full"])
def test_a_write_that_stops_halfway_adds_nothing(log, ending):
    before = log.read_bytes()
    done = subprocess.run([sys.executable, "-B", "-c", ADD_TWO, log, ending], capture_output=True)
    if ending == "SIG_DFL":
        assert done.returncode == -signal.SIGXFSZ
        assert len(log.read_bytes()) > len(before)
    else:
        assert b"Use another disk" in done.stderr
        assert log.read_bytes() == before
    assert read_decisions(log) == FIRST
    add_decisions(log, FIRST[:1], log.with_name("lock"))
    assert read_decisions(log) == [*FIRST, FIRST[0]]


def test_a_reader_gets_only_new_lines_unless_the_file_was_changed(log):
    reader, inode = LogReader(log), log.stat().st_ino
    assert reader.added() == (FIRST, True)
    add_decisions(log, FIRST[:1], log.with_name("lock"))
    assert log.stat().st_ino == inode
    assert reader.added() == (FIRST[:1], True)
    assert reader.added() == ([], True)
    log.write_bytes(log.read_bytes().replace(b'"a"', b'"coder A"').rstrip())
    renamed = [replace(one, by="coder A") for one in (*FIRST, FIRST[0])]
    assert reader.added() == (renamed, False)
    add_decisions(log, FIRST[:1], log.with_name("lock"))
    assert reader.added() == (FIRST[:1], True)
    log.unlink()
    assert reader.added() == ([], False)
