import os
import subprocess
import sys
from itertools import count, islice

import loky
import psutil
import pytest

from handrail.model.errors import HandrailError
from handrail.model.language import language, speaking
from handrail.parallel import pools


def test_parts_are_drawn_only_a_few_ahead():
    parts = count()
    assert list(islice(pools.thread_map(lambda n: n * n, parts, 3), 4)) == [0, 1, 4, 9]
    assert next(parts) <= 4 + 2 * 3


def test_threads_speak_the_language_of_the_run():
    with speaking("zh"):
        assert list(pools.parallel_map(lambda _: language(), range(3))) == ["zh"] * 3


@pytest.mark.parametrize(("worth", "in_processes"), [(-1, True), (1e9, False)])
def test_only_long_jobs_go_to_other_processes(monkeypatch, worth, in_processes):
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    monkeypatch.setattr(pools, "_SECONDS_WORTH_PROCESSES", worth)
    results = list(pools.parallel_map_python(lambda n: (n, os.getpid()), range(9), 9))
    assert [n for n, _ in results] == list(range(9))
    assert (results[-1][1] != os.getpid()) == in_processes


def test_a_process_that_is_ended_is_named():
    with pytest.raises(HandrailError, match="memory"):
        list(pools.process_map(os._exit, [1]))


def test_no_process_outlives_a_killed_run():
    script = (
        "import time; from handrail.parallel.pools import process_map\n"
        "for _ in process_map(time.sleep, [0, 600, 600]): print(flush=True)"
    )
    with psutil.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as run:
        run.stdout.readline()
        helpers = run.children()
        run.kill()
    alive = helpers
    for _ in range(60):
        if not (alive := [one for one in alive if is_working(one)]):
            break
        psutil.wait_procs(alive, timeout=1)
    assert helpers
    assert not alive


def is_working(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
