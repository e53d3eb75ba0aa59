"""Puts a request to a command, here or in shards on an executor."""

from __future__ import annotations

import importlib.util
import json
import pickle
import warnings
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import plain_arguments
from ._errors import InputError, Note, Problem
from ._result import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor


def ask(command: str, arguments: dict[str, Any]) -> Result | str:
    plain = plain_arguments(arguments)
    call = _core.Call(command, plain, None)
    answer = call.write(plain["format"].lower()) if "format" in plain else Result(call)
    _tell(call)
    return answer


def ask_for_text(command: str, arguments: dict[str, Any]) -> str:
    call = _core.Call(command, plain_arguments(arguments), None)
    text = call.write("text")
    _tell(call)
    return text


def ask_for_table(
    command: str, arguments: dict[str, Any], executor: Executor | None, shards: int, not_in_shards: list[str]
) -> Any:
    plain = plain_arguments(arguments)
    if shards < 1:
        raise InputError([Problem("there must be one shard or more", "shards")])
    if executor is not None and (
        whole := [option for option in (*not_in_shards, "format") if option in plain]
    ):
        warnings.warn(
            f"'{whole[0]}' cannot be split into shards, so the work is done here", Note, stacklevel=3
        )
        executor = None
    # This finds the mistakes and reads the files. No row is worked out until it is written.
    call = _core.Call(command, plain, None)
    if "format" in plain:
        answer: Any = call.write(plain["format"].lower())
    elif executor is None:
        answer = Result(call, {"json": call.write("json")})
    else:
        job = pickle.dumps((command, plain, call.files()))
        answer = Result(call, {"json": _gather(executor, job, shards)})
    _tell(call)
    return answer.to_pandas() if "format" not in plain and importlib.util.find_spec("pandas") else answer


def work_out_shard(job: bytes, shard: str) -> str:
    """What a worker runs. The job is one string of bytes, so that no scheduler looks inside it for tasks."""
    command, arguments, files = pickle.loads(job)
    return _core.Call(command, {**arguments, "shard": shard}, files).write("json")


def _gather(executor: Executor, job: bytes, shards: int) -> str:
    """The shards' tables, joined in order."""
    futures = [executor.submit(work_out_shard, job, f"{number}/{shards}") for number in range(1, shards + 1)]
    try:
        tables = [json.loads(future.result()) for future in futures]
    except BaseException:
        for future in futures:
            future.cancel()
        raise
    rows = [row for table in tables for row in table["rows"]]
    # A note counts only its own shard's rows.
    notes = dict.fromkeys(f"In a shard: {note}" for table in tables for note in table["notes"])
    return json.dumps({**tables[0], "rows": rows, "notes": [*notes]})


def _tell(call: _core.Call) -> None:
    for note in dict.fromkeys(call.take_notes()):
        warnings.warn(note, Note, stacklevel=4)
