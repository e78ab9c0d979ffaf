from studies import analysed, yes_no

from handrail.analyses.composing import main_findings
from handrail.model.language import speaking

# Rush alone is in 20 reports, and with a slip in 10.
COLUMNS = {
    "rush": yes_no([True] * 30 + [False] * 10),
    "slip": yes_no([True] * 10 + [False] * 25 + [True] * 5),
}
STUDY = "factors: {rush: rush, slip: slip}\n"


def test_the_leading_combination_does_not_claim_to_beat_a_lone_factor(tmp_path):
    results = analysed(tmp_path, COLUMNS, STUDY)
    assert results.scenarios[0].factors == ("rush",)
    (lead,) = [one.lead for one in main_findings(results) if "combination" in one.lead]
    assert lead.startswith("The commonest combination of two or more factors is “rush”")


def test_an_untitled_study_is_titled_in_its_own_language(tmp_path):
    with speaking("zh"):
        results = analysed(tmp_path, COLUMNS, f"{STUDY}language: zh\n")
    assert results.title == "reports.csv 中的事故"
