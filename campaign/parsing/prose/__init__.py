"""Finding what a character does in its player's own words, in Russian or English. It knows no game's rules."""
