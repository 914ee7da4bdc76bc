"""Fuzzing of every parser. docs/architecture.md says how to run it."""
