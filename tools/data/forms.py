"""Build forms.jsonl: antonym pairs crossed with forms of negation and with controls."""

from collections.abc import Sequence

from tools.data.antonyms import AntonymPair, antonym_pairs
from tools.data.balance import WORDING_COUNT, interleave, share_choices
from tools.data.files import Row, builder_parser, write_rows

FORMS = ("n't", "never", "no longer", "it is false that")
CONTROL_FORMS = ("inserted word", "double negation", "not in another clause")

# "It is open" does not entail "it is never closed"; "it is always open" does.
_PREMISE_ADVERBS = {"never": "always ", "no longer": "now "}


def build_forms(pairs: Sequence[AntonymPair]) -> list[Row]:
    """Give each pair every form. Twelve pairs cover each (form, control, wording) once."""
    sets = []
    for number, pair in enumerate(pairs):
        for wording in range(WORDING_COUNT):
            form = FORMS[(wording + number // len(CONTROL_FORMS)) % len(FORMS)]
            columns = {
                "pair": "/".join(pair.adjectives),
                "form": form,
                "control_form": CONTROL_FORMS[(wording + number) % len(CONTROL_FORMS)],
                "noun": pair.noun,
                "pronoun": pair.pronoun,
                "adverb": _PREMISE_ADVERBS.get(form, ""),
            }
            rows = [columns | {"word": word} for word in pair.adjectives]
            sets.append(share_choices(rows, "word"))
    return interleave(sets)


def main(arguments: Sequence[str] | None = None) -> None:
    options = builder_parser(__doc__, "forms.jsonl").parse_args(arguments)
    write_rows(options.output, build_forms([pair for pair in antonym_pairs() if pair.changeable]))


if __name__ == "__main__":
    main()
