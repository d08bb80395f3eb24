"""Pure rules: no Django, clock, randomness or prose."""
