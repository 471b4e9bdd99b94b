"""Build lexicon.jsonl: words of a Wikipedia text, with WordNet's synonyms and opposites."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lemminflect import getAllLemmas, getInflection

from tools.data.files import Row, builder_parser, write_rows
from tools.data.sampling import shuffled
from tools.data.word_filter import WordFilter
from tools.data.wordnet import WordNet, add_wordnet_option

DEFAULT_SIZE = 3000
# The shares of (part of speech, has an antonym) that Tashiro et al.'s Tables 2 and 3 imply.
GROUP_SHARES = {
    ("noun", False): 0.541,
    ("adjective", True): 0.255,
    ("noun", True): 0.126,
    ("verb", True): 0.078,
}
PAPER_EXAMPLES = ("fast", "Earth")

_TOKEN = re.compile(r"<unk>|\w+|[.!?]")


def count_words(lines: Iterable[str]) -> Counter[str]:
    """Count words by case. A capital that starts a sentence says nothing, so it is not counted."""
    counts: Counter[str] = Counter()
    for line in lines:
        previous = "."
        for token in _TOKEN.findall(line):
            if token.isalpha() and (token.islower() or previous not in ".!?"):
                counts[token] += 1
            previous = token
    return counts


def build_lexicon(wordnet: WordNet, counts: Counter[str], size: int = DEFAULT_SIZE) -> list[Row]:
    """Sample each group without regard to frequency, so that rare words are included."""
    entries = list(_entries(wordnet, counts))
    rows: list[Row] = []
    for group, share in GROUP_SHARES.items():
        members = {row["word"]: row for row in entries if (row["pos"], row["has_antonym"]) == group}
        order = sorted(shuffled(members, "lexicon"), key=lambda word: word not in PAPER_EXAMPLES)
        sample = order[: round(size * share)]
        rows += [members[word] for word in sorted(sample)]
    return rows


def _entries(wordnet: WordNet, counts: Counter[str]) -> Iterator[Row]:
    word_filter = WordFilter(wordnet)
    for pos in ("adjective", "noun", "verb"):
        for word, count in sorted((_verb_counts(counts) if pos == "verb" else counts).items()):
            entry = _entry(wordnet, word_filter, word, pos)
            if entry is not None:
                yield entry | {"count": count}


def _entry(wordnet: WordNet, word_filter: WordFilter, word: str, pos: str) -> Row | None:
    senses = wordnet.senses(word, pos)
    if not senses or word not in senses[0].lemmas or not word_filter.accepts(word):
        return None
    if pos == "verb" and not wordnet.is_mainly(word, pos):
        return None
    sense = senses[0]
    antonyms = wordnet.antonyms(sense)
    if not antonyms and not (pos == "noun" and _reads_as_noun(wordnet, word)):
        return None
    contrasts = antonyms or [lemma for sister in wordnet.sisters(sense) for lemma in sister.lemmas]

    def usable(lemmas: Iterable[str]) -> list[str]:
        forms = (_surface_form(lemma, pos) for lemma in lemmas if word_filter.accepts(lemma))
        return list(dict.fromkeys(forms))

    synonyms = usable([word, *sense.lemmas])
    same_words = {synonym.lower() for synonym in synonyms}
    opposites = [opposite for opposite in usable(contrasts) if opposite.lower() not in same_words]
    if not opposites:
        return None
    return {
        "word": synonyms[0],
        "pos": pos,
        "has_antonym": bool(antonyms),
        "synonyms": synonyms,
        "opposites": opposites,
    }


def _reads_as_noun(wordnet: WordNet, word: str) -> bool:
    """False for "go" and "found", which WordNet lists as nouns but which seldom are."""
    is_inflected = any(word.lower() not in lemmas for lemmas in getAllLemmas(word.lower()).values())
    return wordnet.is_mainly(word, "noun") and not is_inflected


def _verb_counts(counts: Counter[str]) -> Counter[str]:
    """Add up each verb's forms under its infinitive."""
    verbs: Counter[str] = Counter()
    for word, count in counts.items():
        for verb in getAllLemmas(word, upos="VERB").get("VERB", ()):
            verbs[verb] += count
    return verbs


def _surface_form(lemma: str, pos: str) -> str:
    """The form that can follow "It is"."""
    return str(getInflection(lemma, tag="VBG")[0]) if pos == "verb" else lemma


def main(arguments: Sequence[str] | None = None) -> None:
    parser = builder_parser(__doc__, "lexicon.jsonl")
    parser.add_argument("texts", nargs="+", type=Path, help="UTF-8 files of Wikipedia text")
    parser.add_argument("--size", type=int, default=DEFAULT_SIZE, help="the most words to keep")
    add_wordnet_option(parser)
    options = parser.parse_args(arguments)
    if options.size < 1:
        parser.error("--size must be positive")
    try:
        lines = [line for path in options.texts for line in path.read_text("utf-8").splitlines()]
    except (OSError, UnicodeDecodeError) as error:
        parser.error(f"cannot read the text: {error}")
    rows = build_lexicon(WordNet(options.wordnet), count_words(lines), options.size)
    if not rows:
        parser.error("the text has no usable word")
    write_rows(options.output, rows)


if __name__ == "__main__":
    main()
