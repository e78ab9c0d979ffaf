"""docs/api.md gives each public name with the signature that the code has."""

import inspect
import pkgutil
import re

import pytest
from docs.manual import PAGES, named, page, spans, tables

import handrail as hr


def written(name):
    """The signature without its types. A default that is no plain value shows as an ellipsis."""
    if not callable(value := getattr(hr, name)):
        return name
    parameters = [
        one.replace(annotation=one.empty) for one in inspect.signature(value).parameters.values()
    ]
    signature = str(inspect.Signature(parameters)).replace("'", '"')
    return name + re.sub(r"<function .*? at \w+>|<factory>|mappingproxy\({}\)", "...", signature)


def test_the_page_has_the_public_names_and_no_others():
    rows = [row for table in tables(page("api.md")) for row in table[1:]]
    assert sorted(spans(row[0])[0] for row in rows) == sorted(map(written, hr.__all__))


@pytest.mark.parametrize("file", PAGES, ids=named)
def test_names_in_running_text_exist(file):
    for name in re.findall(r"`((?:hr|handrail)(?:\.\w+)+)", file.read_text("utf-8")):
        pkgutil.resolve_name(re.sub(r"^hr\.", "handrail.", name))
