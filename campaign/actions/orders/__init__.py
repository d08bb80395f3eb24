"""What characters are told to do, by the chat, the desk or anything else.

These need only a game's state, so they work alike inside a transaction and in memory. `by_gm` lifts the turn's lock and
the need for approval. After a refusal, discard the state: it may be half changed.
"""
