"""A game described by one TOML file, with no code. The keys are in docs/rule-set-format.md."""
