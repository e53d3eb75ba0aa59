"""Puts a request to a command, here or in shards on an executor."""

from __future__ import annotations

import importlib.util
import json
import pickle
import uuid
import warnings
from typing import TYPE_CHECKING, Any

from . import _core
from ._arguments import plain_arguments
from ._errors import InputError, Note, Problem
from ._result import Result

if TYPE_CHECKING:
    from concurrent.futures import Executor

IN_A_SHARD = "In a shard: "

# An executor cannot stop a task that has begun, so the shards that run in this process are kept track of.
_running_shards: dict[_core.Call, uuid.UUID] = {}
_abandoned_jobs: set[uuid.UUID] = set()


def ask(command: str, arguments: dict[str, Any]) -> Result | str:
    plain = plain_arguments(arguments)
    call = _core.start(command, plain, None)
    answer = _core.write(call, plain["format"].lower()) if "format" in plain else Result(call)
    _tell(call, answer)
    return answer


def ask_for_text(command: str, arguments: dict[str, Any]) -> str:
    __tracebackhide__ = True  # pytest shows a check's misses, and not this code.
    call = _core.start(command, plain_arguments(arguments), None)
    text = _core.write(call, "text")
    _tell(call, text)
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
    call = _core.start(command, plain, None)
    if "format" in plain:
        answer: Any = _core.write(call, plain["format"].lower())
    elif executor is None:
        answer = Result(call, {"json": _core.write(call, "json")})
    else:
        job = pickle.dumps((command, plain, _core.files(call)))
        answer = Result(call, {"json": _gather(executor, job, shards)})
    _tell(call, answer)
    return answer.to_pandas() if "format" not in plain and importlib.util.find_spec("pandas") else answer


def work_out_shard(job_id: uuid.UUID, job: bytes, shard: str) -> str:
    """What a worker runs. The job is one string of bytes, so that no scheduler looks inside it for tasks."""
    command, arguments, files = pickle.loads(job)
    call = _core.start(command, {**arguments, "shard": shard}, files)
    _running_shards[call] = job_id
    try:
        return "" if job_id in _abandoned_jobs else _core.write(call, "json")
    finally:
        del _running_shards[call]


def _gather(executor: Executor, job: bytes, shards: int) -> str:
    """The shards' tables, joined in order."""
    job_id = uuid.uuid4()
    futures = []
    try:
        for number in range(1, shards + 1):
            futures.append(executor.submit(work_out_shard, job_id, job, f"{number}/{shards}"))
        tables = [json.loads(future.result()) for future in futures]
    except BaseException:
        _abandoned_jobs.add(job_id)
        for future in futures:
            future.cancel()
        for call, its_job in _running_shards.copy().items():
            if its_job == job_id:
                _core.stop(call)
        raise
    rows = [row for table in tables for row in table["rows"]]
    # A note counts only its own shard's rows.
    notes = dict.fromkeys(IN_A_SHARD + note for table in tables for note in table["notes"])
    return json.dumps({**tables[0], "rows": rows, "notes": [*notes]})


def _tell(call: _core.Call, answer: Result | str) -> None:
    notes = _core.take_notes(call)
    # Nobody reads a frame's attrs, so a missing unit is told too. One fight has no such note.
    if isinstance(answer, Result) and _core.metrics(call) is None:
        of_table = (
            note.removeprefix(IN_A_SHARD).removeprefix("Warning: ") for note in answer.get("notes", ())
        )
        notes += [note for note in of_table if note.lower().startswith("left out")]
    for note in dict.fromkeys(notes):
        warnings.warn(note, Note, stacklevel=4)
