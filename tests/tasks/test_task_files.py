"""Task files: their keys, their YAML and their limits."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness import HarnessError
from harness.tasks.task import load_config, load_task
from harness.tasks.templates import FieldError, Template
from tests.support.tasks import ROWS, row, write_task

HEAD = "task: t\ndataset_path: rows.jsonl\noutput_type: multiple_choice\ndoc_to_text: text\n"
REST = "doc_to_choice: choices\ndoc_to_target: 0\n"


def written(text, name="t.yaml"):
    write_task(ROWS, "rows")
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)


def test_yaml_choices_stay_as_written():
    task = load_task(
        written(HEAD + "doc_to_choice: [yes, no, 010, 12:30, 1.50]\ndoc_to_target: no")
    )
    assert task.items[0].choices == ("yes", "no", "010", "12:30", "1.50")
    assert task.items[0].answers(0) == ["no"]


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("doc_to_choice: [true, false]\ndoc_to_target: 0", "t.yaml, line 5.*put it in quotes"),
        (REST + "doc_to_text: other", "t.yaml, line 7: the key 'doc_to_text' is repeated"),
        (REST + "slise_by: x", "t.yaml, line 7: unknown key 'slise_by'. Did you mean 'slice_by'"),
        (REST + "slice_by: [a\ntag: b", "t.yaml, line 7: not valid YAML"),
        (REST + "description: {{ text }}", "line 7.*Put the template in quotes"),
        (REST + "metric_list:\n  - metric: acc_nrom", "line 8.*Did you mean 'acc_norm'"),
        (REST + "metric_list:\n  - metric: agreement", "line 8.*needs a text named affirmative"),
        (REST + "process_docs: !function utils.clean", "line 7: process_docs: the tag !function"),
        (REST + "tag: !!python/object/apply:os.getcwd []", "never runs code"),
        (REST + "generation_kwargs: {}", "generation is not supported"),
        (REST + "include: t.yaml", "includes itself"),
        (REST + "include: absent.yaml", "line 7: the included file absent.yaml does not exist"),
        ("doc_to_choice: choices", "the key 'doc_to_target' is missing"),
        (REST + "#" * 1_000_001, "over the limit of 1,000,000 bytes"),
        (
            REST
            + "a0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
            "aliases expanded",
        ),
    ],
    ids=range(15),
)
def test_a_faulty_file_is_refused_with_its_place(rest, message):
    with pytest.raises(HarnessError, match=message):
        load_config(written(HEAD + rest))


def test_generation_is_refused_by_name():
    with pytest.raises(HarnessError, match="'generate_until' is not supported"):
        load_config(write_task(ROWS, output_type="generate_until"))


def test_includes_have_a_depth_limit():
    for depth in range(12):
        Path(f"{depth}.yaml").write_text(f"include: {depth + 1}.yaml")
    with pytest.raises(HarnessError, match="limit of 10 levels"):
        load_config(Path("0.yaml"))


def test_a_path_is_relative_to_the_file_that_wrote_it():
    Path("base").mkdir()
    write_task(ROWS, folder="base")
    task = load_task(written("include: base/probe.yaml\ntask: child\ndescription: 'Say. '"))
    assert (task.name, len(task.items), task.items[0].description) == ("child", 7, "Say. ")


@pytest.mark.parametrize(
    "source",
    [
        "{{ text.__class__.__mro__ }}",
        "{{ text | attr('__class__') }}",
        "{{ text['__class__'] }}",
        "{% include 'other' %}",
        "{{ text * 10**9 }}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ text.center(10**9) }}",
        "{{ '%999999999s' % text }}",
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% set n=namespace(s=text) %}{% for a in range(99) %}{% set n.s=n.s~n.s %}{% endfor %}",
    ],
)
def test_a_template_cannot_reach_python_hang_or_fill_memory(source):
    with pytest.raises(FieldError, match="refused"):
        Template("doc_to_text", source).text({"text": "abc"})


def test_the_limits_on_choices_and_length():
    with pytest.raises(HarnessError, match="50,001 choices"):
        load_task(write_task([row("x", *map(str, range(50_001)))]))
    with pytest.raises(HarnessError, match="limit of 200,000 characters"):
        load_task(write_task([row("x" * 200_001, "a", "b")]))


@given(st.text() | st.sampled_from(["{{ x }}", "{% if %}", "[Y]", "Côte d'Ivoire", "<b>&", "\\1"]))
def test_a_field_stays_text(value):
    assert Template("doc_to_text", "In {{ field }}.").text({"field": value}) == f"In {value}."
