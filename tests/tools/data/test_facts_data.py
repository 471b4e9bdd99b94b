from collections import Counter

import pytest

from tools.data import facts_geography, facts_wordnet
from tools.data.countries import sovereign_countries
from tools.data.fact import Fact
from tools.data.facts import build_facts, relation_rows
from tools.data.files import DATA_FOLDER, read_rows
from tools.data.wordnet import WordNet

FACTS = read_rows(DATA_FOLDER / "facts.jsonl")


def test_a_dominant_answer_is_capped_at_a_third() -> None:
    facts = [Fact(f"no. {i}", answer) for i, answer in enumerate("x" * 30 + "yz" * 5)]
    answers = Counter(row["answer"] for row in relation_rows("letter", facts))
    assert answers == {"x": 4, "y": 4, "z": 4}


def test_an_arguable_answer_is_never_a_wrong_choice() -> None:
    facts = [
        Fact(f"no. {i}", answer, frozenset("x" if answer == "w" else ""))
        for i, answer in enumerate("wxyz" * 12)
    ]
    rows = relation_rows("letter", facts)
    assert {row["answer"] for row in rows} == set("wxyz")
    assert not any({"w", "x"} <= set(row["choices"]) for row in rows)


def test_a_name_may_not_hold_its_answer() -> None:
    assert Fact("Mexico", "Mexico City").gives_away("Mexico City")
    assert Fact("South Africa", "Africa").gives_away("Africa")
    assert not Fact("C", "carbon").gives_away("carbon")


def test_a_city_with_a_notable_namesake_is_left_out() -> None:
    towns = [
        ("Córdoba", 300_000, "Spain"),
        ("Cordoba", 900_000, "Argentina"),
        ("Paris", 2_000_000, "France"),
        ("Paris", 25_000, "Texas"),
    ]
    assert list(facts_geography.locate(["Córdoba", "Paris", "Nowhere"], towns)) == [
        Fact("Paris", "France", frozenset({"France", "Texas"}))
    ]


def test_unclear_countries_are_left_out() -> None:
    countries = [sovereign_countries()[code] for code in ("BE", "BO", "TR")]
    assert [f.subject for f in facts_geography.languages(countries)] == ["Turkey"]
    assert [f.subject for f in facts_geography.continents(countries)] == ["Belgium", "Bolivia"]
    assert [f.answer for f in facts_geography.capitals(countries)] == ["Brussels", "Ankara"]


def test_a_word_with_senses_in_two_categories_is_left_out(wordnet: WordNet) -> None:
    facts = facts_wordnet.kinds(wordnet, ["an owl", "a dolphin", "a rock"], facts_wordnet.ANIMALS)
    assert list(facts) == [Fact("an owl", "bird")]


def test_the_file_has_enough_facts_in_enough_relations() -> None:
    sizes = Counter(row["relation"] for row in FACTS)
    assert 1000 < len({(row["relation"], row["subject"]) for row in FACTS}) == len(FACTS) <= 1100
    assert len(sizes) >= 12
    assert min(sizes.values()) >= 30


def test_no_subject_holds_a_choice() -> None:
    assert [r for r in FACTS if any(c.lower() in r["subject"].lower() for c in r["choices"])] == []


def test_only_the_answer_borders_the_subject() -> None:
    countries = {country.name: country for country in sovereign_countries().values()}
    for row in (row for row in FACTS if row["relation"] == "border"):
        code = countries[row["subject"]].code
        assert [c for c in row["choices"] if code in countries[c].neighbours] == [row["answer"]]


@pytest.mark.parametrize(
    ("relation", "subject", "answer"),
    [
        ("capital", "Australia", "Canberra"),
        ("currency", "Japan", "yen"),
        ("element", "Fe", "iron"),
        ("language", "Austria", "German"),
        ("occupation", "Mozart", "composer"),
        ("state_capital", "Texas", "Austin"),
    ],
)
def test_known_facts(relation: str, subject: str, answer: str) -> None:
    found = [r["answer"] for r in FACTS if (r["relation"], r["subject"]) == (relation, subject)]
    assert found == [answer]


def test_the_builder_reproduces_the_file(wordnet: WordNet) -> None:
    assert build_facts(wordnet) == FACTS
