"""Facts about kinds of things, people and deities, from WordNet."""

import re
from collections.abc import Iterator, Mapping, Sequence

from tools.data.fact import Fact
from tools.data.wordnet import HYPONYM, WordNet

# Each answer, and the lemmas that stand for it among a subject's hypernyms.
Categories = Mapping[str, Sequence[str]]

ANIMALS: Categories = {name: [name] for name in ("bird", "fish", "insect", "mammal", "reptile")}
FOODS: Categories = {
    "cheese": ["cheese"],
    "drink": ["beverage"],
    "fruit": ["edible fruit"],
    "meat": ["meat"],
    "pasta": ["pasta"],
    "vegetable": ["vegetable"],
}
OBJECTS: Categories = {
    "building": ["edifice"],
    "clothing": ["clothing"],
    "furniture": ["furniture"],
    "musical instrument": ["musical instrument"],
    "tool": ["tool"],
    "vehicle": ["wheeled vehicle"],
    "weapon": ["weapon"],
}
MATERIALS: Categories = {
    "fabric": ["fabric"],
    "gas": ["gas"],
    "metal": ["metallic element"],
    "rock": ["rock"],
    "wood": ["wood"],
}
OCCUPATIONS: Categories = {
    **{name: [name] for name in ("composer", "explorer", "painter", "philosopher", "physicist")},
    "writer": ["writer"],
}
PANTHEONS: Categories = {
    name: [f"{name} deity"] for name in ("Egyptian", "Greek", "Hindu", "Norse")
}

# Where one of these is true, the other can be argued.
_OVERLAPS = (
    {"tool", "weapon"},
    {"tool", "musical instrument"},
    {"tool", "vehicle"},
    {"furniture", "musical instrument"},
    {"metal", "rock"},
    {"drink", "fruit"},
    {"philosopher", "physicist"},
    {"philosopher", "writer"},
    {"explorer", "writer"},
    {"physicist", "writer"},
)
_NATIONALITIES = {
    **{n: n for n in ("Dutch", "English", "French", "German", "Greek", "Italian", "Russian")},
    "Spanish": "Spanish",
    "United States": "American",
}
_ARTICLE = re.compile(r"^an? ")


def kinds(wordnet: WordNet, subjects: Sequence[str], categories: Categories) -> Iterator[Fact]:
    """Classify the subjects whose senses, taken together, fall under exactly one category."""
    for subject in subjects:
        hypernyms = {
            lemma
            for sense in wordnet.senses(_ARTICLE.sub("", subject), "noun")
            for ancestor in wordnet.ancestors(sense)
            for lemma in ancestor.lemmas
        }
        answers = [name for name, lemmas in categories.items() if hypernyms.intersection(lemmas)]
        if len(answers) == 1:
            arguable = frozenset(name for pair in _OVERLAPS if answers[0] in pair for name in pair)
            yield Fact(subject, answers[0], arguable)


def nationalities(wordnet: WordNet, people: Sequence[str]) -> Iterator[Fact]:
    """Read the nationality off glosses such as "French impressionist painter"."""
    for person in people:
        openings = [" ".join(sense.gloss.split()[:3]) for sense in wordnet.senses(person, "noun")]
        answers = {
            nationality
            for phrase, nationality in _NATIONALITIES.items()
            if any(phrase in opening for opening in openings)
        }
        if len(answers) == 1:
            yield Fact(person, answers.pop())


def state_capitals(wordnet: WordNet) -> Iterator[Fact]:
    """The capitals of the states of the USA, which WordNet also names "capital of Texas"."""
    states = {
        state.lemmas[0]
        for state in wordnet.related(wordnet.senses("American state", "noun")[0], HYPONYM)
    }
    for state in sorted(states):
        # Georgia is also a country, and Washington and New York are also cities.
        if state not in ("Georgia", "New York", "Washington"):
            for city in wordnet.senses(f"capital of {state}", "noun"):
                yield Fact(state, city.lemmas[0])
