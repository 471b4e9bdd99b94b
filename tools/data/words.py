"""Build words.jsonl: common antonyms, and co-hyponyms that exclude each other."""

from collections.abc import Iterator, Sequence

from tools.data.antonyms import antonym_pairs
from tools.data.balance import interleave, share_choices
from tools.data.files import Row, builder_parser, read_lists, write_rows

_COHYPONYMS_PER_SET = 3


def build_words() -> list[Row]:
    return interleave(list(_antonym_sets())) + interleave(list(_cohyponym_sets()))


def _antonym_sets() -> Iterator[list[Row]]:
    for pair in antonym_pairs():
        columns = {"kind": "antonym", "noun": pair.noun, "pronoun": pair.pronoun, "article": ""}
        yield _word_set(columns, pair.adjectives)


def _cohyponym_sets() -> Iterator[list[Row]]:
    cohyponyms = read_lists("cohyponyms")
    for article, section in (("", "without_article"), ("a ", "with_article")):
        for category, members in cohyponyms[section].items():
            for start in range(0, len(members), _COHYPONYMS_PER_SET):
                columns = {
                    "kind": "cohyponym",
                    "noun": category,
                    "pronoun": "it",
                    "article": article,
                }
                yield _word_set(columns, members[start : start + _COHYPONYMS_PER_SET])


def _word_set(columns: Row, words: Sequence[str]) -> list[Row]:
    rows = [columns | {"word_set": "/".join(words), "word": word} for word in words]
    return share_choices(rows, "word")


def main(arguments: Sequence[str] | None = None) -> None:
    options = builder_parser(__doc__, "words.jsonl").parse_args(arguments)
    write_rows(options.output, build_words())


if __name__ == "__main__":
    main()
