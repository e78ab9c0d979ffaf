import pytest

from handrail.analyses.study_file import read_study


@pytest.mark.parametrize(
    "text",
    [
        "reports:\n\tfile: a.csv\n  id: no",
        "reports:\n\xa0\xa0file:\xa0a.csv\n  id: no",
        "reports：\n\u3000file：a.csv\n  id： no",
    ],
)
def test_what_looks_right_on_screen_is_read_as_meant(tmp_path, text):
    (tmp_path / "study.yaml").write_text(text, encoding="utf-8")
    reports = read_study(tmp_path).content.reports
    assert (reports.file, reports.id) == ("a.csv", "no")
