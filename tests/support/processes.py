"""Real processes."""

import os
import socket
import subprocess
import sys

from tests.support.tasks import ROOT

TORCHRUN = ["-m", "torch.distributed.run"]
TWO_PROCESSES = [*TORCHRUN, "--standalone", "--local-addr=127.0.0.1", "--nproc-per-node=2"]


def start(*words, **variables):
    command = [sys.executable, *map(str, words)]
    environment = os.environ | {"PYTHONPATH": str(ROOT), "CUDA_VISIBLE_DEVICES": ""} | variables
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return subprocess.Popen(command, env=environment, text=True, **pipes)


def finish(process, *, succeeds=True):
    try:
        output, _ = process.communicate(timeout=300)
    finally:
        process.terminate()
    assert (process.returncode == 0) == succeeds, output
    return output


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
