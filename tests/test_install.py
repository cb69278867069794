"""`make` installs with uv, from wherever pip is set to install from."""

import os

import pytest

from scripts.install import pip_settings, uv_settings


@pytest.fixture
def configure(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    return (tmp_path / "pip.conf").write_text


def test_a_variable_outranks_the_install_section_which_outranks_the_global_one(
    configure, monkeypatch
):
    configure(
        "[install]\nindex-url = file:///install\ncert = install.pem\n"
        "[global]\nindex-url = file:///global\ncert = global.pem\nfind-links =\n  one\n  two\n"
        "[download]\nfind-links = other\n"
    )
    monkeypatch.setenv("PIP_INDEX_URL", "file:///variable?a=b")
    settings = pip_settings()
    assert settings["index-url"] == "file:///variable?a=b"
    assert settings["cert"] == "install.pem"
    assert settings["find-links"].split() == ["one", "two"]


def test_indexes_and_certificates_reach_uv_and_no_password_is_in_a_flag():
    index = "https://ann:hunter2@index.example/simple"
    flags, variables = uv_settings(
        {"index-url": index, "extra-index-url": "\na\nb", "cert": "my ca.pem", "find-links": "c d"}
    )
    assert variables == {
        "UV_INDEX_URL": index,
        "UV_EXTRA_INDEX_URL": "a b",
        "SSL_CERT_FILE": "my ca.pem",
    }
    assert flags[-2:] == ["--find-links=c", "--find-links=d"]
    assert "hunter2" not in str(flags)


@pytest.mark.parametrize("name", ["no-index", "keyring-provider", "require-hashes", "only-binary"])
def test_a_setting_that_is_not_passed_on_leaves_the_install_to_pip(name):
    assert uv_settings({name: "1"}) is None
