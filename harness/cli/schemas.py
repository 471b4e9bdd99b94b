"""`harness schema`."""

import json
from argparse import Namespace
from typing import Any

from pydantic import BaseModel

from harness.cage.recipe import Recipe
from harness.cli.messages import say
from harness.reporting.leaderboard import Leaderboard
from harness.reporting.result import Result
from harness.tasks.schema import TaskConfig

FORMATS: dict[str, type[BaseModel]] = {
    "task": TaskConfig,
    "result": Result,
    "leaderboard": Leaderboard,
    "recipe": Recipe,
}


def json_schema(name: str) -> dict[str, Any]:
    """The JSON Schema of a file format."""
    schema = FORMATS[name].model_json_schema()
    if name in ("task", "recipe"):
        schema["properties"]["include"] = {
            "description": "Files whose keys this one inherits, relative to this one.",
            "anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}],
        }
        # A file may take its required keys from another, or be such a part itself.
        required = schema.pop("required")
        schema["if"] = {"required": required[:1], "not": {"required": ["include"]}}
        schema["then"] = {"required": required}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def run(arguments: Namespace) -> None:
    """Print a schema."""
    say(json.dumps(json_schema(arguments.format), indent=1))
