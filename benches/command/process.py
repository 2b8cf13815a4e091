"""Runs the command under a memory cap and a deadline, and says what it used."""

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
MEMORY_CAP = 2 << 30
DEADLINE_SECONDS = 300


@dataclass(frozen=True)
class Run:
    """How one call of `gamevision solve --json` went."""

    status: int
    lines: list[dict[str, Any]]
    errors: str
    peak_bytes: int
    cpu_seconds: float


def solve(command: Path, arguments: Sequence[str | Path]) -> Run:
    """Calls `solve --json`. A call that outlives the deadline ends with status 124."""
    limits = ["prlimit", f"--as={MEMORY_CAP}", "timeout", str(DEADLINE_SECONDS)]
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        call: list[str | Path] = [*limits, command, "solve", "--json", *arguments]
        child = subprocess.Popen(call, stdout=out, stderr=err)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        return Run(
            status=child.returncode,
            lines=[json.loads(line) for line in out],
            errors=err.read().decode(errors="replace"),
            peak_bytes=usage.ru_maxrss * 1024,
            cpu_seconds=usage.ru_utime + usage.ru_stime,
        )
