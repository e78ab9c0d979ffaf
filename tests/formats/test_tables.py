import datetime
import gzip

import pandas as pd
import pytest
import xlsxwriter

from handrail.formats import grids, tables
from handrail.formats.csv_writer import write_csv
from handrail.formats.plain_text import read_text
from handrail.formats.tables import find_column, read_table
from handrail.model.errors import HandrailError

CLEAN = 'id,text,age\n1,"Fell, hit beam",30\n2,Slipped,41\n'


@pytest.fixture
def load(tmp_path):
    def load(content, name="t.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_table(tmp_path / name, **options)

    return load


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return path


def test_d1_d2_words_stay_words(load, tmp_path):
    words = ["None", "NA", "null", "Helmet", "no", "yes", "on", "01", "1", "True"]
    rows = [["id", "PPE"], *([str(n), word] for n, word in enumerate([*words, " "]))]
    text = "\n".join(map(",".join, rows))
    for frame in load(text), read_table(workbook(tmp_path / "t.xlsx", data=rows)):
        assert frame["PPE"].dropna().tolist() == words
        assert len(frame) == 11
    assert load(text, missing=["NA"])["PPE"].isna().sum() == 2


def test_d3_d7_spreadsheet_csv(load):
    frame = load('\ufeffid;text\r\n007;"fell; hit\nbeam"\r\n8;"🚧 Stop.\r\nHe fell."\r\n')
    assert frame.to_dict("index") == {
        2: {"id": "007", "text": "fell; hit\nbeam"},
        4: {"id": "8", "text": "🚧 Stop.\r\nHe fell."},
    }


@pytest.mark.parametrize(
    "content",
    [
        "Falls on site\n\n" + CLEAN,
        "Falls on site,,\nPrinted:,2024-01-01,\n,,\n" + CLEAN,
        "Falls, by site\n" + CLEAN,
        "sep=;\nid;text;age\n1;Fell, hit beam;30\n2;Slipped;41",
        "id\ttext\tage\r1\tFell, hit beam\t30\r\r2\tSlipped\t41\r",
        'id, text, age\n1, "Fell, hit beam", 30\n2, Slipped, 41\n',
        ',id,text,,age,\n,1,"Fell, hit beam",,30,\n,2,Slipped,,41,\n',
        CLEAN.replace("2,S", "id,text,age\n2,S"),
        CLEAN.encode("utf-16"),
        CLEAN + "Total,,71\n",
        CLEAN + "合 计,,71\n注：以上为全部事故,,\n制表人：,,审核：\n",
        CLEAN.replace("2,S", "Subtotal,,30\n2,S") + "Source: the register\n",
    ],
)
def test_untidy_files_equal_the_clean_one(load, content):
    assert load(content).to_dict("list") == load(CLEAN).to_dict("list")


def test_a_row_of_units_is_skipped_with_a_note(load):
    frame = load("site,height,age\n,m,years\n" + "A,3.5,40\n" * 6)
    assert frame.index[0] == 3
    assert "second header" in frame.attrs["notes"][0]


@pytest.mark.parametrize(("above", "below"), [("Falls on site\n\n", ""), ("```csv\n", "```\n")])
def test_a_title_above_a_single_column(load, above, below):
    frame = load(f"{above}text\nHe fell from the roof.\nThe plank broke.\n{below}")
    assert frame.to_dict("list") == {"text": ["He fell from the roof.", "The plank broke."]}


def test_gzip(load):
    assert load(gzip.compress(CLEAN.encode()), "t.csv.gz").equals(load(CLEAN))


def test_a_single_column_keeps_its_commas(load):
    texts = [
        "He fell, then rolled",
        '"Big Al" slipped, twice',
        "Plank broke, he fell",
        "x" * 200_000,
    ]
    assert load("\n".join(["narrative", *texts]))["narrative"].tolist() == texts


def test_names_are_made_distinct_with_a_note(load):
    frame = load("Time,Time,Crew,Crew\nDay,Hour,Size,Hour\n1,2,3,4\n")
    assert list(frame) == ["Day", "Time Hour", "Size", "Crew Hour"]
    assert "line 1" in frame.attrs["notes"][0]
    assert list(load(" a ,a,\n1,2,3\n")) == ["a", "a (2)", "column 3"]


def test_a_file_without_a_header_loses_no_row(load):
    assert load("2020-01-01#3#roof fell\n2020-02-01#1#gas\n").shape == (2, 3)
    assert list(load("site,2019,2020\nA,3,4\nB,5,6\n")) == ["site", "2019", "2020"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id;text\n1;a\n2;b;c\n", "line 3.*more cells"),
        ("id,text\n1,fell,hit\n2,slid,fell\n", "line 2.*more cells"),
        ('id,text\n1,a\n2,"open\n3,"b"\n', "line 3.*quotation"),
        ('id,text\n1,"open', "line 2.*quotation"),
        ("", "empty"),
        ("id,text\n", "no rows"),
        ("%PDF-1.7", "not a table"),
        (b"PK\x03\x04broken", "damaged"),
        (bytes(range(256)), "damaged"),
    ],
)
def test_faults_are_named(load, content, message):
    with pytest.raises(HandrailError, match=rf"t\.csv.*{message}"):
        load(content)


def test_folders_and_limits(load, tmp_path, monkeypatch):
    with pytest.raises(HandrailError, match="folder"):
        read_table(tmp_path)
    monkeypatch.setattr(tables, "MAX_REPORT_BYTES", 10)
    with pytest.raises(HandrailError, match="line 2, column 'text'"):
        load(CLEAN)
    monkeypatch.setattr(grids, "MAX_REPORTS", 1)
    with pytest.raises(HandrailError, match="more than 1 rows"):
        load(CLEAN)
    monkeypatch.setattr(grids, "MAX_UNPACKED_BYTES", 10)
    with pytest.raises(HandrailError, match="unpacks"):
        load(gzip.compress(CLEAN.encode()), "t.gz")


def test_workbook_cells_and_sheets(tmp_path):
    rows = [["Title"], [], ["n", "x", "day", "ok"], [1, 0.1, datetime.date(2023, 12, 5), True]]
    path = workbook(tmp_path / "t.xlsx", cover=[["About"], ["this"]], data=rows)
    frame = read_table(path)
    assert frame.loc[4].tolist() == ["1", "0.1", "2023-12-05", "TRUE"]
    assert "'cover'" in frame.attrs["notes"][0]
    assert list(read_table(path, sheet=1)) == ["About"]
    with pytest.raises(HandrailError, match="Did you mean 'data'"):
        read_table(path, sheet="Data")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,死亡\n" + "12,3.5\n" * 30, "gbk"),
        ("title: café\n", "utf-8"),
        ("title: 坠落\n", "utf-8"),
        ("id,text\n1,it’s 30° at the café\n", "cp1252"),
        ("1,he fell\n" * 200_000 + "2,高处坠落\n", "utf-8"),
        ("1,he fell\n" * 200_000 + "2,高处坠落\n", "gbk"),
        *((pad + "高处坠落" * 40_000, code) for pad in ("", "a") for code in ("gbk", "utf-8")),
    ],
    ids=lambda value: ascii(value[-8:]),
)
def test_encodings(tmp_path, text, encoding):
    (tmp_path / "t").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "t") == text


def test_find_column():
    frame = pd.DataFrame(columns=["Event Date", "id", "ID"])
    assert [find_column(frame, name) for name in ("eventdate", "ID")] == ["Event Date", "ID"]
    with pytest.raises(HandrailError, match="could be"):
        find_column(frame, "Id")
    with pytest.raises(HandrailError, match="Did you mean 'Event Date'"):
        find_column(frame, "Evnt Date")


def test_written_text_is_never_a_formula(tmp_path):
    frame = pd.DataFrame({"=a": ["=1+1", "@x", "-2", "坠落", None], "n": [-1, 2, 3, 4, 5]})
    write_csv(frame, tmp_path / "t.csv")
    expected = "\ufeff'=a,n\r\n'=1+1,-1\r\n'@x,2\r\n-2,3\r\n坠落,4\r\n,5\r\n"
    assert (tmp_path / "t.csv").read_bytes().decode() == expected


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("osha_construction.csv", (9995, 6)),
        ("osha_accident_types.xlsx", (1000, 9)),
        ("asrs_export.csv", (190, 125)),
        ("zh_coal_log.txt", (8265, 3)),
        ("zh_coal_causes.csv", (30, 4)),
    ],
)
def test_public_tables(shared, name, shape):
    assert read_table(shared / "data" / name).shape == shape


def test_an_encoding_that_cannot_be_told_is_asked_for(load):
    content = ("id,harness\n" + "1,是\n2,否\n" * 30).encode("gbk")
    with pytest.raises(HandrailError, match=r"too few words.*`encoding`"):
        load(content)
    assert set(load(content, encoding="gbk")["harness"]) == {"是", "否"}


def test_a_code_page_is_shown_by_a_word(load):
    [note] = load("id,text\n1,He fell at the café\n".encode("cp1252")).attrs["notes"]
    assert "'café'" in note


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-8-sig"])
def test_unicode_of_every_width(load, encoding):
    assert load(CLEAN.encode(encoding)).equals(load(CLEAN))


def test_quotation_marks_are_never_repaired_in_silence(load):
    frame = load('id,text\n1,a 2" pipe\n2,"Big Al" fell\n')
    assert frame["text"].tolist() == ['a 2" pipe', '"Big Al" fell']
    assert "line 3" in frame.attrs["notes"][0]
    with pytest.raises(HandrailError, match=r"line 2.*quotation"):
        load('id,text\n"1","he said "stop" and fell"\n')


def test_lists_in_cells_do_not_pass_for_columns(load):
    assert list(load("id,text,items\n" + "1,fell,a;b;c\n" * 3)) == ["id", "text", "items"]


def test_a_missed_separator_is_asked_for(load):
    content = "Falls\nid;text\n" + "".join(f"{n};He slid, fell, rolled, lay.\n" for n in range(9))
    with pytest.raises(HandrailError, match="`separator` to ';'"):
        load(content)
    assert load(content, separator=";").shape == (9, 2)


def test_padding_is_left_out_with_a_note(load):
    frame = load(CLEAN.replace("Slipped", "Slipped\0\0"))
    assert frame.equals(load(CLEAN))
    assert "NUL" in frame.attrs["notes"][0]
