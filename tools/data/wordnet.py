"""A reader of WordNet 3.0's database files, as Debian installs them."""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

DEFAULT_FOLDER = Path("/usr/share/wordnet")

ANTONYM = ("!",)
HYPERNYM = ("@", "@i")
HYPONYM = ("~", "~i")
USAGE = (";u",)

_FILE_SUFFIXES = {"noun": "noun", "verb": "verb", "adjective": "adj", "adverb": "adv"}
_POS_OF_LETTER = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_POSITION_MARK = re.compile(r"\((a|p|ip)\)$")


@dataclass(frozen=True)
class Pointer:
    symbol: str
    pos: str
    offset: int
    target_lemma: int  # Counted from 1; 0 means the whole synset.


@dataclass(frozen=True)
class Synset:
    pos: str
    offset: int
    lemmas: tuple[str, ...]
    pointers: tuple[Pointer, ...]
    gloss: str


class WordNet:
    def __init__(self, folder: Path = DEFAULT_FOLDER) -> None:
        self._lines: dict[str, dict[int, str]] = {}
        self._senses: dict[str, dict[str, list[int]]] = {}
        self._tagged_senses: dict[tuple[str, str], int] = {}
        for pos, suffix in _FILE_SUFFIXES.items():
            self._lines[pos] = {int(line[:8]): line for line in _entries(folder / f"data.{suffix}")}
            self._senses[pos] = {}
            for line in _entries(folder / f"index.{suffix}"):
                fields = line.split()
                word, sense_count = fields[0], int(fields[2])
                self._senses[pos][word] = [int(offset) for offset in fields[-sense_count:]]
                self._tagged_senses[word, pos] = int(fields[-sense_count - 1])

    def synset(self, pos: str, offset: int) -> Synset:
        return _parse_synset(pos, self._lines[pos][offset])

    def synsets(self, pos: str) -> Iterator[Synset]:
        return (_parse_synset(pos, line) for line in self._lines[pos].values())

    def senses(self, word: str, pos: str) -> list[Synset]:
        """The word's synsets, most frequent first. Case is ignored."""
        offsets = self._senses[pos].get(word.lower().replace(" ", "_"), [])
        return [self.synset(pos, offset) for offset in offsets]

    def is_mainly(self, word: str, pos: str) -> bool:
        """Whether no other part of speech has more senses attested in WordNet's corpus."""
        attested = {p: self._tagged_senses.get((word.lower(), p), 0) for p in _FILE_SUFFIXES}
        return attested[pos] == max(attested.values())

    def related(self, synset: Synset, symbols: tuple[str, ...]) -> list[Synset]:
        return [self.synset(p.pos, p.offset) for p in synset.pointers if p.symbol in symbols]

    def antonyms(self, synset: Synset) -> list[str]:
        """The direct antonyms of each of the synset's lemmas."""
        return [
            self.synset(pointer.pos, pointer.offset).lemmas[pointer.target_lemma - 1]
            for pointer in synset.pointers
            if pointer.symbol in ANTONYM
        ]

    def sisters(self, synset: Synset) -> list[Synset]:
        """The other hyponyms and instances of the synset's hypernyms."""
        return [
            sister
            for parent in self.related(synset, HYPERNYM)
            for sister in self.related(parent, HYPONYM)
            if sister.offset != synset.offset
        ]

    def ancestors(self, synset: Synset) -> list[Synset]:
        parents = self.related(synset, HYPERNYM)
        return parents + [ancestor for parent in parents for ancestor in self.ancestors(parent)]


def add_wordnet_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wordnet",
        type=_wordnet_folder,
        default=str(DEFAULT_FOLDER),
        help="the folder of WordNet 3.0's database files (default: %(default)s)",
    )


def _wordnet_folder(text: str) -> Path:
    if not Path(text, "data.noun").is_file():
        raise argparse.ArgumentTypeError(f"{text} has no data.noun; install wordnet-base")
    return Path(text)


def _entries(path: Path) -> list[str]:
    """The file's lines without the licence, which is indented."""
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]


def _parse_synset(pos: str, line: str) -> Synset:
    head, _, gloss = line.partition("|")
    fields = head.split()
    lemmas_end = 4 + 2 * int(fields[3], 16)
    pointers_end = lemmas_end + 1 + 4 * int(fields[lemmas_end])
    lemmas = (_POSITION_MARK.sub("", name).replace("_", " ") for name in fields[4:lemmas_end:2])
    pointers = (_parse_pointer(*fields[i : i + 4]) for i in range(lemmas_end + 1, pointers_end, 4))
    return Synset(pos, int(fields[0]), tuple(lemmas), tuple(pointers), gloss.strip())


def _parse_pointer(symbol: str, offset: str, pos_letter: str, lemma_numbers: str) -> Pointer:
    _source_lemma, target_lemma = bytes.fromhex(lemma_numbers)
    return Pointer(symbol, _POS_OF_LETTER[pos_letter], int(offset), target_lemma)
