"""Run the paper's probes on all 17 of its models. Further arguments go to `harness eval`.

python -m tools.paper_models [--num_processes all]
"""

import sys

from harness import cli
from harness.reporting.published import MODELS


def main(extra: list[str]) -> int:
    """One model's failure does not stop the others, and a second run goes on from the cache."""
    tasks = [] if "--tasks" in extra else ["--tasks", "tashiro2021"]
    models = [f"hf:{model.hub_id}" for model in MODELS.values()]
    return cli.main(["eval", *tasks, "--model", *models, *extra])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
