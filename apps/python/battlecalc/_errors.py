"""What the package raises, and what it warns of."""

from collections.abc import Iterable
from typing import NamedTuple


class Problem(NamedTuple):
    """One mistake in the input. What is not known is "" or 0."""

    message: str
    path: str = ""
    """The key at fault, with lists counted from 1: `attacker.2.count`."""
    file: str = ""
    line: int = 0
    column: int = 0
    excerpt: str = ""
    """The text at fault and a caret under it, on two lines."""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part) or self.path
        return f"{place}{': ' if place else ''}{self.message}\n{self.excerpt}".rstrip()


class InputError(ValueError):
    """The input is wrong, or past a limit. `problems` lists every mistake that was found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Note(UserWarning):
    """Something to know that is no mistake, such as a roster's column that was not used."""
