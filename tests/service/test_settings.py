import os
import re
from pathlib import Path

import pytest

from service.model.settings import PREFIX, Settings, load_settings
from service.model.startup import StartupError
from service.runtime import metrics

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture(autouse=True)
def variables(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    return os.environ


def test_a_flag_beats_our_variable_which_beats_the_platforms(variables):
    variables.update(PORT="1", REDIS_URL="redis://platform")
    assert load_settings(port=None).port == 1
    assert load_settings().redis_url.get_secret_value() == "redis://platform"
    variables["SOBREMESA_PORT"] = "2"
    assert load_settings().port == 2
    assert load_settings(port=0).port == 0


def test_rates_can_be_turned_off(variables):
    variables["SOBREMESA_RATE_LIMITS"] = "off"
    assert load_settings().rate_limits is False


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "eighty"),
        ("MAX_BODY_BYTES", "0"),
        ("DRAIN_SECONDS", "inf"),
        ("REDIS_MODE", "ring"),
        ("REDIS_TLS_CA_FILE", "absent.pem"),
        ("TRUSTED_PROXIES", "*"),
        ("ALLOWED_ORIGINS", "example.com"),
        ("ALLOWED_ORIGINS", "https://example.com:https"),
        ("EXTRA_CA_FILE", __file__),
        (
            "OIDC_PROVIDERS",
            '[{"issuer": "https://a.b", "audiences": ["c"], "jwks_uri": "http://a.b"}]',
        ),
        ("OIDC_PROVIDERS", "https://id.example"),
        ("OIDC_PROVIDERS", '[{"issuer": "http://id.example", "audiences": ["app"]}]'),
        ("OIDC_PROVIDERS", '[{"issuer": "http://127.0.0.1.example", "audiences": ["app"]}]'),
        ("OIDC_PROVIDERS", '[{"issuer": "https://id.example", "audiences": []}]'),
        ("OIDC_PROVIDERS", '[{"issuer": "https://id.example", "audience": "app"}]'),
        ("WEBHOOK_SECRET", "whsec_short"),
        ("WEBHOOK_EXTRA_TYPES", "game.invited, game.won"),
        ("WEBHOOK_PREVIOUS_SECRET", "whsec_short"),
        ("WEBHOOK_URL", "http://127.0.0.1/unsigned"),
    ],
)
def test_a_bad_value_gets_one_sentence_that_names_its_variable(variables, name, value):
    variables[PREFIX + name] = value
    with pytest.raises(StartupError, match=rf"^{PREFIX}{name} .*\.\Z"):
        load_settings()


def test_the_docs_give_every_setting_with_its_true_default(variables):
    page = (DOCS / "settings.md").read_text()
    documented = dict(re.findall(rf"^\| `({PREFIX}\w+)` \| (?:`(.+?)`|none) \|", page, re.M))
    assert documented.keys() == {PREFIX + name.upper() for name in Settings.model_fields}
    defaults = load_settings()
    for name, value in defaults:
        assert bool(documented[PREFIX + name.upper()]) == (value not in (None, "")), name
    variables.update(documented)
    assert load_settings() == defaults


def test_the_docs_give_every_metric():
    page = (DOCS / "operations.md").read_text()
    names = [value.describe()[0].name for name, value in vars(metrics).items() if name.isupper()]
    assert names
    assert [name for name in names if f"`{name}" not in page] == []


def test_a_bad_value_is_blamed_on_the_variable_that_holds_it(monkeypatch):
    monkeypatch.setenv("PORT", "abc")
    with pytest.raises(StartupError, match=r"^PORT is not valid"):
        load_settings()


def test_a_file_with_windows_line_ends_gives_the_same_settings(variables):
    given = {"DATA_DIR": "data", "HOST": "::", "BOTS": "off", "NAMES": "generated", "PORT": ""}
    variables.update({PREFIX + name: value for name, value in given.items()}, PORT="81")
    variables[PREFIX + "REDIS_PASSWORD"] = "ends in a space "
    clean = load_settings()
    variables.update({name: f"{value}\r" for name, value in variables.items()})
    assert load_settings() == load_settings(data_dir=Path("data\r")) == clean
    assert (clean.port, clean.redis_password.get_secret_value()) == (81, "ends in a space ")


def test_origins_are_read_as_browsers_send_them():
    typed = (
        "HTTPS://A.example:443/, http://b.example:80, http://[::1]:443, https://ñ.example, app://x"
    )
    assert Settings(allowed_origins=typed).origins == [
        *("https://a.example", "http://b.example", "http://[::1]:443"),
        *("https://xn--ida.example", "app://x"),
    ]
