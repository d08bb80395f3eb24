from prival.settings import *  # noqa: F403
