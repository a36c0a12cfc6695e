"""PARLOUR_LAN_ONLY. Nothing is sent anywhere: the addresses are only what the app is told."""

import pytest

from app.settings import Settings


@pytest.mark.parametrize(
    ("address", "is_let_in"),
    [
        *[(at, True) for at in ("127.0.0.1", "192.168.1.7", "10.0.0.7", "172.18.0.1", "fd00::7")],
        *[(at, False) for at in ("93.184.216.34", "2a00::7", "::ffff:93.184.216.34", "")],
    ],
)
def test_only_private_addresses_are_answered(make_app, host, address, is_let_in):
    host.start("pontoon")
    client = make_app(lan_only=True).test_client()
    for path in ("/", f"{host.table}?since=1"):
        claim = {"X-Forwarded-For": "192.168.1.7"}
        answer = client.get(path, headers=claim, environ_base={"REMOTE_ADDR": address})
        assert answer.status_code == (200 if is_let_in else 403)


def test_it_is_off_unless_it_is_set():
    assert not Settings.from_environment({}).lan_only
    assert Settings.from_environment({"PARLOUR_LAN_ONLY": "1"}).lan_only
