"""Each command, on good input and bad, speaks Chinese and nothing else."""

import json
import re
import subprocess
import sys
from contextlib import nullcontext
from functools import partial

import openpyxl
import pytest

import handrail as hr
from handrail.analyses.study_file import read_study
from handrail.cli import choosing_language, main
from handrail.cli.commands import COMMANDS
from handrail.model.errors import listed, on_line
from handrail.model.language import msg, speaking, t
from handrail.parallel.pools import parallel_map, process_map, using_backend
from handrail.study.run import Run

# Names, keys and options: what a user types, or gave.
AS_TYPED = re.compile(
    r"""`.*?`|“.*?”|".*?"|\[可选：.*?\]|\[默认：.*?\]|<.*?>|--?[\w-]+"""
    r"""|\S*[/.]\w[\w./-]*|handrail \w+""",
    re.ASCII | re.DOTALL,
)
TWO_WORDS = re.compile("[A-Za-z][a-z]+,? [a-z]{2,}")
TEXTS = [
    "工人未系安全带，从脚手架坠落",
    "临边没有防护栏杆，工人违章作业坠落",
    "未进行安全培训，工人从屋面坠落",
]
STUDY = """\
reports: 报告.csv
codebook: falls
resamples: 20
outputs: {word: false, excel: false, figures: []}
"""
NETWORK = """\
network 网 {}
variable 雨 { type discrete [2] {有, 无}; }
variable 滑 { type discrete [2] {有, 无}; }
probability (雨) { table 0.2, 0.8; }
probability (滑 | 雨) { (有) 1, 0; (无) 0.1, 0.9; }
"""
FILES = {
    "报告.csv": "编号,日期,经过,伤害\n"
    + "".join(
        f"{n},20{10 + n % 4}-03-15,{n}号工地的{TEXTS[n % 3]}，事发后现场人员立即报告了项目部。,"
        f"{'死亡' if n % 2 else '受伤'}\n"
        for n in range(30)
    ),
    "研究/study.yaml": STUDY.replace("报告.csv", "../报告.csv") + "language: zh\n",
    "英文/study.yaml": STUDY.replace("报告.csv", "../报告.csv"),
    "案例.csv": "编号,雨,滑\n" + "".join(f"{n},{n % 2},{n % 2 or ''}\n" for n in range(40)),
    "网.bif": NETWORK,
    "树.yaml": "gates: {顶: {or: [甲, 乙]}, 余: {or: [甲]}}\nevents: {甲: 0.1, 乙: 0.2}",
}


@pytest.fixture
def said(tmp_path, monkeypatch, capsys):
    """Runs a command line among the files, and gives what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HANDRAIL_LANGUAGE", "zh")
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")

    def printed(line, status=0, files=None):
        for name, text in (files or {}).items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        with pytest.raises(SystemExit, match=f"^{status}$") if status else nullcontext():
            main(line.split())
        captured = capsys.readouterr()
        return captured.out if "--json" in line and not status else captured.out + captured.err

    return printed


def assert_chinese(text):
    assert re.search("[\u4e00-\u9fff]", text)
    rest = AS_TYPED.sub("_", text)
    assert TWO_WORDS.findall(rest) == [], text
    assert (
        re.findall(r"\{[a-z_!:,]+\}|[。，：] [\u4e00-\u9fff]|[\u4e00-\u9fff][,:] ", rest) == []
    ), text


@pytest.mark.parametrize("command", ["", *(command.__name__ for command in COMMANDS)])
def test_help(said, command):
    text = said(f"{command} --help")
    assert_chinese(text)
    assert not re.search("Usage|Parameters|Arguments|Commands|default:|required|choices", text)


@pytest.mark.parametrize(
    "line",
    [
        "new 新 --from 报告.csv --template falls",
        "code 研究 --out 码.csv --quotes 摘.csv --project 项.qdpx",
        "draft 研究 --estimate",
        "draft 研究",
        "form 研究 --out 问.xlsx",
        "query 网.bif --evidence 滑=有",
        "query 网.bif --likelihood 滑=0.8,0.2 --samples 50",
        "convert 网.bif 网.xdsl",
        "learn 案例.csv --resamples 5 --averaged --out 学.dne",
        "tree 树.yaml --top 顶 --out 树.xml",
    ],
)
def test_a_command_that_succeeds(said, line):
    assert_chinese(said(line))


def test_a_run_and_a_score_follow_the_study(said, monkeypatch, tmp_path):
    monkeypatch.delenv("HANDRAIL_LANGUAGE")
    assert_chinese(said("run 研究"))
    assert_chinese(said("score 研究 报告.csv"))
    assert_chinese(said("score 研究 --blank-checklist 查.xlsx"))
    book = openpyxl.load_workbook(tmp_path / "查.xlsx")
    assert_chinese("\n".join(str(row[2]) for row in book.active.values))
    book.active["B2"] = "是"
    book.save(tmp_path / "查.xlsx")
    assert "该场所" in said("score 研究 查.xlsx")


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("runn", "您是指“run”吗？"),
        ("run --jsn", "您是指“--json”吗？"),
        ("run 甲 乙", "用不到“乙”"),
        ("new 新", "缺少 --from 的值。"),
        ("tree 树.yaml --show 多", "--show 不能为“多”。请给出整数。"),
        ("tree 树.yaml --top 甲 --top 乙", "--top 给出了不止一次。"),
        ("form --out 问.xlsx --kind ark", "“arcs”"),
        ("draft --most 0", "--most 不能为“0”。"),
        ("run 无", "此处没有研究。"),
        ("demo 无", "没有名为“无”的示例。"),
        ("serve 无", "没有这项研究"),
        ("new 新 --from 无.csv", "无.csv：文件或文件夹不存在。请检查路径。"),
        ("new 新 --from 报告.csv --text 经历", "没有“经历”列。"),
        ("query 网.bif --evidence 雨=有 --evidence 滑=无", "不可能出现"),
        ("query 网.bif --evidence 雨=大", "可选：“有”、“无”。"),
        ("convert 网.bif 网.neta", "Netica 的二进制"),
        ("learn 案例.csv --require 雨->滑 --forbid 雨->滑", "既是必需的，又是禁止的。"),
        ("learn 案例.csv --prior -1", "先验不能为 -1.0。"),
        ("tree 树.yaml", "有多个逻辑门可能是顶事件"),
        ("tree 树.yaml --mission-time -1", "任务时间不能为 -1。"),
    ],
)
def test_a_faulty_command(said, line, expected):
    text = said(line, status=2)
    assert_chinese(text)
    assert expected in text


@pytest.mark.parametrize(
    ("line", "name", "content", "expected"),
    [
        ("convert 坏.bif 新.net", "坏.bif", NETWORK.replace("0.1, 0.9", "0.5, 0.9"), "第 5 行"),
        ("query 坏.xdsl", "坏.xdsl", "<smile>\n<nodes>", "标签有误"),
        ("learn 坏.jsonl", "坏.jsonl", '{"甲": 1}\n{"甲" 2}', "第 2 行"),
        ("learn 坏.csv", "坏.csv", "甲,乙\n1,2\n1,2\n1,2\n1,2,3\n", "第 5 行的单元格多于"),
        ("learn 坏.xlsx", "坏.xlsx", "PK\3\4", "已损坏"),
    ],
)
def test_a_faulty_file(said, line, name, content, expected):
    text = said(line, status=2, files={name: content})
    assert_chinese(text)
    assert expected in text


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("desing: severity", "study.yaml，第 5 行：没有“desing”这个键。您是指“design”吗？"),
        ("design: 队列", "“cohort”"),
        ("seed: -1", "应不小于 0。"),
        ("seed: [1]", "请给出整数。"),
        ("title: [开", "YAML 格式有误"),
        ("design: severity", "需要后果"),
        ("design: severity\noutcome: {column: 伤害, is: 失踪}", "“失踪”"),
        ("factors: {夜间: 时间}", "没有“时间”列。"),
        ("structure: {require: [D1 -> 无]}", "研究中没有因素“无”。"),
    ],
)
def test_an_english_study_has_chinese_errors(said, setting, expected):
    study = FILES["英文/study.yaml"] + setting
    text = said("run 英文", status=2, files={"英文/study.yaml": study})
    assert_chinese(text)
    assert expected in text


def test_a_new_study_file_has_chinese_comments_and_is_read(said, tmp_path):
    said("new 新 --from 报告.csv --template falls")
    lines = (tmp_path / "新/study.yaml").read_text("utf-8").splitlines()
    comments = [line for line in lines if "## " in line and "报告的语言" not in line]
    assert_chinese("\n".join([*lines[:2], *comments]))
    assert json.loads(said("code 新 --json"))["reports"]["used"] == 30


def test_a_chinese_check_sheet_comes_back_in_either_language(said, tmp_path, monkeypatch):
    assert_chinese(said("code 研究 --check 核.xlsx --count 2"))
    book = openpyxl.load_workbook(tmp_path / "核.xlsx")
    assert book.sheetnames == ["编码", "填写说明"]
    headings, first, _ = book.active.values
    assert_chinese(" ".join(headings))
    book.active.cell(2, headings.index("核对人") + 1, "甲")
    book.active.cell(2, first.index("否") + 1, "是")
    book.save(tmp_path / "核.xlsx")
    monkeypatch.setenv("HANDRAIL_LANGUAGE", "en")
    assert "on 1 report." in said("code 研究 --import 核.xlsx")
    factor = headings[first.index("否")]
    rows = json.loads(said("code 研究 --json"))["factors"]
    assert [row["count"] for row in rows if row["name"] == factor] == [1]


@pytest.mark.parametrize("line", ["learn 案例.csv --json", "tree 树.yaml --top 顶 --json"])
def test_json_is_the_same_in_both_languages(said, monkeypatch, line):
    chinese = said(line)
    monkeypatch.setenv("HANDRAIL_LANGUAGE", "en")
    assert chinese == said(line)


def test_a_cached_stage_keeps_the_studys_language(said, tmp_path):
    (tmp_path / "文").mkdir()
    files = {"文/甲.txt": TEXTS[0], "文/乙.txt": TEXTS[1], "文/丙.doc": "旧"}
    said("--version", files=files | {"英文/study.yaml": STUDY.replace("报告.csv", "../文")})
    with hr.addressing("zh"):
        first = Run(read_study("英文"), lambda *_: None).coded.corpus.notes
    assert first == Run(read_study("英文"), lambda *_: None).coded.corpus.notes
    assert first[0].startswith("Skipped '丙.doc'. handrail does not read .doc files. Open it")


@pytest.mark.parametrize(
    ("variable", "locale", "line", "expected"),
    [
        ("", "zh_CN.UTF-8", "run 无", "错误"),
        ("", "de_DE.UTF-8", "run 无", "Error"),
        ("en", "zh_CN.UTF-8", "run 无", "Error"),
        ("", "C", "form 研究 --out 问.xlsx --kind transitions", "错误"),
        ("", "C", "form 研究 --out 问.xlsx --kind transitions --language en", "Error"),
        ("en", "C", "form 研究 --out 问.xlsx --kind transitions", "Error"),
        ("", "C", "form 英文 --out 问.xlsx --kind transitions", "Error"),
        ("", "zh_TW", "form 英文 --out 问.xlsx --kind transitions", "错误"),
    ],
)
def test_the_choice_of_language(said, monkeypatch, variable, locale, line, expected):
    monkeypatch.setenv("HANDRAIL_LANGUAGE", variable)
    monkeypatch.setenv("LC_ALL", locale)
    assert said(line, status=2).splitlines()[-1].startswith(expected)


def test_windows_gives_the_language_of_its_display(monkeypatch):
    import ctypes
    from types import SimpleNamespace

    for name in ("HANDRAIL_LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x0804)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(choosing_language, "sys", SimpleNamespace(platform="win32"))
    assert choosing_language.command_language() == "zh"


def test_english_help_reads_no_catalogue():
    code = (
        "import tomllib; tomllib.loads = None\n"
        "from handrail.cli import main; main(['run', '--help'])"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_a_list_and_a_place_take_the_language_of_their_sentence():
    with hr.addressing("zh"), speaking("en"):
        names, place = listed("abc", most=2), on_line(3)
        assert t("{names}; {place}", names=names, place=place) == "'a', 'b' and 1 more; line 3"
        assert msg("Choose from {choices}.", choices=names) == "可选：“a”、“b”及另外 1 项。"


def test_an_error_from_another_process_is_in_the_users_language():
    with (
        hr.addressing("zh"),
        using_backend(process_map),
        pytest.raises(hr.HandrailError) as refusal,
    ):
        list(parallel_map(partial(hr.Dag, arcs=[]), [["雨", "雨"]]))
    assert str(refusal.value) == "有两个节点都名为“雨”。请重命名其中一个。"


def test_ctrl_c_is_answered_in_chinese(said, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("handrail.formats.networks.read_network", interrupt)
    assert said("query 网.bif", status=130) == "已停止。没有留下写到一半的文件。\n"


def test_the_workbench_refuses_in_the_browsers_language():
    from starlette.testclient import TestClient

    from handrail.workbench.access_control import AccessControl

    client = TestClient(AccessControl(None, "token", frozenset(["testserver"]), "cookie"))
    assert_chinese(client.get("/", headers={"accept-language": "zh-CN"}).text)
    assert client.get("/").text.startswith("Open the whole address")
