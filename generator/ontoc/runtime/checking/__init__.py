"""What the generated checkers run on: facts, inference and violations."""
