import os
import stat

import pytest

from app.common.errors import CannotStart
from app.settings import Settings


def test_no_setting_is_needed():
    settings = Settings.from_environment({"PARLOUR_SECRET_KEY": " "})
    assert settings.data_dir.name == "parlour"
    assert settings.secret_key is None
    assert settings.proxies == 0


def test_settings_are_read_as_people_type_them():
    settings = Settings.from_environment(
        {
            "PARLOUR_PUBLIC_URL": " https://example.org/games/ ",
            "PARLOUR_TRUSTED_HOSTS": "Example.org, localhost",
            "PARLOUR_LIMIT_FACTOR": "1,000",
        }
    )
    assert settings.public_url == "https://example.org/games"
    assert settings.trusted_hosts == ("example.org", "localhost")
    assert settings.limit_factor == 1000


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PROXIES", "yes"),
        ("LIMIT_FACTOR", "0"),
        ("DATA_DIR", "~nosuchuser/games"),
        ("SECRET_KEY", "a byte that is not UTF-8: \udcff"),
        ("PUBLIC_URL", "example.org"),
        ("PUBLIC_URL", "http://["),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(CannotStart, match=f"PARLOUR_{name}"):
        Settings.from_environment({f"PARLOUR_{name}": value})


def test_the_key_is_made_once_and_kept_private(tmp_path):
    key = Settings(tmp_path / "new").key()
    assert len(key) == 64
    assert Settings(tmp_path / "new").key() == key
    (file,) = (tmp_path / "new").iterdir()
    assert os.name == "nt" or stat.S_IMODE(file.stat().st_mode) == 0o600


def test_an_emptied_key_is_not_used(tmp_path):
    (tmp_path / "secret_key").touch()
    with pytest.raises(CannotStart, match="is empty"):
        Settings(tmp_path).key()


def test_secrets_stay_out_of_its_repr(tmp_path):
    assert "hush" not in repr(Settings(tmp_path, "postgresql://u:hush@h/d", "hush"))
