"""The templates of the page and its plots. Every value is escaped, so users' text stays text."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from harness.reporting import summaries
from harness.reporting.tables import printable


def short_name(label: str) -> str:
    """A model's label without `hf:` and its owner."""
    return printable(label.removeprefix("hf:").split("/", 1)[-1])


def size(parameters: float) -> str:
    """As in 125M or 1.5B."""
    return f"{parameters / 1e9:.3g}B" if parameters >= 1e9 else f"{parameters / 1e6:.3g}M"


TEMPLATES = Environment(
    loader=PackageLoader("harness.reporting", "web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(
    figure=summaries.figure,
    span=summaries.span,
    share=summaries.share,
    rank=summaries.rank_text,
    short=short_name,
    size=size,
)
