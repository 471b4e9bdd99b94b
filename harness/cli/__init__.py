"""The command line. Each command's module, with its heavy imports, loads only when it runs."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from harness.cli.arguments import build_parser
from harness.cli.messages import report
from harness.errors import HarnessError
from harness.memory import rare_collections


@rare_collections()
def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    atexit.register(gc.freeze)  # Python would spend a second collecting torch's objects at exit
    words = list(sys.argv[1:] if argv is None else argv)
    arguments = build_parser().parse_args(words)
    arguments.words = words
    module, _, function = arguments.run.partition(":")
    try:
        status = getattr(import_module(f"harness.cli.{module}"), function)(arguments)
        sys.stdout.flush()
    except HarnessError as error:
        report(f"Error: {error}")
        return 1
    except KeyboardInterrupt:
        report("Interrupted. The same command goes on from what was saved.")
        return 130
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return int(status or 0)
