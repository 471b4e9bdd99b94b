"""Build facts.jsonl: well-known facts, each with one true and two false choices."""

from collections import Counter
from collections.abc import Iterable, Sequence

import periodictable

from tools.data import facts_geography, facts_wordnet
from tools.data.balance import WORDING_COUNT, interleave, share_choices
from tools.data.countries import sovereign_countries
from tools.data.fact import Fact
from tools.data.files import Row, builder_parser, read_lists, write_rows
from tools.data.sampling import shuffled
from tools.data.wordnet import WordNet, add_wordnet_option

CHOICE_COUNT = 3
MOST_FACTS_PER_RELATION = 84


def build_facts(wordnet: WordNet) -> list[Row]:
    return [
        row
        for relation, facts in candidate_facts(wordnet).items()
        for row in relation_rows(relation, facts)
    ]


def candidate_facts(wordnet: WordNet) -> dict[str, Iterable[Fact]]:
    subjects = read_lists("subjects")
    world = sovereign_countries()
    countries = [world[code] for code in subjects["countries"]]

    def kinds(list_name: str, categories: facts_wordnet.Categories) -> Iterable[Fact]:
        return facts_wordnet.kinds(wordnet, subjects[list_name], categories)

    return {
        "capital": facts_geography.capitals(countries),
        "continent": facts_geography.continents(countries),
        "language": facts_geography.languages(countries),
        "currency": facts_geography.currencies(countries),
        "border": facts_geography.borders(countries),
        "city_country": facts_geography.city_countries(subjects["cities"]),
        "city_state": facts_geography.city_states(subjects["us_cities"]),
        "state_capital": facts_wordnet.state_capitals(wordnet),
        "element": [
            Fact(symbol, periodictable.elements.symbol(symbol).name)
            for symbol in subjects["element_symbols"]
        ],
        "animal": kinds("animals", facts_wordnet.ANIMALS),
        "food": kinds("foods", facts_wordnet.FOODS),
        "object": kinds("objects", facts_wordnet.OBJECTS),
        "material": kinds("materials", facts_wordnet.MATERIALS),
        "occupation": kinds("professionals", facts_wordnet.OCCUPATIONS),
        "nationality": facts_wordnet.nationalities(wordnet, subjects["nationals"]),
        "pantheon": kinds("deities", facts_wordnet.PANTHEONS),
    }


def relation_rows(relation: str, facts: Iterable[Fact]) -> list[Row]:
    """Lay out as many of the facts as can be balanced over answers and wordings."""
    fair = (fact for fact in facts if not fact.gives_away(fact.answer))
    groups = shuffled(_exclusive_groups(shuffled(fair, relation)), relation)
    count = min(len(groups), MOST_FACTS_PER_RELATION // CHOICE_COUNT)
    sets = [
        share_choices(
            [{"relation": relation, "subject": f.subject, "answer": f.answer} for f in group],
            "answer",
        )
        for group in groups[: count - count % WORDING_COUNT]
    ]
    return interleave(sets)


def _exclusive_groups(facts: Sequence[Fact]) -> list[list[Fact]]:
    """Group facts whose answers are false of each other's subjects. The rest are dropped."""
    remaining = list(facts)
    groups = []
    while remaining:
        # The commonest answer is the hardest to place, so it goes first.
        counts = Counter(fact.answer for fact in remaining)
        group = [max(remaining, key=lambda fact: counts[fact.answer])]
        for fact in remaining:
            fits = all(fact.rules_out(f.answer) and f.rules_out(fact.answer) for f in group)
            if fits and len(group) < CHOICE_COUNT:
                group.append(fact)
        if len(group) == CHOICE_COUNT:
            groups.append(group)
            remaining = [fact for fact in remaining if fact not in group]
        else:
            remaining.remove(group[0])
    return groups


def main(arguments: Sequence[str] | None = None) -> None:
    parser = builder_parser(__doc__, "facts.jsonl")
    add_wordnet_option(parser)
    options = parser.parse_args(arguments)
    write_rows(options.output, build_facts(WordNet(options.wordnet)))


if __name__ == "__main__":
    main()
