"""Which WordNet lemmas may appear in the lexicon."""

import re

from wonderwords import is_profanity

from tools.data.wordnet import USAGE, Synset, WordNet

_PLAIN_WORD = re.compile(r"[A-Za-z][a-z]{2,}")
_OFFENSIVE_USAGES = {"ethnic slur", "disparagement", "obscenity"}
_OFFENSIVE_GLOSS = re.compile(
    r"\b(offensive|derogatory|disparaging|pejorative|obscene|vulgar|insulting) "
    r"(terms?|names?|words?|slang|reference)\b|ethnic slur|(considered|sometimes|often) offensive"
    r"|\((offensive|derogatory|pejorative)\)|subnormal intelligence"
)
# WordNet lists these as nouns or adjectives: "are" is a unit of area, "might" is strength.
_FUNCTION_WORDS = """
    about above across after again all along another any are around before behind being below beyond
    both but can despite does down each either enough even ever every few fewer fewest had has have
    having her here him his how its least less like many may might mine more most much must neither
    none nor not nothing now off once one only onto other ours out over own per same several shall
    she some somebody someone something such than that the then there these they this those though
    through thus till too under unlike upon very via was were what when where while who why will
    with within without yes yet you
"""
# Demeaning words that WordNet does not mark as such.
_UNMARKED_SLURS = """
    aborigine bushman caucasoid colored coloured cripple crippled eskimo gipsy gypsy halfbreed
    harlot heathen hottentot infidel jewess lapp lapplander midget mongoloid mulatto negroid
    octoroon oriental pygmy quadroon retardation retarded savage whorehouse whoremaster whoremonger
"""


class WordFilter:
    """Accepts single content words that are offensive in none of their senses."""

    def __init__(self, wordnet: WordNet) -> None:
        self._refused = {*_FUNCTION_WORDS.split(), *_UNMARKED_SLURS.split()} | {
            lemma.lower()
            for pos in ("noun", "adjective")
            for synset in wordnet.synsets(pos)
            if _is_offensive(wordnet, synset)
            for lemma in synset.lemmas
        }

    def accepts(self, word: str) -> bool:
        return (
            _PLAIN_WORD.fullmatch(word) is not None
            and word.lower() not in self._refused
            and not is_profanity(word)
        )


def _is_offensive(wordnet: WordNet, synset: Synset) -> bool:
    usages = {lemma for usage in wordnet.related(synset, USAGE) for lemma in usage.lemmas}
    return bool(usages & _OFFENSIVE_USAGES or _OFFENSIVE_GLOSS.search(synset.gloss))
