from collections import Counter
from pathlib import Path

import pytest

from tools.data.files import DATA_FOLDER, read_rows
from tools.data.lexicon import GROUP_SHARES, build_lexicon, count_words, main
from tools.data.wordnet import WordNet

LEXICON = read_rows(DATA_FOLDER / "lexicon.jsonl")


def test_counts_skip_unknown_words_and_capitals_that_start_a_sentence() -> None:
    counts = count_words(["Mars is near Earth . Born <unk> in 1900 , near"])
    assert counts == {"is": 1, "near": 2, "Earth": 1, "in": 1}


def test_a_small_text_gives_the_papers_examples_and_no_impostors(wordnet: WordNet) -> None:
    words = ["fast", "Earth", "rises", "rose", "in", "are", "He", "might", "midget"]
    rows = {row["word"]: row for row in build_lexicon(wordnet, Counter(words))}
    assert set(rows) == {"fast", "Earth", "rising"}
    assert rows["fast"]["opposites"] == ["slow"]
    assert rows["Earth"]["synonyms"] == ["Earth", "earth", "world", "globe"]
    assert rows["Earth"]["opposites"] == ["Mars", "Mercury", "Venus"]
    assert "falling" in rows["rising"]["opposites"]
    assert rows["rising"]["count"] == 2


def test_every_row_has_distinct_single_words() -> None:
    assert len({(row["word"], row["pos"]) for row in LEXICON}) == len(LEXICON)
    for row in LEXICON:
        choices = row["synonyms"] + row["opposites"]
        assert row["synonyms"][0] == row["word"]
        assert row["opposites"]
        assert len(set(choices)) == len(choices)
        assert all(choice.isalpha() for choice in choices)
        assert row["pos"] != "verb" or all(choice.endswith("ing") for choice in choices)


def test_groups_have_about_the_papers_shares_and_rare_words() -> None:
    groups = Counter((row["pos"], row["has_antonym"]) for row in LEXICON)
    shares = {group: size / len(LEXICON) for group, size in groups.items()}
    assert shares == pytest.approx(GROUP_SHARES, abs=0.02)
    assert sum(row["count"] == 1 for row in LEXICON) > 300


@pytest.mark.usefixtures("wordnet")
def test_the_builder_reproduces_the_file(reference_data: Path, tmp_path: Path) -> None:
    texts = [reference_data / "wikipedia" / "wikitext-2" / n for n in ("valid.txt", "test.txt")]
    main([*map(str, texts), "--output", str(tmp_path / "lexicon.jsonl")])
    assert read_rows(tmp_path / "lexicon.jsonl") == LEXICON


def test_a_folder_without_wordnet_is_refused(
    tmp_path: Path, capsys: pytest.CaptureFixture[str]
) -> None:
    with pytest.raises(SystemExit):
        main(["text.txt", "--wordnet", str(tmp_path), "--output", str(tmp_path / "out.jsonl")])
    assert "install wordnet-base" in capsys.readouterr().err
