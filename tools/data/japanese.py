"""Build japanese.jsonl: Japanese antonym pairs, in both directions."""

from collections.abc import Sequence

from tools.data.balance import interleave, share_choices
from tools.data.files import Row, builder_parser, read_lists, write_rows


def build_japanese() -> list[Row]:
    sets = [
        share_choices([{"pair": "/".join(pair), "topic": topic, "word": w} for w in pair], "word")
        for topic, *pair in read_lists("japanese_antonyms")["pairs"]
    ]
    return interleave(sets)


def main(arguments: Sequence[str] | None = None) -> None:
    options = builder_parser(__doc__, "japanese.jsonl").parse_args(arguments)
    write_rows(options.output, build_japanese())


if __name__ == "__main__":
    main()
