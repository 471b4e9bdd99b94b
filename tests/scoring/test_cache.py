"""The cache of scores, and going on after an interruption."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import harness
from harness.scoring import checkpoint, store
from harness.scoring.runner import Runner
from tests.support.models import BERT, save
from tests.support.processes import finish, start
from tests.support.tasks import ROWS, logprobs, read_samples, run, write_task

KILLED_AT_THE_THIRD_BATCH = """
import os, sys
from harness import cli
from harness.scoring import runner, store
store._FLUSH_SECONDS, answer, batches = 0, runner.Runner.answer, []
def dying(self, batch):
    batches.append(batch)
    return os.kill(os.getpid(), 9) if len(batches) == 3 else answer(self, batch)
runner.Runner.answer = dying
cli.main(sys.argv[1:])
"""


def computed(*arguments, **options):
    return run(*arguments, **options)[0].run.queries_computed


def test_an_unchanged_rerun_does_not_load_the_model(saved, monkeypatch):
    task = write_task(ROWS)
    first, samples = run(task, saved("gpt2"))
    monkeypatch.setattr(checkpoint, "load_weights", None)
    second, again = run(task, saved("gpt2"))
    assert (second.metrics, second.model, again) == (first.metrics, first.model, samples)


def test_any_change_to_the_model_or_the_prompts_misses(saved, tmp_path):
    folder, task = (
        shutil.copytree(saved("gpt2"), tmp_path / "model"),
        write_task(ROWS, include="base.yaml"),
    )
    (tmp_path / "base.yaml").write_text("description: ''")
    total = computed(task, folder)
    for model_args in ("dtype=bfloat16", "add_bos_token=true", f"tokenizer={BERT}"):
        assert computed(task, folder, model_args=model_args) == total
    (tmp_path / "base.yaml").write_text("description: 'Think. '")
    assert computed(task, folder) == total
    assert computed(task, save("gpt2", folder, seed=1)) == total
    assert computed(task, folder) == 0
    assert computed(task, folder, cache=False) == total


def test_a_task_is_the_same_whatever_ran_before_it(saved):
    a, b = write_task(ROWS[:5], "a", num_fewshot=1), write_task(ROWS[2:], "b", num_fewshot=2)
    found = [harness.evaluate(t, saved("gpt2"), cache=False)["b"] for t in ([a, b], [b, a], [b])]
    assert len({json.dumps(r.model_dump(exclude={"run"})) for r in found}) == 1


def test_tasks_share_queries_even_without_the_cache(saved):
    found = harness.evaluate(
        [write_task(ROWS, "a"), write_task(ROWS, "b")], saved("gpt2"), cache=False
    )
    assert found["b"].run.queries_computed == 0


def test_a_prefix_is_computed_once_across_tasks(saved, tmp_path, monkeypatch):
    fed, answer = [], Runner.answer
    monkeypatch.setattr(Runner, "answer", lambda own, b: fed.append(b) or answer(own, b))
    wordings = {"a": "text", "b": "{{ text | replace('[MASK]', 'not [MASK]') }}"}
    tasks = [write_task(ROWS, name, doc_to_text=text) for name, text in wordings.items()]
    options = {"cache": False, "log_samples": True, "output_path": tmp_path / "out"}
    together = harness.evaluate(tasks, saved("gpt2"), **options)["b"]
    assert len(fed) == 1
    alone, samples = run(tasks[1], saved("gpt2"), cache=False)
    assert logprobs(read_samples(tmp_path / "out", "b")) == pytest.approx(
        logprobs(samples), abs=1e-4
    )
    assert (together.run.queries_computed, together.run.queries_cached) == (len(fed[1]), 0)
    assert together.metrics == alone.metrics


@pytest.mark.parametrize("damage", ["garbage", "truncated", "values"])
def test_a_damaged_cache_is_rebuilt(saved, damage):
    task = write_task(ROWS)
    expected, ((path, *_),) = logprobs(run(task, saved("gpt2"))[1]), store.cache_files()
    if damage == "values":
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("UPDATE scores SET value = zeroblob(4)")
    else:
        path.write_bytes(b"garbage" * 999 if damage == "garbage" else path.read_bytes()[:20_000])
    assert logprobs(run(task, saved("gpt2"))[1]) == pytest.approx(expected, abs=1e-4)
    assert computed(task, saved("gpt2")) == 0


def test_runs_can_share_a_cache(tmp_path):
    def fill(number):
        with closing(store.Store(tmp_path / "shared.sqlite")) as own:
            for step in range(10):
                own.put([(bytes([number, step]), b"score")])
                own.flush()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fill, range(4)))
    with closing(store.Store(tmp_path / "shared.sqlite")) as reader:
        keys = [bytes([n, step]) for n in range(4) for step in range(10)]
        assert dict(reader.get(keys)) == dict.fromkeys(keys, b"score")


def test_a_full_disk_is_a_clear_error_and_keeps_what_was_stored(tmp_path):
    with closing(store.Store(tmp_path / "full.sqlite")) as own:
        own.put([(b"kept", b"score")])
        own.flush()
        own._connection.execute("PRAGMA max_page_count = 4")
        own.put([(b"large", bytes(1_000_000))])
        with pytest.raises(harness.HarnessError, match=r"full.*Free some space"):
            own.flush()
        assert dict(own.get([b"kept"])) == {b"kept": b"score"}


def test_ctrl_c_keeps_the_finished_batches(saved, cli, monkeypatch):
    task, answer, batches = write_task(ROWS), Runner.answer, []

    def interrupted(self, batch):
        batches.append(batch)
        if len(batches) == 3:
            raise KeyboardInterrupt
        return answer(self, batch)

    monkeypatch.setattr(Runner, "answer", interrupted)
    cli("eval", "--tasks", task, "--model", saved("gpt2"), "--batch_size", 1, status=130)
    assert run(task, saved("gpt2"))[0].run.queries_cached == 2


def test_kill_9_keeps_the_finished_batches(saved, tmp_path):
    words = [
        "eval",
        "--tasks",
        (task := write_task(ROWS)),
        "--model",
        saved("gpt2"),
        "--batch_size",
        1,
    ]
    finish(start("-c", KILLED_AT_THE_THIRD_BATCH, *words), succeeds=False)
    assert not list(tmp_path.glob("results/*/*"))
    assert run(task, saved("gpt2"), device="cpu")[0].run.queries_cached == 2


def test_the_cache_command_shows_and_clears(saved, cli):
    task = write_task(ROWS)
    total = computed(task, saved("gpt2"))
    computed(task, saved("bert"))
    assert "hf:gpt2 (float32)" in cli("cache").out
    cli("cache", "clear", "--model", "gpt2")
    assert (computed(task, saved("gpt2")), computed(task, saved("bert"))) == (total, 0)
