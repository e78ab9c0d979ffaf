import pandas as pd
from playwright.sync_api import expect

import handrail as hr


def test_a_new_study_is_drafted_and_a_further_concept_is_taken(tmp_path, serve, visit):
    causes = ["The flummox broke.", "There was no quiller.", "All was calm."]
    texts = [
        f"On day {n} the night crew came to the yard as usual. {causes[n % 3]}" for n in range(45)
    ]
    home, table = tmp_path / "home", tmp_path / "yard.csv"
    home.mkdir()
    pd.DataFrame({"narrative": texts}).to_csv(table, index=False)
    server = serve(home)
    page = visit(server, "/start")
    page.set_input_files("input[type=file]", table)
    page.get_by_role("checkbox", name="Draft a codebook").click()
    page.get_by_role("button", name="Create and run").click()
    expect(page.locator("#findings")).to_contain_text("Flummox failure")
    page.close()

    texts += [f"On day {n} the night crew saw that the zorb shifted." for n in range(6)]
    pd.DataFrame({"narrative": texts}).to_csv(home / "yard/yard.csv", index=False)
    page = visit(server, "/codebook")
    page.get_by_role("tab", name="Proposals").click()
    page.get_by_role("button", name="Propose concepts").click()
    page.get_by_role("button", name="Take it").first.click()
    expect(page.get_by_text("Saved")).to_be_visible()
    book = hr.read_codebook(home / "yard/draft.yaml")
    assert (book.factors[-1].name, book.factors[-1].kind) == ("Zorb shifted", "cause")
    assert hr.code(book, texts).table["Zorb shifted"].sum() == 6
