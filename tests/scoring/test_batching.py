from hypothesis import given
from hypothesis import strategies as st

from harness.scoring.batching import BatchRules, plan_batches
from harness.scoring.layout import prefix_forest
from harness.scoring.query import Query, pack

sequences = st.lists(
    st.lists(st.integers(0, 2), min_size=1, max_size=9).map(tuple),
    min_size=1,
    max_size=60,
    unique=True,
)


def queries_of(found):
    return [Query(tokens, len(tokens) - 1, pack([0])) for tokens in found]


@given(
    sequences,
    st.sampled_from(["masked", "causal"]),
    st.integers(1, 80),
    st.integers(0, 9),
    st.integers(1, 3),
)
def test_every_query_is_in_one_batch_and_none_needs_padding(found, kind, tokens, packable, workers):
    rules = BatchRules(kind, tokens, packable)
    batches = plan_batches(queries_of(found), rules, workers)
    assert sorted(query for batch in batches for query in batch) == sorted(queries_of(found))
    assert all(all(map(rules.packs, b)) or len({q.size for q in b}) == 1 for b in batches)


@given(sequences)
def test_a_prefix_is_computed_once_and_a_token_sees_only_its_ancestors(found):
    forest = prefix_forest(queries_of(sorted(found)))
    assert len(forest.tokens) == len(
        {tokens[: n + 1] for tokens in found for n in range(len(tokens))}
    )
    seen = {
        int(query): sorted(keys[row])
        for group in forest.attention_blocks()
        for queries, keys, visible in zip(*group, strict=True)
        for query, row in zip(queries, visible, strict=True)
    }
    for path in forest.paths:
        assert all(seen[node] == list(path[: n + 1]) for n, node in enumerate(path))
