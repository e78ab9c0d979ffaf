import random
import re
from pathlib import Path

import pytest

from handrail.formats.codebooks import (
    bundled_codebooks,
    codebook_path,
    read_codebook,
    write_codebook,
)
from handrail.model.codebook import Codebook, Dimension, Factor
from handrail.model.errors import HandrailError

TEXT = """\
format: 1
dimensions:
  site: The site
lists:
  gear: [rope, 安全带]
factors:
  Sound gear:
    dimension: site
    states: [no, yes]
    bad_state: no
    hazards:
      - frayed <gear>
      - <gear> ... break
    safeguards: inspect
"""


def read(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.yaml"
    path.write_text(text, encoding=encoding)
    return read_codebook(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_reads_a_file(tmp_path, encoding):
    book = read(tmp_path, TEXT, encoding)
    (factor,) = book.factors
    assert (book.name, book.dimensions[0].title) == ("mine", "The site")
    assert (factor.states, factor.bad_state) == (("no", "yes"), "no")
    assert factor.safeguards == ("inspect",)
    assert book.lists == {"gear": ("rope", "安全带")}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("... break", "... (break", "line 13: The cue"),
        ("frayed <gear>", "frayed <gears>", "line 12: .*Did you mean 'gear'"),
        ("rope", "rop*", "line 5: "),
        ("dimension: site", "dimension: sight", "line 8: .*unknown dimension"),
        ("safeguards", "safegards", "line 14: .*Did you mean 'safeguards'"),
        ("bad_state: no", "bad_state: low", "line 7: The bad state"),
        ("format: 1", "format: 3\nnovelty: 1", "format 3.*newer handrail"),
    ],
)
def test_faults_name_their_place(tmp_path, old, new, message):
    with pytest.raises(HandrailError, match=rf"mine\.yaml.*{message}"):
        read(tmp_path, TEXT.replace(old, new))


def test_bundled_names():
    assert "falls" in bundled_codebooks()
    for name in bundled_codebooks():
        assert read_codebook(codebook_path(name)).name == name
    with pytest.raises(HandrailError, match=r"no codebook 'fals'. Did you mean 'falls'"):
        read_codebook("fals")


def test_the_example_in_the_manual_reads(tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "codebooks.md").read_text(encoding="utf-8")
    assert read(tmp_path, re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]).factors


def test_a_bundled_book_is_written_and_read_back_equal(tmp_path):
    book = read_codebook("falls")
    write_codebook(book, tmp_path / "copy.yaml", {book.factors[0].name: "12 reports\n未系安全带"})
    assert read_codebook(tmp_path / "copy.yaml") == book
    text = (tmp_path / "copy.yaml").read_text(encoding="utf-8")
    assert "  # 12 reports\n  # 未系安全带\n  A1 " in text


def test_any_text_survives_writing(tmp_path):
    rng = random.Random(0)
    pieces = [*" \n\r\t\0\x85\xa0\u2028\u3000\ufeff#:：'\"\\~-[{&*!%坠🚧", "no", "1.0", "a" * 130]

    def text():
        return "".join(rng.choices(pieces, k=rng.randrange(6)))

    factors = [
        Factor(f"{text()}f{n}{text()}", "no", text(), mentions="#1, no", formerly=(text(), "old"))
        for n in range(150)
    ]
    book = Codebook("1.0", (Dimension("no"),), factors, text(), {"yes": ["null"]})
    write_codebook(book, tmp_path / "odd.yaml", {factor.name: text() for factor in factors})
    assert read_codebook(tmp_path / "odd.yaml") == book
