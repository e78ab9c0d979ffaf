"""The real keys of settings and results, found by following types down from a root class."""

import re
from dataclasses import fields, is_dataclass
from typing import get_args, get_type_hints

from pydantic import BaseModel


def is_record(kind):
    return isinstance(kind, type) and (issubclass(kind, BaseModel) or is_dataclass(kind))


def records_in(annotation):
    """The models and dataclasses in a type, through any unions, lists and mappings."""
    if is_record(annotation):
        return {annotation}
    return {record for part in get_args(annotation) for record in records_in(part)}


def own_keys(record):
    """Each key as a file spells it, with its type."""
    if issubclass(record, BaseModel):
        return {one.alias or name: one.annotation for name, one in record.model_fields.items()}
    types = get_type_hints(record)
    keys = {one.name: types[one.name] for one in fields(record) if one.metadata.get("json", True)}
    # A result may be a variant of its declared class, as a validation with a holdout is.
    for variant in record.__subclasses__():
        if variant.__module__ == record.__module__:
            keys |= own_keys(variant)
    return keys


def keys_of(records):
    """Each key of these records, with the records that it holds."""
    keys = {}
    for record in records:
        for key, annotation in own_keys(record).items():
            keys.setdefault(key, set()).update(records_in(annotation))
    return keys


def records_at(root, path):
    """The records at a path such as `time: transitions` or `measures.plan`; none if it is wrong."""
    records = {root}
    for key in re.findall(r"\w+", path):
        records = keys_of(records).get(key, set())
    return records


def records_below(records):
    """These records, and those that they hold at any depth."""
    found = set(records)
    while new := set().union(*keys_of(found).values()) - found:
        found |= new
    return found
