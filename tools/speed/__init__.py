"""Benchmarks. Each prints what it measured; docs/speed.md has the current figures."""
