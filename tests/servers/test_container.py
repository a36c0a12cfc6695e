"""The image and the compose files in container/.

There need be no container engine. Buildah builds the image and runs it in a chroot, on this
machine's network, and the base image is made here from Debian's packages.
"""

import http.client
import io
import json
import os
import re
import shutil
import signal
import ssl
import subprocess
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from tests.support.programs import ROOT, free_port, missing, require, wait_until
from tests.support.servers import Server, environment


def output_of(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


class Image:
    """Built in a store of its own, so that it leaves nothing behind."""

    def __init__(self, folder):
        self.buildah = [require("buildah", "buildah"), "--storage-driver", "vfs"]
        self.buildah += ["--root", folder / "store", "--runroot", folder / "run"]
        base = folder / "base"
        packages = "--include=python3-venv,ca-certificates"
        output_of(
            require("debootstrap", "debootstrap"), "--variant=minbase", packages, "bookworm", base
        )
        shutil.rmtree(base / "var/cache/apt")
        empty = self.do("from", "scratch")
        self.do("add", empty, base, "/")
        # Pip must trust what this machine trusts, in case packages come through a proxy.
        self.do("add", empty, ssl.get_default_verify_paths().cafile, "/etc/trusted.pem")
        self.do("config", "--env=PIP_CERT=/etc/trusted.pem", "--env=PATH=/usr/sbin:/usr/bin", empty)
        self.do("commit", "--rm", empty, "base")
        # The other format, OCI, has no place for a health check.
        options = ["--isolation=chroot", "--format=docker", "--pull-never", "--tag=parlour"]
        self.do("bud", *options, "--build-arg=BASE=base", "-f", ROOT / "container/Dockerfile", ROOT)
        self.config = json.loads(self.do("inspect", "--type=image", "parlour"))["Docker"]["config"]

    def do(self, *arguments):
        return output_of(*self.buildah, *arguments)


class Container(Server):
    """A new container, which runs the image's own command, though on loopback."""

    def __init__(self, image, folder, port=None, **settings):
        self.image, self.name = image, image.do("from", "--pull-never", "parlour")
        (mount_point,) = image.config["Volumes"]
        self.volume, port = folder / "volume", port or free_port()
        if not self.volume.exists():  # Docker fills a new volume from the image, owner and all
            folder.mkdir(exist_ok=True)
            output_of("cp", "-a", image.do("mount", self.name) + mount_point, self.volume)
        # Buildah would otherwise lay a volume of its own over ours.
        image.do("config", f"--volume={mount_point}-", self.name)
        self._run = [*image.buildah, "run", "--isolation=chroot", "--cap-drop=ALL"]
        self._run += [f"--volume={self.volume}:{mount_point}", f"--env=PORT={port}"]
        self._run += [f"--env=PARLOUR_{name.upper()}={value}" for name, value in settings.items()]
        loopback = f"--env=GUNICORN_CMD_ARGS=--bind=127.0.0.1:{port} --workers=2"
        super().__init__([*self._run, loopback, self.name, *image.config["Cmd"]], port, folder)

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            self.stop()
        self.image.do("rm", self.name)

    @property
    def pid(self):
        return int(re.findall(r"Listening at: \S+ \((\d+)\)", self.log)[-1])

    def stop(self):
        """Do as `docker stop` does, which waits ten seconds. Return the exit status."""
        os.kill(self.pid, signal.SIGTERM)
        try:
            return self.process.wait(10)
        except subprocess.TimeoutExpired:
            os.killpg(os.getpgid(self.pid), signal.SIGKILL)
            raise

    def run(self, *command, stdin=b""):
        return subprocess.run([*self._run, self.name, *command], input=stdin, capture_output=True)

    def health(self):
        return self.run(*self.image.config["Healthcheck"]["Test"][1:])


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    if not hasattr(os, "geteuid") or os.geteuid() != 0:
        missing("Permission to make a base image", "sudo, on Linux")
    folder = tmp_path_factory.mktemp("image")
    # Each container is a whole copy of the image, which takes far longer on a disk.
    output_of("mount", "-t", "tmpfs", "tmpfs", folder)
    try:
        yield Image(folder)
    finally:
        output_of("umount", "--lazy", folder)


def check_that_games_outlive_their_container(image, folder):
    with Container(image, folder) as first:
        owner = Path(f"/proc/{first.pid}").stat().st_uid
        assert owner == (first.volume / "secret_key").stat().st_uid == 10001
        player = first.visitor()
        player.start("shut-the-box")
        version = player.move().version
    with Container(image, folder, first.port) as second:
        assert (player.look().version, player.page.my_turn) == (version, True)
        player.finish()
        settings = second.run("gunicorn", "--print-config", *image.config["Cmd"][1:]).stdout
        assert f"['0.0.0.0:{second.port}']" in settings.decode()


def check_the_health_check(image, folder):
    with Container(image, folder, trusted_hosts="no good,.bücher.example") as container:
        assert container.status_of("healthz") == 400
        assert container.health().returncode == 0
        (container.volume / "parlour.sqlite3").unlink()
        ill = container.health()
        assert ill.returncode == 1
        assert b"the database is unavailable" in ill.stderr
        container.stop()
        assert container.health().returncode == 1


def check_that_it_stops_while_browsers_wait(image, folder):
    asked, answers = [], []

    def follow(question):
        with (
            closing(http.client.HTTPConnection("127.0.0.1", container.port, timeout=20)) as browser,
            suppress(ConnectionError),
        ):
            while True:
                browser.request("GET", question, headers={"Cookie": player.cookie})
                asked.append(question)
                with browser.getresponse() as answer:
                    answer.read()
                    answers.append(answer.status)
                time.sleep(0.6)

    with (
        ThreadPoolExecutor(20) as browsers,
        Container(image, folder) as container,
        closing(http.client.HTTPConnection("127.0.0.1", container.port)) as hidden_tab,
    ):
        assert container.health().returncode == 0
        player = container.visitor()
        board = player.start("pontoon")
        question = f"{player.table}?since={board.state('stamp')}&on={board.state('topics')}"
        following = [browsers.submit(follow, question) for _ in range(20)]
        wait_until(lambda: len(asked) >= 20, "the questions")
        hidden_tab.request("GET", "/healthz")
        hidden_tab.getresponse().read()
        began = time.monotonic()
        assert container.stop() == 0
        took = time.monotonic() - began
        print(f"Stopped in {took:.1f} s.")
        assert took < 7  # at 8, gunicorn would give up and kill its workers
        assert [browser.result() for browser in following]
        assert set(answers) == {204}
        assert not re.search("ERROR|Traceback|SIGKILL", container.log)


def check_backing_up_and_restoring(image, folder):
    with Container(image, folder) as old:
        player = old.visitor()
        player.start("pontoon")
        version = player.move().version
        backup = old.run("backup").stdout
        assert (
            b"Would delete 1 table" in old.run("parlour", "prune", "--days=0", "--dry-run").stdout
        )

    with Container(image, folder / "another machine", old.port) as new:
        new.stop()
        before = {file: file.read_bytes() for file in new.volume.iterdir()}
        with tarfile.open(fileobj=io.BytesIO(backup)) as archive:
            start = archive.getmember("parlour.sqlite3").offset_data
        for damaged in (backup[:5000], backup[:start] + bytes(100) + backup[start + 100 :]):
            assert new.run("restore", stdin=damaged).returncode != 0
            assert {file: file.read_bytes() for file in new.volume.iterdir()} == before

        assert new.run("restore", stdin=backup).returncode == 0
        (put_aside,) = new.volume.glob("replaced-*")
        assert (put_aside / "secret_key").read_bytes() == before[new.volume / "secret_key"]
        new.start()
        assert (player.look().version, player.page.my_turn) == (version, True)


@pytest.mark.image
def test_the_image(image, tmp_path):
    """One test, because each process of a parallel run would otherwise build the image again."""
    check_that_games_outlive_their_container(image, tmp_path / "replaced")
    check_the_health_check(image, tmp_path / "health")
    check_that_it_stops_while_browsers_wait(image, tmp_path / "stopped")
    check_backing_up_and_restoring(image, tmp_path / "restored")


@pytest.fixture
def compose(tmp_path):
    """What Compose makes of container/, given the text of its .env."""
    program = shutil.which("docker-compose")
    if not program:
        missing("docker-compose", "micromamba install -c conda-forge docker-compose")
    folder = shutil.copytree(ROOT / "container", tmp_path / "container")

    def config(dot_env):
        (folder / ".env").write_text(dot_env)
        text = output_of(program, "config", "--format=json", cwd=folder, env=environment(None))
        return json.loads(text)

    return config


def documented_dot_envs():
    manual = (ROOT / "docs/deployment.md").read_text()
    internet = re.search(r"echo (PARLOUR_HOST=\S+) > \.env", manual)[1]
    return internet, re.search(r"```ini\n(COMPOSE_FILE.*?)```", manual, re.DOTALL)[1]


def test_a_host_name_is_enough_and_only_caddy_can_be_reached(compose, tmp_path):
    services = compose(documented_dot_envs()[0] + "\nPARLOUR_LIMIT_FACTOR=5")["services"]
    parlour, caddy = services["parlour"], services["caddy"]
    assert "ports" not in parlour
    assert Path(parlour["build"]["context"]) == tmp_path
    assert caddy["environment"] == {"PARLOUR_HOST": "games.example.org"}
    assert parlour["environment"] == caddy["environment"] | {
        "PARLOUR_PROXIES": "1",
        "PARLOUR_TRUSTED_HOSTS": "games.example.org",
        "PARLOUR_LIMIT_FACTOR": "5",
    }


def test_a_home_network_has_the_same_games_and_believes_no_proxy(compose):
    internet, home = map(compose, documented_dot_envs())
    assert home["volumes"]["data"] == internet["volumes"]["data"]
    (parlour,) = home["services"].values()
    assert "PARLOUR_PROXIES" not in parlour["environment"]
    assert parlour["environment"]["PARLOUR_PUBLIC_URL"].endswith(parlour["ports"][0]["published"])


def test_a_home_network_is_not_open_to_the_internet(compose):
    released = "COMPOSE_FILE=compose.lan.yaml\nPARLOUR_PUBLIC_URL=http://192.168.1.20:8021"
    parlour = compose(released)["services"]["parlour"]
    assert [port.get("host_ip") for port in parlour["ports"]] == ["0.0.0.0"]
    assert parlour["environment"]["PARLOUR_LAN_ONLY"] == "1"


@pytest.mark.parametrize(
    ("dot_env", "advice"),
    [("", "put your host name"), ("COMPOSE_FILE=compose.lan.yaml", "put this machine's address")],
)
def test_compose_says_which_setting_is_missing(compose, dot_env, advice):
    with pytest.raises(AssertionError, match=advice):
        compose(dot_env)
