"""SWRL rules and SHACL triple rules, as the inference that the checkers already run."""
