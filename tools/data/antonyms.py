"""The model-labelled English antonym pairs."""

from dataclasses import dataclass

from tools.data.files import read_lists


@dataclass(frozen=True)
class AntonymPair:
    adjectives: tuple[str, str]
    noun: str
    pronoun: str
    changeable: bool


def antonym_pairs() -> list[AntonymPair]:
    lists = read_lists("antonyms")
    pronouns = {noun: pronoun for pronoun, nouns in lists["pronouns"].items() for noun in nouns}
    return [
        AntonymPair((first, second), noun, pronouns.get(noun, "it"), section == "changeable")
        for section in ("changeable", "lasting")
        for noun, first, second in lists[section]
    ]
