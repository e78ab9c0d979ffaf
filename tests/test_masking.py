import csv
import json

import numpy as np
import pytest
from outputs import found_in

from handrail.cli.code_command import code
from handrail.cli.score_command import score
from handrail.model.errors import HandrailError, listed
from handrail.running import run
from handrail.text.masking import Masker, spliced
from handrail.text.persons.details import PATTERNS

NAMES = ["Quorvath Zelnick", "欧阳锻", "J. Xandrel"]
FIRMS = ["Vexmoor", "Plinthco", "鑫垚建设"]
NUMBERS = "qz.k@mailhost.example 13912345678 (415) 555-0132 11010519491231002X 219-09-9999"
SECRETS = [
    *("quorvath", "zelnick", "欧阳锻", "xandrel", "vexmoor", "plinthco", "鑫垚", "caseq"),
    *("mailhost", "13912345678", "555-0132", "11010519491231002", "219-09-9999"),
]


def masker(key=b"key"):
    secrets = dict.fromkeys([*NAMES, "Ann", "3"], "masked name")
    return Masker(secrets, PATTERNS, key)


@pytest.mark.parametrize(
    "secret",
    [
        *("QUORVATH\n zelnick", "ann", "欧阳锻", "a.b@c.org", "１３９１２３４５６７８"),
        *("+86 139 1234 5678", "010-62345678", "415.555.0132", "(415) 555-0132"),
        *("11010519491231002x", "110105491231002", "219-09-9999", "+44 20 7946 0958"),
    ],
)
def test_a_secret_is_replaced_whole(secret):
    before, _, rest = masker().mask(f"工人{secret}坠落").partition("[")
    assert (before, rest.partition("]")[2]) == ("工人", "坠落")


@pytest.mark.parametrize(
    "text",
    [
        "Annual planning: 3 men fell 12.5 m on 2017-03-04 at 10:30",
        "19260501 B13, 1926.501(b)(13), 20170304, 03-04-2017, 2015-2017, 0.13912345678",
        "2019年3月4日，GB 50870-2013，100 200 300",
    ],
)
def test_dates_heights_and_standards_stay(text):
    assert masker().mask(text) == text


def test_marks_stay_on_their_words():
    text = "Ann and 欧阳锻 lost balance near Ann"
    start = text.index("lost")
    spans = masker().spans(text)
    passage, start, end = spliced(text, spans, start, start + 12)
    assert passage[start:end] == "lost balance"
    passage, start, end = spliced(text, spans, 9, 16)
    assert passage[start:end] == masker().mask("欧阳锻 lost")


@pytest.mark.parametrize("secret", [*NAMES, "qz.k@mailhost.example", "(415) 555-0132"])
def test_no_cut_leaves_part_of_a_secret(secret):
    for at in range(1, len(secret)):
        for text in (f"…{secret[at:]} 坠落", f"坠落 {secret[:at]}…"):
            left = masker().mask(text).partition("[")[0].replace("坠落", "")
            assert not any(map(str.isalnum, left)), text


def test_pseudonyms_are_stable_distinct_and_keyed():
    assert masker().mask("ANN") == masker().mask("Ann") != masker().mask("欧阳锻")
    assert masker().mask("Ann") != masker(b"other").mask("Ann")


def write_study(folder, settings, masking="", names="names.txt"):
    random = np.random.default_rng(0)
    with (folder / "reports.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["id", "firm", "site", "month", "text", "wet", "fatal"])
        for row in range(120):
            event = random.choice(["lost his balance", "was not wearing a harness"])
            text = f"{NAMES[row % 3].upper()} of {FIRMS[row % 2]} {event} on a gantry, {NUMBERS}."
            site, month = f"Caseq site {row // 10}", f"2020-{row % 10 + 1:02}"
            answers = random.choice(["yes", "no"], 2)
            rows.writerow([f"CASEQ{row}", FIRMS[row % 3], site, month, text, *answers])
    (folder / "names.txt").write_text("\n".join(NAMES[1:]), encoding="utf-8")
    (folder / "study.yaml").write_text(
        f"title: Vexmoor and {NAMES[0]}\nnote: Ask {NUMBERS}\nresamples: 20\n{settings}"
        f"masking:\n  names: [{NAMES[0]}]\n  names_file: {names}\n  columns: [id, firm, site]\n"
        + masking,
        encoding="utf-8",
    )
    return folder


REPORTS = """\
reports: {file: reports.csv, id: id, text: text}
codebook: falls
profile: [firm]
factors: {Employer: firm, Hired by Vexmoor: {column: firm, is: Vexmoor}}
"""
PANEL = """\
reports: reports.csv
panel: {site: site, period: month}
factors: {Wet: wet}
outcome: {column: fatal, is: "yes"}
"""


@pytest.mark.parametrize("settings", [REPORTS, PANEL], ids=["reports", "panel"])
def test_no_byte_of_any_output_holds_a_secret(tmp_path, settings):
    results = run(write_study(tmp_path, settings))
    assert found_in(tmp_path / "out", SECRETS) == []
    if settings == PANEL:
        assert len({one.site for one in results.next_period}) == 12
    else:
        assert results.table.index.nunique() == 120
        assert len(set(results.network.states("Employer"))) == 3
        cued = results.quotes[results.quotes["factor"].str.startswith("E4")]
        assert {row.passage[row.start : row.end] for row in cued.itertuples()} == {
            "lost his balance"
        }


@pytest.mark.parametrize("quotes", [True, False])
def test_code_and_score_are_masked_and_quotes_can_be_left_out(tmp_path, capsys, quotes):
    study = write_study(tmp_path, REPORTS, f"  quotes: {json.dumps(quotes)}\n")
    out = tmp_path / "out"
    out.mkdir()
    if not quotes:
        run(study)
    code(study, out=out / "codes.csv", quotes=out / "coded.csv", json=True)
    new = tmp_path / "new.csv"
    new.write_text("id,firm,text\nCaseqX,Vexmoor2,Vexmoor2 men slipped on a gantry\n")
    score(study, new, out=out / "scores.html", json=True)
    (out / "terminal.txt").write_text("".join(capsys.readouterr()), encoding="utf-8")
    assert found_in(out, SECRETS) == []
    assert bool(found_in(out, ["gantry"])) == quotes


def test_a_missing_file_of_names_stops_the_run(tmp_path):
    with pytest.raises(HandrailError, match=r"gone\.txt"):
        code(write_study(tmp_path, REPORTS, names="gone.txt"))


@pytest.mark.parametrize(
    "name", ["Acme\xa0Roofing", "华建\u3000集团", "Acme\nRoofing", 'Pat "Red" O\'Hara', "A\\tom"]
)
def test_a_secret_is_found_where_a_sentence_quotes_it_with_escapes(name):
    masker = Masker({name: "hidden value"}, [], b"key")
    assert masker.mask(f"column is {listed([name])}") == f"column is '{masker.mask(name)}'"
