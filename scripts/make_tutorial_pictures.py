"""Follow docs/tutorial.md, and photograph the report at its steps for docs/pictures/."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from docs.reader import follow_tutorial  # noqa: E402

WIDTH, MARGIN = 900, 10


def photograph(page: Page, name: str, top: Locator, bottom: Locator | None = None) -> None:
    page.evaluate("scrollTo(0, 0)")
    first, last = top.bounding_box(), (bottom or top).bounding_box()
    start = max(first["y"] - MARGIN, 0)
    height = last["y"] + last["height"] + MARGIN - start
    page.screenshot(
        path=ROOT / "docs" / "pictures" / f"{name}.png",
        full_page=True,
        clip={"x": 0, "y": start, "width": WIDTH, "height": height},
    )


def main() -> None:
    with TemporaryDirectory() as folder:
        steps = follow_tutorial(folder)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 700})

        page.set_content(steps["Run it and read the report"].report)
        photograph(page, "findings", page.locator("header"), page.locator("#findings"))

        table = page.locator("#factors .table").first
        row = table.locator("details.row", has_text="D1 Inadequate personal protection")
        row.locator("summary").click()
        photograph(page, "quotes", table, row)

        page.set_content(steps["Look at scenarios"].report)
        photograph(page, "scenarios", page.locator("#scenarios figure").first)

        page.set_content(steps["Decide"].report)
        photograph(page, "budget", page.locator("#measures figure").first)


if __name__ == "__main__":
    main()
