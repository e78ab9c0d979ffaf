"""Time `handrail run` on the OSHA falls as a whole process, warm, with its peak memory."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHARED = Path(os.environ.get("HANDRAIL_SHARED", ROOT.parent / "shared")).resolve()


def measure(*arguments: object) -> tuple[float, float]:
    """The seconds and peak megabytes of one handrail command (on Linux)."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "handrail", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def main() -> None:
    if not SHARED.is_dir():
        sys.exit(f"Skipped: no public data at {SHARED}. Set HANDRAIL_SHARED.")
    with tempfile.TemporaryDirectory() as folder:
        study = (ROOT / "examples/osha-falls/study.yaml").read_text(encoding="utf-8")
        Path(folder, "study.yaml").write_text(study.replace("../../../shared", SHARED.as_posix()))
        runs = []
        for _ in range(4):
            shutil.rmtree(Path(folder, ".handrail"), ignore_errors=True)
            runs.append(measure("run", folder))
    seconds, megabytes = zip(*runs[1:], strict=True)
    print(f"OSHA falls, whole process: {statistics.median(seconds):.1f} s, {max(megabytes):.0f} MB")


if __name__ == "__main__":
    main()
