"""The rules that every game shares: turns, places, psyche, harm and rest."""
