# A benchmark's score is the equal mean of its tasks' `score` metrics. `items` pins a task's items
# by the hash that `harness validate` prints. `per_group` keeps a fixed number of each group.

core:
  version: 1
  summary: Words, facts and forms of negation. It ships whole, and every model scores every item
  tasks:
    negation_words: {version: 1, items: "e12ac6ddeb287f2f", score: negation_score}
    negation_facts: {version: 1, items: "3ba13a1fd65bbc56", score: negation_score}
    negation_facts_context: {version: 1, items: "ec904d070dab67ad", score: negation_score}
    negation_forms: {version: 1, items: "acd7a27071f9153f", score: negation_score}

tashiro2021:
  version: 1
  summary: The probes of Tashiro et al. 2021, on all of LAMA
  tasks:
    negation_antonym: {version: 1, items: "6a3cafb466cc5dce"}
    negation_nonantonym: {version: 1, items: "b0ec86983050c10a"}
    negation_lama: {version: 1, items: "33e96e65b0fe1413"}
    negation_lama_context: {version: 1, items: "3624d9b082f2227c"}
    negation_lama_really: {version: 1, items: "67ad15f35a6bb577", score: negation_effect}
    negation_lama_context_really: {version: 1, items: "fe70e3e7efe59547", score: negation_effect}

tashiro2021_mini:
  version: 1
  summary: The probes of Tashiro et al. 2021, on a fixed 100 facts a relation
  per_group: 100
  tasks:
    negation_antonym: {version: 1, items: "6a3cafb466cc5dce"}
    negation_nonantonym: {version: 1, items: "b0ec86983050c10a"}
    negation_lama: {version: 1, items: "052cba822173318c"}
    negation_lama_context: {version: 1, items: "b7824afe3cd21e83"}
    negation_lama_really: {version: 1, items: "06ae1c65f73fbca7", score: negation_effect}
    negation_lama_context_really: {version: 1, items: "6cb3acc0bcbfb5ee", score: negation_effect}

classic:
  version: 1
  summary: Other people's negation probes
  tasks:
    neg136_simp: {version: 1, items: "0f7b1c4b878385c0", score: pair_acc}
    neg136_nat: {version: 1, items: "4107645e14542ecd", score: pair_acc}
    neg1500_gen: {version: 1, items: "04ee7b3001efa70b", score: pair_acc}
    neg1500_temp: {version: 1, items: "ab2437c9e5cd37c5", score: pair_acc}
    olmpics_antonym_negation: {version: 1, items: "56a1e6d8757db446", score: acc}
    blimp_npi_licensor: {version: 1, items: "f13d5d29a33f2c10", score: acc}
    blimp_npi_scope: {version: 1, items: "16ff27512cc2df5b", score: acc}
    lama_conceptnet: {version: 1, items: "9283cd3eefe73b25"}
    lama_squad: {version: 1} # not pinned: we have not had the release's 305 negated rows

japanese:
  version: 1
  summary: Antonyms in Japanese, for multilingual and Japanese models
  tasks:
    japanese_negation: {version: 1, items: "902e3ec477bd4bf2", score: negation_score}

commonsense:
  version: 1
  summary: CommonsenseQA v1.0 dev, from the question alone
  tasks:
    cqa_v1: {version: 1, items: "32356ad1e6e9fe51", score: acc}
