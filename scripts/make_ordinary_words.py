"""List the English words that accident reports usually write in lower case.

Masking takes a word that is not on the list for a possible name. The words are counted in public
narratives of the US OSHA and NASA: python scripts/make_ordinary_words.py ../shared/data
"""

import re
import sys
import textwrap
from collections import Counter
from pathlib import Path

import handrail.text.persons
from handrail.formats.tables import read_table

SOURCES = {
    "osha_construction.csv": "narrative",
    "osha_abstracts_2015_2017.csv": "Abstract Text",
    "osha_accident_types.xlsx": "Summary2",
    "asrs_export.csv": "Report 1 Narrative",
}
FEWEST_REPORTS = 3


def main(folder: Path) -> None:
    lower: Counter[str] = Counter()
    capital: Counter[str] = Counter()
    for file, column in SOURCES.items():
        for text in read_table(folder / file)[column].dropna().unique():
            lower.update(set(re.findall(r"\b[a-z]{2,}\b", text)))
            capital.update({one.lower() for one in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+\b", text)})
    words = [one for one, count in lower.items() if count >= max(FEWEST_REPORTS, capital[one] / 10)]
    target = Path(handrail.text.persons.__file__).with_name("ordinary_words.txt")
    target.write_text(textwrap.fill(" ".join(sorted(words)), 100) + "\n", encoding="ascii")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
