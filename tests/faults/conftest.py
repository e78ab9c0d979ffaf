import shutil

import pytest
from faults.trials import contents, handrail
from studies import CARELESS, HARNESS, NOTHING, TIED_OFF, write_study

SETTINGS = """
codebook: falls
design: severity
outcome: {name: fatal, column: injury, is: fatal}
outputs: {word: false, figures: []}
"""
NETWORK = """
network small { }
variable 坠落 { type discrete [ 2 ] { 是, 否 }; }
probability ( 坠落 ) { table 0.25, 0.75; }
"""
TREE = """
top: 坠落
gates:
  坠落: {or: [滑倒, 断裂]}
events: {滑倒: 0.5, 断裂: 0.25}
"""


def write_reports(folder, count):
    texts = [HARNESS, CARELESS, f"{HARNESS} {CARELESS}", TIED_OFF, NOTHING]
    columns = {
        "id": [f"事故{at}" for at in range(count)],
        "narrative": [f"{texts[at % 5]} It was day {at}." for at in range(count)],
        "injury": ["fatal" if at % 5 == 2 or at % 3 == 0 else "minor" for at in range(count)],
    }
    return write_study(folder, columns, SETTINGS, reports="id: id, text: narrative")


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    """A study that has run, whose reports have changed since, and the out/ that is now due."""
    folder = write_reports(tmp_path_factory.mktemp("study"), 50)
    assert handrail("run", folder).status == 0
    (folder / "out/我的 notes").mkdir()
    (folder / "out/我的 notes/report.html").write_text("mine")
    (folder / "net.bif").write_text(NETWORK, encoding="utf-8")
    (folder / "tree.yaml").write_text(TREE, encoding="utf-8")
    (folder / "cases.csv").write_text("甲,乙\n" + "是,是\n否,否\n" * 20, encoding="utf-8")
    write_reports(folder, 60)
    shutil.rmtree(folder / ".handrail")
    unbroken = shutil.copytree(folder, tmp_path_factory.mktemp("unbroken") / "study")
    assert handrail("run", unbroken).status == 0
    assert contents(unbroken / "out") != contents(folder / "out")
    return folder, contents(unbroken)


@pytest.fixture
def study(original, tmp_path, monkeypatch):
    """Every fault is tried in a folder with spaces and Chinese in its name."""
    folder = shutil.copytree(original[0], tmp_path / "事故 分析 (2)")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def unbroken(original):
    """The study's files after a run that met no fault."""
    return original[1]
