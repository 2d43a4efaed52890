"""Timings beside other libraries. Run `python -m tests.benchmarks [name ...]`."""
