"""In the browser a message names the control to use, and stored sentences follow the page."""

import pytest

from handrail.analyses.study_file import read_study
from handrail.authoring.settings.wording import by_labels, in_plain_words
from handrail.model.errors import HandrailError, listed
from handrail.model.language import addressing, speaking, t
from handrail.model.retelling import retold
from handrail.model.wording import counted, in_words, sentences
from handrail.study.tables.cell_tests import CellTest, describe_test

CHECK = "Check a random sample: `handrail code STUDY --check sheet.xlsx`."


def silent_dimensions():
    shares = {"Training, and rules": "4.0%", "Study": "12%", "监督": "0%"}
    named = [t("“{name}” ({share} of reports)", name=x, share=y) for x, y in shares.items()]
    return t(
        "The texts hardly speak of {names}. A low share there means that it was not written down, "
        "not that it did not happen.",
        names=in_words(named),
    )


def two_sentences():
    return sentences(
        t(
            "Not applied: {decisions} on reports that are not in the study now, or have changed "
            "too much to be sure of. They stay on file.",
            decisions=counted(1200, "coding decision"),
        ),
        t("If those reports are still in the study, check them again."),
    )


def reasons():
    return t("; ").join(
        [
            t("Bel is not above {belief_above:g}", belief_above=0.8),
            t("the study has no factor {end}", end=listed(["no text"])),
        ]
    )


def outcome():
    test = CellTest.model_validate({"is": ["fatal", "not stated"]})
    return describe_test(t("column {name}", name=listed(["injury"])), test)


@pytest.mark.parametrize("word", [silent_dimensions, two_sentences, reasons, outcome])
@pytest.mark.parametrize("page", ["en", "zh"])
def test_a_stored_sentence_reads_as_if_it_were_worded_for_the_page(word, page):
    stored = word()
    with addressing(page, in_browser=True):
        assert retold(stored) == word()


@pytest.mark.parametrize("word", [silent_dimensions, two_sentences])
def test_a_chinese_studys_sentence_is_english_on_an_english_page(word):
    with speaking("zh"):
        stored = word()
    with addressing("en", in_browser=True):
        assert retold(stored) == word()


@pytest.mark.parametrize("own", ["Study", "no text, as the crew says", "Falls, slips and trips"])
def test_the_users_own_words_are_not_retold(own):
    with addressing("zh", in_browser=True):
        assert retold(own) == own


def test_a_page_names_the_control_and_a_file_made_there_keeps_the_command():
    with addressing("en", in_browser=True):
        assert t(CHECK) == retold(CHECK) == "Check a random sample under “Check codes”."
        with speaking("en"):
            assert t(CHECK) == retold(CHECK) == CHECK


def test_a_key_gets_the_label_that_it_has_under_the_block_named_with_it():
    assert by_labels("Check `amount` under `rates`.") == (
        "Check “Column of amounts” under “Accident rates”."
    )


def test_an_unknown_key_is_refused_without_a_list_of_keys(tmp_path):
    (tmp_path / "study.yaml").write_text("reports: {file: a.csv, heder_row: 2}")
    with addressing("en", in_browser=True), pytest.raises(HandrailError) as refusal:
        read_study(tmp_path)
    assert in_plain_words(refusal.value) == (
        "Reports: handrail has no setting “heder_row”. On the Study page, remove it or choose "
        "what it should be."
    )
