"""Time a study of 100,000 and of a million reports, from file to report, as whole processes."""

import csv
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

import psutil
from harness import ROOT, print_table, shared_folder
from workbench_coding import time_code_page

COLUMNS = ["id", "date", "title", "narrative", "keywords", "standards"]
ADDED = 100


def varied_reports() -> Iterator[list[str]]:
    """OSHA's reports without end, each with other numbers, and a sentence and keyword swapped."""
    with (shared_folder() / "data/osha_construction.csv").open(encoding="utf-8-sig") as file:
        reports = list(csv.DictReader(file))
    sentences = [re.split(r"(?<=[a-z]{2}\.) +", report["narrative"]) for report in reports]
    keywords = [report["keywords"].split(", ") for report in reports]
    rng = random.Random(0)

    def other_number(number: re.Match[str]) -> str:
        return str(round(int(number[0]) * rng.uniform(0.7, 1.3)))

    for number in range(sys.maxsize):
        at = rng.randrange(len(reports))
        report, text, items = reports[at], [*sentences[at]], [*keywords[at]]
        text[rng.randrange(len(text))] = rng.choice(rng.choice(sentences))
        items[rng.randrange(len(items))] = rng.choice(rng.choice(keywords))
        day = date(int(report["date"][-4:]), 1, 1) + timedelta(rng.randrange(365))
        narrative = re.sub(r"(?<![#\d])\d+", other_number, " ".join(text))
        row = [f"R{number}", str(day), report["title"], narrative, ", ".join(items)]
        yield [*row, report["standards"]]


def append_reports(folder: Path, rows: Iterator[list[str]], count: int) -> None:
    with (folder / "reports.csv").open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(islice(rows, count))


def write_study(folder: Path, count: int) -> Iterator[list[str]]:
    """The OSHA falls example without its filter, so that every report is used. Returns more."""
    study = (ROOT / "examples/osha-falls/study.yaml").read_text(encoding="utf-8")
    study = re.sub(r"file: .*", "file: reports.csv", re.sub(r"  where: .*\n", "", study))
    (folder / "study.yaml").write_text(study, encoding="utf-8")
    rows = varied_reports()
    append_reports(folder, iter([COLUMNS]), 1)
    append_reports(folder, rows, count)
    return rows


def run(folder: Path) -> str:
    """Wall time, and the peak of the process's memory plus what its helper processes add."""
    start, peak = time.perf_counter(), 0
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([sys.executable, "-m", "handrail", "run", folder], **quiet)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            helpers = sum(one.memory_full_info().uss for one in process.children(recursive=True))
            peak = max(peak, process.memory_info().rss + helpers)
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"The run of {folder} failed.")
    return f"{time.perf_counter() - start:.0f} s, {peak / 1e6:,.0f} MB"


def measure(count: int) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        more = write_study(folder, count)
        runs = [run(folder), run(folder)]
        append_reports(folder, more, ADDED)
        runs.append(run(folder))
        opening, presses = time_code_page(folder)
        files = (folder / name for name in ("reports.csv", "out/report.html", "out/results.json"))
        return [
            f"{count:,}",
            *runs,
            *(f"{file.stat().st_size / 1e6:.1f} MB" for file in files),
            f"{opening:.0f} s, then {statistics.median(presses):.0f} ms",
        ]


if __name__ == "__main__":
    columns = ["Reports", "First run", "Unchanged", f"{ADDED} added", "CSV", "HTML", "JSON"]
    columns.append("Code page")
    counts = [int(count) for count in sys.argv[1:]] or [10_000, 100_000, 1_000_000]
    measure(1_000)  # so that no timed run compiles
    print_table("A study at scale: wall time and peak memory", columns, map(measure, counts))
