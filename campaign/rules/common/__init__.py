"""The frame that both games share: turns, places, psyche, harm and rest."""
