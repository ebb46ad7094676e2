"""The compiler of business rules: from expressions as text to typed trees."""
