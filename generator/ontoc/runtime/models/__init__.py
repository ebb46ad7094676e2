"""What the generated models are made of."""
