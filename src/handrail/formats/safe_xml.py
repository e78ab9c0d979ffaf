"""Parsing untrusted XML safely."""

import re

from lxml import etree

from handrail.model.errors import HandrailError, library_words, on_line
from handrail.model.language import msg
from handrail.model.limits import MAX_NESTING

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""The characters that XML 1.0 cannot hold."""


def parse_xml(content: bytes) -> etree._Element:
    """The root element. Nothing is fetched, and a file that defines entities is refused."""
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,  # one table can pass the usual 10 MB limit on a text
    )
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise HandrailError(
                msg(
                    "The file nests deeper than the limit of {max_nesting:,}.",
                    max_nesting=MAX_NESTING,
                ),
                "Flatten it.",
            ) from None
        raise HandrailError(
            msg(
                "The file is damaged or is not XML ({fault}).",
                fault=library_words(error.msg, "its tags are faulty or incomplete"),
            ),
            "Save it again from the program that made it.",
            place=on_line(error.lineno or 1),
        ) from None
    doctype = root.getroottree().docinfo.internalDTD
    if (doctype is not None and doctype.entities()) or any(True for _ in root.iter(etree.Entity)):
        raise HandrailError(
            "The file uses XML entities, which can pull in other files.",
            "Remove its <!DOCTYPE> part.",
            place=on_line(1),
        )
    return root
