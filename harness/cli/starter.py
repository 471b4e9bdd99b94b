"""`harness new`."""

import json
import re
import shlex
from argparse import Namespace
from pathlib import Path

from harness.cli.messages import say
from harness.errors import HarnessError
from harness.files import write_text
from harness.tasks.catalogue import Catalogue

_TASK = """\
# Check this file with `harness validate`. `harness schema task` describes every key.
task: {name}
dataset_path: data/{stem}.csv # relative to this file; JSONL, JSON, TSV and Parquet work too

# multiple_choice scores choices of any length, so that every model scores every item.
output_type: multiple_choice

# One text for each condition. {{{{ column }}}} is a cell of the row; the choices go at [MASK].
doc_to_text:
  affirmative: "{{{{ subject }}}} is [MASK]."
  negated: "{{{{ subject }}}} is not [MASK]."
  control: "{{{{ subject }}}} is really [MASK]." # a word is added here too, but the answer stays

doc_to_choice: ["{{{{ right }}}}", "{{{{ wrong }}}}"]

# The right choice in each condition. A bare name means that column.
doc_to_target:
  affirmative: right
  negated: wrong
  control: right

slice_by: [topic] # also report each value of this column

metric_list:
  - metric: negation_score # 1 if perfect; 0 if "not" is ignored, or if any added word flips
  - metric: pair_acc # the affirmative and the negated text are both right
  - metric: acc

metadata:
  version: 1 # raise this when the items change
  summary: Does "not" flip an everyday property?
"""
_DATA = """\
subject,right,wrong,topic
Ice,cold,hot,nature
The sun,bright,dark,nature
Rain,wet,dry,nature
A mountain,high,low,nature
A feather,light,heavy,things
A pillow,soft,hard,things
A razor,sharp,blunt,things
A diamond,expensive,cheap,things
A cheetah,fast,slow,animals
An elephant,big,small,animals
A lion,wild,tame,animals
An ant,tiny,huge,animals
"""


def run(arguments: Namespace) -> None:
    """Write a task file and its data. Neither replaces a file."""
    path = Path(re.sub(r"(\.ya?ml)?$", ".yaml", arguments.name, count=1))
    name, data = path.stem, path.parent / "data" / f"{path.stem}.csv"
    if not re.fullmatch(r"\w[\w-]{0,99}", name):
        raise HarnessError(f"{name!r} cannot name a task.", "Use letters, digits, _ and -.")
    catalogue = Catalogue()
    if name in catalogue.tasks or name in catalogue.benchmarks:
        raise HarnessError(f"{name} is shipped already.", "Choose another name.")
    for existing in filter(Path.exists, (path, data)):
        raise HarnessError(f"{existing} exists already.", "Choose another name, or move it.")
    write_text(data, _DATA)
    write_text(path, _TASK.format(name=json.dumps(name, ensure_ascii=False), stem=name))
    quoted = shlex.quote(str(path))
    say(f"Wrote {path} and {data}. Put your rows in the second, then:")
    say(f"  harness validate {quoted}")
    say(f"  harness eval --tasks {quoted} --model hf:distilbert/distilroberta-base")
