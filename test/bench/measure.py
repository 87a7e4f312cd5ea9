"""What every benchmark uses: timing a command, and printing it beside its peer."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Timing:
    cpu: float
    wall: float
    peak_mib: float
    status: int
    output: str

    def counts(self):
        """The last line that `--json` printed."""
        return json.loads(self.output.splitlines()[-1])


def measure(*command, ok=(0,), repeat=1):
    """Runs a command, and gives its fastest run. CPU time includes its children."""
    runs = []
    for _ in range(repeat):
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
            start = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdout=out, stderr=err)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            out.seek(0)
            err.seek(0)
            if process.returncode not in ok:
                raise RuntimeError(
                    f"{process.args} exited with {process.returncode}:\n{err.read()[-2000:]}"
                )
            cpu = usage.ru_utime + usage.ru_stime
            peak = usage.ru_maxrss / 1024
            runs.append(Timing(cpu, wall, peak, process.returncode, out.read()))
    return min(runs, key=lambda run: run.cpu)


@dataclass
class Bench:
    """Given to each benchmark."""

    build: Path
    #: The folder of shared inputs, if one was named.
    shared: Path | None
    #: An empty folder.
    scratch: Path
    #: Multiplies how long each campaign runs.
    scale: float

    def tool(self, name="lockstep"):
        return self.build / "bin" / name

    def folder(self):
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def programs(self, *options):
        """A file of what `lockstep gen` prints."""
        path = self.folder() / "programs.mlir"
        path.write_text(measure(self.tool(), "gen", *options).output)
        return path

    def fuzz(self, *options, seconds=None, runs=None, jobs=1, seed=1, out=None):
        if runs:
            limit = ("--runs", int(runs * self.scale))
        else:
            limit = ("--time", seconds * self.scale)
        return measure(
            *(self.tool(), "fuzz", "--json", "--out", out or self.folder()),
            *(*limit, "--jobs", jobs, "--seed", seed, *options),
            ok=(0, 1, 3),
        )


def row(what, ours, peer, theirs, unit="ms"):
    """Prints our figure, the peer's or the floor's, and the first over the second."""
    ratio = f"{ours / theirs:8.2f}x" if theirs else "        -"
    print(
        f"  {what:44} {ours:10,.1f}  {peer:30} {theirs:10,.1f} {unit:9}{ratio}",
        flush=True,
    )


def compare(what, ours, peer, theirs):
    """A row of the CPU times of two `Timing`s."""
    row(what, ours.cpu * 1000, peer, theirs.cpu * 1000)
