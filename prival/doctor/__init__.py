"""The checks of `prival doctor`. None of them changes anything."""
