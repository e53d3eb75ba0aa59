"""Python's values, as the tree of text that a command reads."""

import math
import os
import sys
from collections.abc import Iterable, Mapping
from numbers import Integral, Number, Real
from typing import Any

from ._errors import InputError, Problem

MAX_NESTING = 64
MAX_VALUES = 500_000
# Below these keys a dict is a unit's row, in which NaN is an empty cell. Anywhere else it is a mistake.
UNIT_KEYS = {"attacker", "defender", "waves", "roster", "units", "items", "against"}
# Each of these options lists documents, among which a list is a roster.
DOCUMENT_LISTS = {"inputs", "files"}


def plain_arguments(arguments: dict[str, Any]) -> dict[str, Any]:
    """Those that were given, in only None, text, lists and dicts."""
    return {
        name: _Converter(name).plain(value, 0, name in UNIT_KEYS)
        for name, value in arguments.items()
        if value is not None and value is not False
    }


def as_span(value: Any) -> Any:
    """`(40, 80)` as `40..80`, and `(40, 80, 5)` as `40..80:5`."""
    if not isinstance(value, (tuple, list)):
        return value
    if len(value) not in (2, 3):
        raise InputError([Problem("a range is (low, high) or (low, high, step)", "range")])
    low, high, *step = _Converter("range").plain(value, 0, False)
    return ":".join([f"{low}..{high}", *step])


class _Converter:
    """It keeps to the limits on a file, so a list that holds itself or never ends is refused."""

    def __init__(self, option: str) -> None:
        self.option = option
        self.values = 0

    def plain(self, value: Any, depth: int, in_units: bool) -> Any:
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
            return {
                str(key): self.plain(item, depth + 1, in_units or key in UNIT_KEYS)
                for key, item in value.items()
                if not (in_units and _is_missing(item))
            }
        return self.other(value, depth, in_units)

    def other(self, value: Any, depth: int, in_units: bool) -> Any:
        pandas = sys.modules.get("pandas")
        if isinstance(value, (os.PathLike, bytes)):
            return os.fsencode(value)
        if isinstance(value, range) and value:
            return f"{value[0]}..{value[-1]}:{abs(value.step)}"
        if pandas and isinstance(value, pandas.DataFrame):
            return self.plain(_units_of(value), depth, True)
        if pandas and isinstance(value, pandas.Series) and value.index.inferred_type == "string":
            if in_units:
                return self.plain(_unit_of(value), depth, True)
            if self.option == "set":
                return self.plain(value.to_dict(), depth, False)
        if hasattr(value, "tolist"):  # NumPy's arrays and numbers.
            return self.plain(value.tolist(), depth + 1, in_units)
        if isinstance(value, Iterable):
            in_units = in_units or (depth == 1 and self.option in DOCUMENT_LISTS)
            return [self.plain(item, depth + 1, in_units) for item in value]
        if isinstance(value, Number) and not isinstance(value, complex):
            return self.plain(float(value), depth, in_units)  # type: ignore[arg-type]
        raise self.refusal(f"a value of the type {type(value).__name__} has no meaning here")

    def refusal(self, message: str) -> InputError:
        return InputError([Problem(message, self.option)])


def _is_missing(cell: Any) -> bool:
    if isinstance(cell, Real) and not isinstance(cell, Integral):
        return math.isnan(cell)
    return cell is None or cell is getattr(sys.modules.get("pandas"), "NA", None)


def _has_name(keys: Iterable[Any]) -> bool:
    return "name" in (str(key).lower() for key in keys)


def _unit_of(row: Any) -> dict[Any, Any]:
    """A frame's row. The words of its label are its name."""
    words = [
        part for part in (row.name if isinstance(row.name, tuple) else [row.name]) if isinstance(part, str)
    ]
    name = {"name": " ".join(words)} if words and not _has_name(row.index) else {}
    return {**name, **row.to_dict()}


def _units_of(frame: Any) -> Any:
    """A unit for each row. An index's named levels are columns, and one of words holds the names."""
    if frame.index.inferred_type == "string" and frame.index.name is None and not _has_name(frame.columns):
        frame = frame.rename_axis("name")
    if levels := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(levels)
    if frame.columns.has_duplicates:
        raise InputError(
            [Problem(f"the column {frame.columns[frame.columns.duplicated()][0]!r} is there twice")]
        )
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
