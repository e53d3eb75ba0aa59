"""Writes battlecalc/_commands.py: a function for each command, from the command's own declaration."""

import builtins
import importlib
import keyword
import sys
import textwrap
from pathlib import Path
from typing import Any

Declaration = dict[str, Any]

HEAD = '''"""A function for each command. write_commands.py makes this file from their declarations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, overload

from ._arguments import as_span
from ._calls import ask, ask_for_table, ask_for_text
from ._errors import InputError, Note, Problem
from ._result import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from pandas import DataFrame

Document = str | PathLike[str] | Mapping[str, Any] | Iterable[Any]
'''

TYPES = {
    "flag": "bool",
    "text": "str",
    "path": "str | PathLike[str]",
    "whole": "float | str",
    "number": "float | str",
    "assignment": "str",
    "document": "Document",
}

# For the commands whose rows can be worked out in shards.
SPREADING = {
    "executor: Executor | None = None": "Where to work the rows out. Files go with them",
    "shards: int = 32": "How many tasks the executor is given",
}


def keyword_of(option: Declaration) -> str:
    name: str = option["name"]
    return name + "_" if keyword.iskeyword(name) else name


def is_span(option: Declaration) -> bool:
    return bool(option["value"].startswith("LOW..HIGH"))


def value_of(option: Declaration) -> str:
    return f"as_span({keyword_of(option)})" if is_span(option) else keyword_of(option)


def type_of(option: Declaration) -> str:
    if is_span(option):
        return "str | range | tuple[float | str, ...]"
    one = f"Literal{option['choices']}" if option["choices"] else TYPES[option["takes"]]
    if option["takes"] == "assignment":
        return "Mapping[str, Any] | Iterable[str] | str"
    return f"{one} | Iterable[{one}]" if option["repeats"] and one != "Document" else one


def parameter(option: Declaration) -> str:
    if option["required"]:
        return f"{keyword_of(option)}: {type_of(option)}"
    default = " = False" if option["takes"] == "flag" else " | None = None"
    return f"{keyword_of(option)}: {type_of(option)}{default}"


def signature(command: Declaration, more: list[str], gives: str, format_as: str = "") -> str:
    """`format_as` stands in for the parameter that chooses a format, which decides what is returned."""
    operand = command["operand"]
    first = [parameter(operand), "*"] if operand else ["*"]
    if operand and operand["repeats"]:
        first = [f"*{keyword_of(operand)}: {TYPES[operand['takes']]}"]
    named = [format_as if format_as and o["name"] == "format" else parameter(o) for o in command["options"]]
    lines = "".join(f"    {line},\n" for line in first + named + more)
    return f"def {command['name']}(\n{lines}) -> {gives}:"


def docstring(command: Declaration, options: list[Declaration], more: list[str], returns: str) -> str:
    helps = [f"{keyword_of(option)}: {option['help']}." for option in options]
    helps += [f"{line.split(':')[0]}: {SPREADING[line]}." for line in more]
    listed = "\n".join(
        textwrap.fill(line, 96, initial_indent=" " * 4, subsequent_indent=" " * 8) for line in helps
    )
    parts = [
        command["summary"] + ".",
        textwrap.fill(command["description"], 96),
        f"Args:\n{listed}",
        f"Returns:\n    {returns}",
        "Raises:\n    InputError: The input is wrong, or past a limit.",
    ]
    text = "\n\n".join(part for part in parts if part).replace("\\", "\\\\")
    return textwrap.indent(f'"""{text}\n"""', " " * 4)


def not_in_shards(options: list[Declaration]) -> list[str]:
    excluded = next(option["excludes"] for option in options if option["name"] == "shard")
    return ["shard", *excluded, *(option["name"] for option in options if "shard" in option["excludes"])]


def function(command: Declaration) -> str:
    options = [option for option in [command["operand"], *command["options"]] if option]
    by_name = {option["name"]: option for option in options}
    given = "".join(f"        {option['name']!r}: {value_of(option)},\n" for option in options)
    arguments = f"{command['name']!r}, {{\n{given}    }}"
    if "format" not in by_name:
        words = docstring(command, options, [], "The text.")
        return f"{signature(command, [], 'str')}\n{words}\n    return ask_for_text({arguments})\n"

    more, gives, call, returns = [], "Result", f"ask({arguments})", "A Result"
    if "shard" in by_name:
        more, gives = [*SPREADING], "DataFrame"
        call = f"ask_for_table({arguments}, executor, shards, {not_in_shards(options)})"
        returns = "A DataFrame, or without pandas a Result"
    return (
        f"@overload\n{signature(command, more, gives, 'format: None = None')} ...\n"
        f"@overload\n{signature(command, more, 'str', 'format: ' + type_of(by_name['format']))} ...\n"
        f"{signature(command, more, 'Any')}\n"
        f"{docstring(command, options, more, returns + '. With a format, the text in that format.')}\n"
        f"    return {call}\n"
    )


def main() -> None:
    commands = importlib.import_module("_core").commands()
    # `import *` must leave Python's own `list` alone.
    functions = [command["name"] for command in commands if not hasattr(builtins, command["name"])]
    names = f"__all__ = {['InputError', 'Note', 'Problem', 'Result', *functions]}\n"
    Path(sys.argv[1]).write_text("\n\n".join([HEAD, names, *map(function, commands)]), encoding="utf-8")


if __name__ == "__main__":
    main()
