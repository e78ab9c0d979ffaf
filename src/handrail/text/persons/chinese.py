"""The people that a Chinese text names."""

from handrail.text.persons.shapes import simplified


def _tags(text: str) -> list[tuple[str, str]]:
    import rjieba  # its dictionary takes 55 MB, in each process

    return list(rjieba.tag(text))


def is_tagged_name(name: str) -> bool:
    """Whether the dictionary takes these characters for a name, or at least for no word."""
    tags = _tags(simplified("".join(name.split())))
    return tags[0][1].startswith("nr") or all(len(word) == 1 for word, _ in tags)
