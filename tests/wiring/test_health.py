from urllib.error import HTTPError

import pytest


def test_health_check_follows_the_database_through_an_outage(server, postgres):
    server.serve("web")
    assert server.get("/healthz") == "ok\n"
    postgres.stop()
    try:
        with pytest.raises(HTTPError, match="503"):
            server.get("/healthz")
    finally:
        postgres.start()
    assert server.get("/healthz") == "ok\n"
