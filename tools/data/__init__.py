"""Builders of the data in tasks/data. Run one as `python -m tools.data.NAME`."""
