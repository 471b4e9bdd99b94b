"""The shipped tasks and benchmarks."""

import json
from pathlib import Path

import pytest

from harness.errors import DataUnavailableError
from harness.tasks.catalogue import Catalogue
from harness.tasks.items import Sample
from harness.tasks.rendering import Renderer
from harness.tasks.task import load_config, load_task

CATALOGUE = Catalogue()


def test_every_task_file_is_valid_and_has_a_summary():
    assert not CATALOGUE.unreadable
    for entry in CATALOGUE.tasks.values():
        assert Renderer(*load_config(entry.path)).config.metadata.summary


@pytest.mark.parametrize("name", ["core", "japanese", "tashiro2021_mini", "classic", "commonsense"])
def test_a_benchmark_pins_the_items_that_its_tasks_have(name):
    benchmark = CATALOGUE.benchmarks[name]
    for task, member in benchmark.tasks.items():
        try:
            loaded = load_task(CATALOGUE.tasks[task].path, Sample(per_group=benchmark.per_group))
        except DataUnavailableError:
            assert name not in ("core", "japanese")
            pytest.skip("needs its data in HARNESS_DATA")
        assert loaded.config.metadata.version == member.version
        assert member.items in (None, loaded.items_hash)


def test_the_glob_selects_the_paper_and_core_alone():
    expected = {*CATALOGUE.benchmarks["core"].tasks, *CATALOGUE.benchmarks["tashiro2021"].tasks}
    assert {selection.name for selection in CATALOGUE.select(["negation_*"])} == expected


def test_lama_is_read_in_the_layout_of_its_release(monkeypatch):
    files = {
        "TREx/P19.jsonl": [("Ada", "London"), ("Bo", "Oslo")],
        "Google_RE/place_of_death_test.jsonl": [("Cy", "Rome")],
    }
    for name, facts in files.items():
        relation = (
            {"predicate_id": "P19"}
            if "TREx" in name
            else {"pred": "/people/deceased_person/place_of_death"}
        )
        rows = [{"sub_label": s, "obj_label": o, "evidences": []} | relation for s, o in facts]
        path = Path("local/lama/data", name)
        path.parent.mkdir(parents=True)
        path.write_text("\n".join(map(json.dumps, rows)))
    monkeypatch.setenv("HARNESS_DATA", "local")
    items = load_task(CATALOGUE.tasks["negation_lama_context_really"].path).items
    assert {item.group for item in items} == {"P19", "place_of_death", "gender", "hemisphere"}
    assert items[0].choices == ("London", "Oslo")
    assert items[0].texts == tuple(
        f"Ada was born in London . In short, Ada was {word}born in [MASK] ."
        for word in ("", "not ", "really ")
    )


def test_story_cloze_is_read_from_the_users_own_csv(monkeypatch):
    Path("local/storycloze").mkdir(parents=True)
    header = ["InputStoryid", *(f"InputSentence{n}" for n in range(1, 5))]
    header += ["RandomFifthSentenceQuiz1", "RandomFifthSentenceQuiz2", "AnswerRightEnding"]
    content = ",".join(header) + "\nid1,A.,B.,C.,D.,Sad.,Glad.,2\n"
    Path("local/storycloze/cloze_test_test__spring2016 - cloze_test_ALL_test.csv").write_text(
        content
    )
    monkeypatch.setenv("HARNESS_DATA", "local")
    (item,) = load_task(CATALOGUE.tasks["transfer_story_cloze"].path).items
    assert (item.texts, item.answers(0)) == (("A. B. C. D.",), ["Glad."])
