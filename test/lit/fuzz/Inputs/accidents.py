"""Does to a running campaign what users and machines do.

The arguments are a `lockstep fuzz` command that soon has a finding.
"""

import ctypes
import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36


def start(out, *options, **settings):
    return subprocess.Popen(
        [*sys.argv[1:], "--json", "--out", out, *(options or ("--time", "300"))],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        **settings,
    )


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def start_and_find(out):
    campaign = start(out)
    assert any(line.startswith("found:") for line in campaign.stderr)
    return campaign


def children(pid):
    """Oldest first."""
    try:
        listed = Path(f"/proc/{pid}/task/{pid}/children").read_text()
    except OSError:
        return []
    return [int(child) for child in listed.split()]


def finish(campaign, status=1):
    """Gives the counts, and the rest of standard error."""
    output, errors = campaign.communicate()
    assert campaign.returncode == status, (campaign.returncode, errors)
    return json.loads(output.splitlines()[-1]), errors


def expect_no_orphans():
    def reap():
        try:
            os.waitpid(-1, os.WNOHANG)
        except ChildProcessError:
            return True
        return False

    wait_for(reap)


def load(out):
    (finding,) = Path(out, "findings").iterdir()
    assert "arith.subi" in (finding / "before.mlir").read_text()
    return json.loads((finding / "case.json").read_text())


def interrupt(out):
    campaign = start_and_find(out)
    os.killpg(campaign.pid, signal.SIGINT)
    counts, _ = finish(campaign)
    assert counts["findings"] == 1 and counts["errors"] == 0


def kill_worker_and_keeper(out):
    campaign = start_and_find(out)
    (keeper,) = children(campaign.pid)
    worker = children(keeper)[0]
    os.kill(worker, signal.SIGKILL)
    assert any("a worker was killed" in line for line in campaign.stderr)
    os.kill(keeper, signal.SIGKILL)
    assert any("is started again" in line for line in campaign.stderr)
    campaign.terminate()
    counts, _ = finish(campaign)
    assert counts["findings"] == 1 and counts["errors"] == 0


def kill_parent_and_resume(out):
    campaign = start_and_find(out)
    campaign.kill()
    campaign.communicate()
    expect_no_orphans()
    before = load(out)
    finish(start(out, "--runs", "50"))
    assert load(out)["count"] > before["count"]


def share_a_folder(out):
    for campaign in [start(out, "--runs", "100") for _ in range(2)]:
        assert finish(campaign)[0]["findings"] == 1
    assert len(list(Path(out, "runs").iterdir())) == 2


def fill_the_disk(out):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (700, 700))

    _, errors = finish(start(out, preexec_fn=limit), status=2)
    assert "File too large" in errors, errors
    assert not list(Path(out, "findings").iterdir())
    finish(start(out, "--runs", "50"))


# Whatever outlives a campaign becomes this process's child.
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
for accident in (
    interrupt,
    kill_worker_and_keeper,
    kill_parent_and_resume,
    share_a_folder,
    fill_the_disk,
):
    print(accident.__name__, flush=True)
    accident(accident.__name__)
    expect_no_orphans()
    assert load(accident.__name__)["kind"] == "miscompile"
