"""Python's values, as the tree of text that a command reads."""

import os
import sys
from collections.abc import Iterable, Mapping
from numbers import Integral, Number
from typing import Any

from ._errors import InputError, Problem

MAX_NESTING = 64
MAX_VALUES = 500_000


def plain_arguments(arguments: dict[str, Any]) -> dict[str, Any]:
    """Those that were given, in only None, text, lists and dicts."""
    return {
        name: _Converter(name).plain(value, 0)
        for name, value in arguments.items()
        if value is not None and value is not False
    }


class _Converter:
    """It keeps to the limits on a file, so a list that holds itself or never ends is refused."""

    def __init__(self, option: str) -> None:
        self.option = option
        self.values = 0

    def plain(self, value: Any, depth: int) -> Any:
        self.values += 1
        if depth > MAX_NESTING or self.values > MAX_VALUES:
            raise self.refusal(f"this is past the limit of {MAX_NESTING} levels or {MAX_VALUES} values")
        if value is None or isinstance(value, str):
            return value
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, (int, Integral)):
            return str(int(value))
        if isinstance(value, float):
            return repr(float(value)).removesuffix(".0")
        if isinstance(value, (dict, Mapping)):
            return {str(key): self.plain(item, depth + 1) for key, item in value.items()}
        return self.other(value, depth)

    def other(self, value: Any, depth: int) -> Any:
        if isinstance(value, (os.PathLike, bytes)):
            return os.fsencode(value)
        if isinstance(value, range) and value:
            return f"{value[0]}..{value[-1]}:{abs(value.step)}"
        if isinstance(value, getattr(sys.modules.get("pandas"), "DataFrame", ())):
            return self.plain(_units_of(value), depth)
        if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
            return self.plain(value.tolist(), depth + 1)
        if isinstance(value, Iterable):
            return [self.plain(item, depth + 1) for item in value]
        if isinstance(value, Number) and not isinstance(value, complex):
            return self.plain(float(value), depth)  # type: ignore[arg-type]
        raise self.refusal(f"a value of the type {type(value).__name__} has no meaning here")

    def refusal(self, message: str) -> InputError:
        return InputError([Problem(message, self.option)])


def _units_of(frame: Any) -> list[dict[str, Any]]:
    """A unit for each row, without its empty cells. An index of words holds the names."""
    if frame.index.name is not None and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    elif frame.index.inferred_type == "string" and "name" not in (str(key).lower() for key in frame.columns):
        frame = frame.rename_axis("name").reset_index()
    if frame.columns.has_duplicates:
        raise InputError(
            [Problem(f"the column {frame.columns[frame.columns.duplicated()][0]!r} is there twice")]
        )
    return [
        {key: cell for key, cell in row.items() if filled[key]}
        for row, filled in zip(frame.to_dict("records"), frame.notna().to_dict("records"), strict=True)
    ]
