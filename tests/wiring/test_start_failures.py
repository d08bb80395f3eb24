"""Whatever stops a command from starting gets one line, and no traceback."""

import socket

import pytest

from prival.cli import main
from tests.servers.waiting import free_port


def only_line(done):
    (line,) = (done.stdout + done.stderr).splitlines()
    return line


def test_busy_port_is_noticed_before_anything_is_touched(blank):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is busy" in only_line(blank.run("up", "--port", port, status=1))
    assert not blank.data.exists()


def test_data_folder_that_cannot_be_made(blank):
    blank.data.write_text("a file")
    assert f"Cannot write to the data folder {blank.data}" in only_line(blank.run("up", status=1))


def test_unreachable_database(blank):
    port = free_port()
    line = only_line(blank.run("up", status=1, DATABASE_URL=f"postgres://me:hunter2@127.0.0.1:{port}/game"))
    assert line.startswith(f"Cannot use PostgreSQL database game at 127.0.0.1:{port}: Connection refused.")
    assert "hunter2" not in line


def test_database_that_does_not_exist(blank, postgres):
    line = only_line(blank.run("migrate", status=1, DATABASE_URL=postgres.url("typo")))
    assert 'database "typo" does not exist' in line


def test_unreachable_broker(blank):
    line = only_line(blank.run("worker", status=1, REDIS_URL=f"redis://:hunter2@127.0.0.1:{free_port()}/0"))
    assert line.startswith("Cannot use Redis at 127.0.0.1:")
    assert "hunter2" not in line


def test_database_of_a_newer_version_is_left_alone(home):
    home.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_future', '2030-01-01')")
    assert "made by a newer Prival" in only_line(home.run("web", status=1))


def test_malformed_variable_in_dotenv(blank):
    (blank.folder / ".env").write_text("TELEGRAM_BOT_TOKEN=paste it here\n")
    assert "TELEGRAM_BOT_TOKEN must look like" in only_line(blank.run("up", status=2))


@pytest.mark.parametrize(
    "line", ["dance", "up --port 99999", "export", "export 1 --chat -5", "export x", "doctor liver", "replay"]
)
def test_bad_usage_exits_with_2(line, capsys):
    with pytest.raises(SystemExit) as stop:
        main(line.split())
    assert stop.value.code == 2
    assert "error:" in capsys.readouterr().err
