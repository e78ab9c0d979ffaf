"""Rows of text from files that name their own columns: JSON Lines and Parquet."""

import json
from io import SEEK_END
from typing import BinaryIO

from handrail.formats.grids import (
    Grid,
    Row,
    cell_text,
    check_filled_rows,
    check_row_count,
    lines_of,
)
from handrail.formats.plain_text import decoding
from handrail.model.errors import HandrailError, library_words, on_line
from handrail.model.language import msg

PARQUET_SIGNATURE = b"PAR1"
_ONE_A_LINE = 'Write one report on each line, like {"id": 1, "text": "..."}, or save it as CSV.'


def read_json_lines(stream: BinaryIO, encoding: str | None) -> tuple[Row, Grid]:
    """The column names and the rows. A key that a line lacks is a blank cell."""
    names: dict[str, None] = {}
    grid = Grid()
    with decoding(stream, encoding) as text:
        check_filled_rows([entry] for entry in lines_of(text))
        for line, entry in enumerate(lines_of(text), 1):
            if (entry := entry.removeprefix("\ufeff")).strip():
                record = _record(entry, line)
                names |= dict.fromkeys(record)
                grid.add([record.get(name, "") for name in names], line)
    return tuple(names), grid


def _record(text: str, line: int) -> dict[str, str]:
    try:
        record = json.loads(
            text,
            parse_int=str,
            parse_float=_without_point,
            parse_constant=lambda word: None if word == "NaN" else word,
            object_pairs_hook=_distinct_keys,
        )
        if not isinstance(record, dict):
            raise ValueError(msg("it has no names for its values"))
        cells = _flat(record)
        "".join([*cells, *cells.values()]).encode()  # raises on a lone surrogate
    except (ValueError, RecursionError) as error:
        raise HandrailError(
            msg(
                "This line is not a record of JSON Lines: {fault}.",
                fault=library_words(
                    error.msg, "a bracket, comma or quotation mark is missing or out of place"
                )
                if isinstance(error, json.JSONDecodeError)
                else error,
            ),
            _ONE_A_LINE,
            place=on_line(line),
        ) from None
    return cells


def _without_point(number: str) -> str:
    """Programs write the code 1 as 1.0 in a column that has blanks."""
    return number.removesuffix(".0")


def _distinct_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    record: dict[str, object] = {}
    for key, value in pairs:
        if key in record:
            raise ValueError(msg("it has {key!r} twice", key=key))
        record[key] = value
    return record


def _flat(record: dict[str, object]) -> dict[str, str]:
    """The cells of a record, in which a block within it gives columns such as `site.name`."""
    pairs: list[tuple[str, object]] = []
    for key, value in record.items():
        if isinstance(value, dict):
            pairs += [(f"{key}.{inner}", cell) for inner, cell in _flat(value).items()]
        else:
            pairs.append((key, value))
    return {key: cell_text(value) for key, value in _distinct_keys(pairs).items()}


def read_parquet(stream: BinaryIO) -> tuple[Row, Grid]:
    """The column names and the rows, which are numbered from 1."""
    # Not pyarrow: installing that changes how pandas stores and searches all text.
    from arro3.io import read_parquet as batches_of

    remedy = "Copy it again, or save it as CSV."
    stream.seek(-len(PARQUET_SIGNATURE), SEEK_END)
    if stream.read() != PARQUET_SIGNATURE:
        raise HandrailError("The Parquet file is damaged: its end is missing.", remedy)
    grid, line = Grid(), 0
    try:
        batches = batches_of(stream)
        names = batches.schema.names
        for batch in batches:
            check_row_count(line + batch.num_rows)
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                line += 1
                grid.add(list(map(cell_text, row)), line)
    except (HandrailError, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # damage makes the library panic, which is no Exception
        raise HandrailError("The Parquet file is damaged or cannot be read.", remedy) from error
    return tuple(names), grid
