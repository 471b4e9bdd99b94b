"""Load each of lm-eval's multiple_choice task files through our schema and compile its templates.

python -m tools.lm_eval_files
"""

import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

from harness.errors import HarnessError
from harness.tasks.rendering import Renderer
from harness.tasks.task import load_config
from harness.tasks.yaml_files import read_document


def main() -> int:
    """Print the count, and the reason for each file that does not load. No data is read."""
    spec = find_spec("lm_eval")
    if spec is None or spec.origin is None:
        sys.exit("lm-eval is not installed: pip install '.[peers]'")
    root = Path(spec.origin).parent / "tasks"
    counts: Counter[str] = Counter()
    for path in sorted(root.rglob("*.yaml")):
        outcome = "of any kind are not valid YAML"
        try:
            document = read_document(path)
            is_task = isinstance(document.values.get("task"), str) and not document.tags
            if not is_task or document.values.get("output_type") != "multiple_choice":
                continue
            outcome = "are refused"
            Renderer(*load_config(path))
            outcome = "load"
        except HarnessError as error:
            print(str(error).replace(f"{root}/", ""))
        counts[outcome] += 1
    print("; ".join(f"{count:,} files {outcome}" for outcome, count in counts.items()))
    return int("are refused" in counts)


if __name__ == "__main__":
    sys.exit(main())
