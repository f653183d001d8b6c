"""Runs the test programs and the benchmark on a GPU, and writes one report."""
