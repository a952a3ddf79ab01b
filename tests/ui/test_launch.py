import tomllib

import pytest

from treeviz import cli
from treeviz.data.home import APP_FOLDER
from treeviz.ui import launch


@pytest.fixture
def flags(monkeypatch):
    """What Streamlit would be started with."""
    seen = []
    monkeypatch.setattr(launch.cli, "main", lambda arguments, **_: seen.extend(arguments[2:]))
    return seen


def test_by_default_only_this_machine_is_served_and_nothing_is_reported(flags):
    cli.main([])
    assert flags == ["--server.address=127.0.0.1", "--browser.serverAddress=127.0.0.1"]
    config = tomllib.loads((APP_FOLDER / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False


def test_a_class_may_use_any_name_for_the_server(flags):
    cli.main(["--host", "0.0.0.0", "--port", "9000"])
    assert {"--server.allowedHosts=*", "--server.port=9000"} <= set(flags)


def test_a_file_that_cannot_be_read_is_one_line_and_no_server(flags, tmp_path):
    with pytest.raises(SystemExit, match=r"^treeviz: .*absent\.csv"):
        cli.main([str(tmp_path / "absent.csv")])
    assert flags == []
