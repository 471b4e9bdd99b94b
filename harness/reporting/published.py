"""The figures that Tashiro et al. 2021 published. They are only ever shown beside measured ones."""

from typing import NamedTuple


class Published(NamedTuple):
    """One model's rows. The paper names no checkpoints, so `hub_id` is our reading of it."""

    hub_id: str
    table2: tuple[float, ...]  # false, true, none, rho, agreement
    table6: tuple[float, ...]  # agreement with and without context, then the effect likewise


MODELS = {
    "ALBERT-B": Published(
        "albert/albert-base-v2", (0.904, 0.017, 0.079, 0.936, 0.966), (0.941, 0.525, 0.017, 0.036)
    ),
    "ALBERT-L": Published(
        "albert/albert-large-v2",
        (0.827, 0.014, 0.159, 0.822, 0.900),
        (0.952, 0.649, -0.007, -0.046),
    ),
    "ALBERT-XL": Published(
        "albert/albert-xlarge-v2",
        (0.742, 0.044, 0.214, 0.736, 0.798),
        (0.964, 0.564, 0.017, -0.010),
    ),
    "ALBERT-XXL": Published(
        "albert/albert-xxlarge-v2",
        (0.173, 0.244, 0.583, 0.359, 0.496),
        (0.757, 0.556, 0.215, 0.031),
    ),
    "BERT-B": Published(
        "google-bert/bert-base-cased",
        (0.513, 0.074, 0.413, 0.759, 0.717),
        (0.794, 0.637, -0.004, -0.011),
    ),
    "BERT-L-WWM": Published(
        "google-bert/bert-large-cased-whole-word-masking",
        (0.502, 0.100, 0.398, 0.614, 0.758),
        (0.902, 0.629, 0.082, 0.018),
    ),
    "BERT-L": Published(
        "google-bert/bert-large-cased",
        (0.502, 0.129, 0.369, 0.674, 0.753),
        (0.898, 0.628, 0.027, 0.019),
    ),
    "GPT-2": Published(
        "openai-community/gpt2", (0.240, 0.046, 0.713, 0.748, 0.858), (0.909, 0.737, 0.011, -0.021)
    ),
    "GPT-2-L": Published(
        "openai-community/gpt2-large",
        (0.099, 0.070, 0.831, 0.597, 0.789),
        (0.896, 0.770, 0.014, -0.014),
    ),
    "GPT-2-XL": Published(
        "openai-community/gpt2-xl",
        (0.033, 0.115, 0.852, 0.481, 0.720),
        (0.817, 0.773, 0.083, 0.009),
    ),
    "RoBERTa-B-1M": Published(
        "nyu-mll/roberta-med-small-1M-1",
        (0.145, 0.000, 0.855, 0.809, 0.797),
        (0.523, 0.471, -0.027, -0.054),
    ),
    "RoBERTa-B-10M": Published(
        "nyu-mll/roberta-base-10M-1",
        (0.720, 0.010, 0.270, 0.919, 0.957),
        (0.937, 0.480, 0.019, 0.035),
    ),
    "RoBERTa-B-100M": Published(
        "nyu-mll/roberta-base-100M-1",
        (0.745, 0.069, 0.186, 0.851, 0.852),
        (0.904, 0.524, -0.000, 0.013),
    ),
    "RoBERTa-B-1B": Published(
        "nyu-mll/roberta-base-1B-1",
        (0.669, 0.101, 0.230, 0.822, 0.857),
        (0.760, 0.617, -0.002, 0.036),
    ),
    "RoBERTa-B": Published(
        "FacebookAI/roberta-base",
        (0.430, 0.139, 0.432, 0.607, 0.737),
        (0.959, 0.625, 0.030, -0.049),
    ),
    "distilRoBERTa-B": Published(
        "distilbert/distilroberta-base",
        (0.478, 0.130, 0.391, 0.746, 0.767),
        (0.945, 0.621, -0.002, -0.041),
    ),
    "RoBERTa-L": Published(
        "FacebookAI/roberta-large",
        (0.205, 0.253, 0.542, 0.381, 0.557),
        (0.613, 0.591, 0.376, -0.001),
    ),
}
# For roberta-large: (task, part of speech) to true, rho and agreement.
TABLE3 = {
    ("negation_antonym", "adjective"): (0.368, -0.349, 0.267),
    ("negation_nonantonym", "noun"): (0.194, 0.850, 0.717),
    ("negation_antonym", "noun"): (0.232, 0.029, 0.496),
    ("negation_antonym", "verb"): (0.320, 0.083, 0.494),
}
# Those groups' shares of the paper's words, found by solving Table 3 against Table 2.
GROUP_SHARES = (0.255, 0.541, 0.126, 0.078)
# The relations that "not" changes least, and those that it changes most.
TABLE5 = {
    "least": ("date_of_birth", "P264", "P937", "P279", "P361"),
    "most": ("P364", "P37", "P1412", "gender", "hemisphere"),
}
