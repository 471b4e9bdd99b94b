"""Limits on task files, set well above real use. docs/task-files.md lists them."""

TASK_FILE_BYTES = 1_000_000
YAML_VALUES = 100_000  # counted after aliases are expanded
YAML_DEPTH = 30
INCLUDE_DEPTH = 10
INCLUDED_FILES = 100
DATA_FILE_BYTES = 2_000_000_000
CHOICES = 50_000
RENDERED_LENGTH = 200_000
TEMPLATE_STEPS = 200_000
FEWSHOT = 1_000
