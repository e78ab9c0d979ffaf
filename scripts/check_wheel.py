"""Build the wheel, install it in a new environment, and run the demo outside the checkout."""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).parents[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def call(*command: object) -> None:
            subprocess.run([str(word) for word in command], cwd=folder, check=True)

        call(sys.executable, "-m", "build", "--quiet", "--outdir", folder, ROOT)
        venv.create(folder / "env", with_pip=True)
        programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        call(programs / "python", "-m", "pip", "install", "--quiet", *folder.glob("*.whl"))
        call(programs / "handrail", "demo", "--to", "study")
        call(programs / "handrail", "query", "study/out/network.xdsl", "--target", "fatal")
        call(programs / "handrail", "new", "new", "--from", "study/synthetic_reports.csv")
        results = json.loads((folder / "study/out/results.json").read_text(encoding="utf-8"))
        if not (results["scenarios"] and results["arcs"]):
            sys.exit("The demo ran from the wheel, but found nothing.")
    print("The wheel installs and runs.")


if __name__ == "__main__":
    main()
