"""A differential fuzzer for Reamp; see docs/fuzzing.md."""
