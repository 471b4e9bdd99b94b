"""Several real processes, over gloo, give one process's results."""

from pathlib import Path

import pytest

from harness.reporting.storage import read_results
from tests.support.processes import TORCHRUN, TWO_PROCESSES, finish, free_port, start
from tests.support.tasks import ROWS, logprobs, read_samples, run, write_task

SECOND_PROCESS_RAISES = """
import os, sys
from harness import cli
from harness.scoring.runner import Runner
if os.environ["RANK"] == "1":
    Runner.answer = lambda self, batch: 1 / 0
sys.exit(cli.main(sys.argv[1:]))
"""


@pytest.fixture
def tasks():
    return [
        write_task(ROWS, "seven", num_fewshot=2),
        write_task(ROWS[:1], "one", output_type="fill_mask"),
        write_task([ROWS[3], ROWS[3]], "twins"),
    ]


def eval_words(tasks, model):
    return [
        "eval",
        "--tasks",
        *tasks,
        "--model",
        model,
        "--log_samples",
        "--no_cache",
        "--device",
        "cpu",
    ]


def assert_as_one_process(tasks, model, processes=2):
    assert {file.result.run.processes for file in read_results([Path("results")])} == {processes}
    for task in tasks:
        found, expected = read_samples("results", task.stem), run(task, model, device="cpu")[1]
        assert [sample["id"] for sample in found] == [sample["id"] for sample in expected]
        assert logprobs(found) == pytest.approx(logprobs(expected), abs=1e-3)


def test_one_flag_launches_the_processes(tasks, saved):
    finish(start("-m", "harness", *eval_words(tasks, saved("gpt2")), "--num_processes", 2))
    assert_as_one_process(tasks, saved("gpt2"))


def test_two_nodes_on_loopback(tasks, saved):
    launch = [*TORCHRUN, "--nnodes=2", "--master-addr=127.0.0.1", f"--master-port={free_port()}"]
    words = ["-m", "harness", *eval_words(tasks, saved("bert"))]
    for node in [start(*launch, f"--node-rank={rank}", *words) for rank in (0, 1)]:
        finish(node)
    assert_as_one_process(tasks, saved("bert"))


def test_accelerate_launch(tasks, saved):
    # Only this mode starts several processes without MPI. With no GPU, they use the CPU.
    launch = ["-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes=2"]
    words = eval_words(tasks, saved("t5"))
    finish(start(*launch, f"--main_process_port={free_port()}", "-m", "harness", *words))
    assert_as_one_process(tasks, saved("t5"))


def test_when_one_process_raises_all_fail_and_nothing_is_written(tasks, saved):
    Path("failing.py").write_text(SECOND_PROCESS_RAISES)
    process = start(*TWO_PROCESSES, "failing.py", *eval_words(tasks, saved("gpt2")))
    assert "Error: Process 1: ZeroDivisionError" in finish(process, succeeds=False)
    assert not list(Path("results").rglob("*.json*"))
