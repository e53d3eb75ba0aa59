"""What a command returns."""

from __future__ import annotations

import html
import json
import threading
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._errors import InputError, Problem

if TYPE_CHECKING:
    from pandas import DataFrame

Format = Literal["text", "json", "csv", "markdown", "html"]


class Result(Mapping[str, Any]):
    """A command's answer. It has the keys of the command's JSON, as items and as attributes.

    Printing it, or ending a notebook's cell with it, shows its report.
    """

    def __init__(self, call: _core.Call | None, written: dict[str, str] | None = None) -> None:
        self._call = call
        self._written = written or {}
        self._writing = threading.Lock()

    def render(self, format: Format = "text") -> str:
        """The answer as the command line prints it in this format."""
        with self._writing:
            if format not in self._written:
                if self._call is None:
                    raise ValueError(f"an answer from another process has only {', '.join(self._written)}")
                self._written[format] = _core.write(self._call, format)
            return self._written[format]

    @cached_property
    def metrics(self) -> dict[str, Any]:
        """A fight's figures by name. One that has no meaning for this fight is None."""
        metrics: dict[str, Any] = (self._call and _core.metrics(self._call)) or self.__getattr__("metrics")
        return metrics

    def to_pandas(self) -> DataFrame:
        """Its rows or, for one fight, a row of its metrics. The other keys are in the frame's `attrs`."""
        import pandas

        if "rows" not in self:
            return pandas.DataFrame([self.metrics], dtype=float)
        names = [column["name"] for column in self["columns"]]
        frame = pandas.DataFrame(self["rows"], columns=names)
        # A column with no value, such as an exact answer's errors, is of floats, as it is when read from CSV.
        frame = frame.astype({name: float for name, empty in frame.isna().all().items() if empty})
        frame.attrs = {key: value for key, value in self.items() if key != "rows"}
        return frame

    def distribution(self, name: str = "duration") -> DataFrame:
        """One of a fight's distributions, with each bin's `low` and `high` ends, `chance` and `at_least`."""
        import pandas

        if name not in self.distributions:
            known = ", ".join(self.distributions)
            raise InputError([Problem(f"this fight has no distribution {name!r}; it has {known}")])
        found = self.distributions[name]
        frame = pandas.DataFrame(found["bins"], columns=["low", "high", "chance", "at_least"], dtype=float)
        frame.attrs = {key: value for key, value in found.items() if key != "bins"}
        return frame

    @cached_property
    def _data(self) -> dict[str, Any]:
        data: dict[str, Any] = json.loads(self.render("json"))
        return data

    def __getitem__(self, key: str) -> Any:
        return self._data[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self._data:
            raise AttributeError(f"this answer has no {name!r}; it has {', '.join(self._data)}")
        return self._data[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._data]

    def __repr__(self) -> str:
        return self.render("text" if self._call or "text" in self._written else "json").rstrip("\n")

    def _repr_html_(self) -> str:
        return f'<pre style="line-height: 1.2">{html.escape(repr(self))}</pre>'

    def __reduce__(self) -> tuple[Any, ...]:
        if self._call is not None:
            self.render("json")
            self.render("text")
        return Result, (None, self._written)
