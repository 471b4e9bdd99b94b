from pathlib import Path

import pytest

from tools.data.wordnet import WordNet

LICENCE = "  1 The licence is indented.\n"
FILES = {
    "data.adj": "00000001 00 a 02 big(a) 0 large 0 001 ! 00000002 a 0102 | of great size\n"
    "00000002 00 a 02 small 0 little 0 000 | of slight size\n",
    "index.adj": "big a 1 1 ! 1 1 00000001\n",
    "data.noun": "00000001 00 n 01 world 0 002 ~i 00000002 n 0000 ~ 00000003 n 0000 | a planet\n"
    "00000002 00 n 01 Red_Planet 0 001 @i 00000001 n 0000 | Mars\n"
    "00000003 00 n 01 giant 0 001 @ 00000001 n 0000 | a large planet\n",
    "index.noun": "red_planet n 1 1 @ 1 0 00000002\nbig n 1 0 1 0 00000003\n",
}


@pytest.fixture
def tiny(tmp_path: Path) -> WordNet:
    for kind in ("data", "index"):
        for pos in ("adj", "adv", "noun", "verb"):
            name = f"{kind}.{pos}"
            (tmp_path / name).write_text(LICENCE + FILES.get(name, ""))
    return WordNet(tmp_path)


def test_an_antonym_is_one_lemma_of_its_synset(tiny: WordNet) -> None:
    (big,) = tiny.senses("big", "adjective")
    assert big.lemmas == ("big", "large")
    assert tiny.antonyms(big) == ["little"]


def test_instance_links_lead_to_sisters_and_ancestors(tiny: WordNet) -> None:
    (mars,) = tiny.senses("Red Planet", "noun")
    assert [sister.lemmas for sister in tiny.sisters(mars)] == [("giant",)]
    assert [ancestor.lemmas for ancestor in tiny.ancestors(mars)] == [("world",)]


def test_the_main_part_of_speech_has_the_most_attested_senses(tiny: WordNet) -> None:
    assert tiny.is_mainly("big", "adjective")
    assert not tiny.is_mainly("big", "noun")


def test_an_unknown_word_has_no_senses(tiny: WordNet) -> None:
    assert tiny.senses("blick", "noun") == []
