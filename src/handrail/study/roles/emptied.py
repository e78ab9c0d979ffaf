"""People's decisions may leave a factor in no report. The study must run all the same."""

from collections.abc import Iterator

from handrail.study.coding.stage import decisions_file
from handrail.study.settings import Study


def is_being_checked(study: Study) -> bool:
    """Even if every decision was undone, since a setting may have come to rely on one."""
    return bool((log := decisions_file(study)) and log.exists())


def names_to_keep(study: Study) -> set[str]:
    """All that the settings may mean as the name of a factor, once people check the codes."""
    if not is_being_checked(study):
        return set()
    unread = {"reports", "codebook", "coding", "factors"}
    return set(words_in(study.content.model_dump(mode="json", exclude_unset=True, exclude=unread)))


def words_in(value: object) -> Iterator[str]:
    """The texts among some settings' keys and values. An arc gives its two ends."""
    if isinstance(value, str):
        yield from (end.strip() for end in value.replace("→", "->").split("->"))
    elif isinstance(value, dict):
        yield from words_in([*value, *value.values()])
    elif isinstance(value, list):
        for part in value:
            yield from words_in(part)
