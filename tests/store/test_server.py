"""The local server's life, on servers of these tests' own."""

import json
import os
import shutil
import socket
import stat
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest

import lexfield
from lexfield import downloads
from lexfield.store.server import install
from lexfield.store.server.process import LocalServer, ServerState, _free_ports, _marker
from tests.support import cli, cli_json, finish, own_home, refused, spawn, wait_for


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with own_home(tmp_path_factory.mktemp("own") / "Ünï code 家") as local:
        yield local


def test_status_starts_nothing(local):
    assert cli_json("server", "status")["running"] is False
    assert not local.home.exists()


@pytest.mark.slow
def test_two_commands_started_at_once_share_one_server_even_in_the_c_locale(local):
    starts = [spawn("server", "start", "--format", "json", LC_ALL="C") for _ in range(2)]
    first, second = (json.loads(finish(process)) for process in starts)
    assert first == second
    assert first["gds_version"].startswith("2.13")
    assert first["pid"] == local.running().pid


@pytest.mark.slow
def test_it_uses_loopback_only_and_keeps_its_password_to_its_owner(local):
    address = local.start(lexfield.Progress())
    process = psutil.Process(local.running().pid)
    ends = [end for connection in process.net_connections() for end in (connection.laddr, connection.raddr) if end]
    assert {end.ip.removeprefix("::ffff:") for end in ends} == {"127.0.0.1"}
    assert stat.S_IMODE((local.folder / "password").stat().st_mode) == 0o600
    assert stat.S_IMODE(local.folder.stat().st_mode) == 0o700
    assert len(address.password) >= 32
    told = cli("server", "status").output + repr(address) + repr(lexfield.connect().browser(no_open=True))
    assert address.password not in told + " ".join(process.cmdline())
    assert address.password in cli("browser", "--no-open").stdout


@pytest.mark.slow
def test_another_server_is_used_as_it_is_and_each_failure_has_its_own_message(local, monkeypatch, tmp_path):
    address = local.start(lexfield.Progress())
    monkeypatch.setenv("LEXFIELD_HOME", str(tmp_path / "untouched"))
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    assert cli_json("spaces") == []
    assert "Run `lexfield load`" in refused("field", "dog")
    assert "starts and stops nothing" in refused("server", "stop")
    assert address.password not in cli("browser", "--no-open").output
    monkeypatch.setenv("NEO4J_PASSWORD", "not-the-password")
    assert "refused the credentials" in refused("spaces")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{unanswered.getsockname()[1]}")
        assert "No answer from Neo4j" in refused("spaces")
    monkeypatch.setenv("NEO4J_URI", address.browser)
    assert "should look like bolt://" in refused("spaces")
    monkeypatch.setenv("NEO4J_URI", address.uri.replace("://", "://neo4j:hunter2@"))
    assert "hunter2" not in refused("spaces")
    assert not (tmp_path / "untouched").exists()


@pytest.mark.slow
def test_a_copy_of_a_running_home_has_a_server_of_its_own(local, tmp_path):
    papers = "MATCH (paper:Paper) RETURN count(paper) AS papers"
    cli("cypher", "CREATE (:Paper)", "--write")
    original = local.running()
    shutil.copytree(local.home, tmp_path / "copy")
    with own_home(tmp_path / "copy") as copy:
        assert "not running" in cli("server", "stop").stderr
        assert cli_json("cypher", papers) == [{"papers": 1}]
        cli("cypher", "MATCH (paper:Paper) DELETE paper", "--write")
        assert cli_json("cypher", papers) == [{"papers": 0}]
        assert copy.running().pid != original.pid
    assert cli_json("cypher", papers) == [{"papers": 1}]
    (tmp_path / "link").symlink_to(local.home)
    assert LocalServer(tmp_path / "link").running() == original


def test_only_a_process_that_works_in_this_home_is_its_server(tmp_path):
    home, state = LocalServer(tmp_path / "home"), ServerState("abc")
    home._record(state)
    command = [sys.executable, "-c", "input()", _marker(state.token)]
    with subprocess.Popen(command, cwd=home.folder, stdin=subprocess.PIPE) as process:
        wait_for(home.running)
        assert home.running().pid == process.pid
        shutil.copytree(home.home, tmp_path / "copy")
        assert not LocalServer(tmp_path / "copy").stop()
        home.home.rename(tmp_path / "moved")
        (tmp_path / "copy").rename(home.home)
        assert not home.running()
        assert LocalServer(tmp_path / "moved").running().pid == process.pid
        process.communicate(b"\n")


@pytest.mark.parametrize("uri", ["bolt://a..b", "bolt://[::1", "bolt://127.0.0.1:port", "bolt:/127.0.0.1", "127.0.0.1"])
def test_a_mistyped_address_gets_a_message(uri, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", uri)
    assert "NEO4J_URI" in refused("spaces")


@pytest.mark.slow
def test_a_stale_pid_and_a_taken_port_just_work(local):
    local.start(lexfield.Progress())
    state = local.running()
    psutil.Process(state.pid).kill()
    wait_for(lambda: not local.running() and _free_ports(state.bolt) == [state.bolt])
    # The pid now belongs to an innocent process: this one.
    local._record(replace(state, pid=os.getpid()))
    assert "not running" in cli("server", "stop").stderr
    with socket.create_server(("127.0.0.1", state.bolt)):
        assert cli_json("cypher", "RETURN 1 AS one") == [{"one": 1}]
    assert local.running().bolt != state.bolt


@pytest.mark.slow
def test_a_server_whose_client_died_before_noting_its_pid_is_found_again(local):
    local.start(lexfield.Progress())
    state = local.running()
    local._record(replace(state, pid=0, ready=False))
    assert cli_json("server", "start")["pid"] == state.pid
    assert cli_json("server", "stop")["running"] is False


@pytest.mark.slow
def test_options_meant_for_other_java_programs_do_not_stop_the_server(local, monkeypatch):
    local.stop()
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC -XX:TieredStopAtLevel=1")
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-XX:+UseParallelGC")
    monkeypatch.setenv("_JAVA_OPTIONS", "-Xmx64m")
    runtime = "CALL dbms.queryJmx('java.lang:type=Runtime') YIELD attributes RETURN attributes.InputArguments AS given"
    (row,) = cli_json("cypher", runtime)
    assert "-XX:TieredStopAtLevel=1" in row["given"]["value"]


@pytest.mark.slow
def test_a_server_without_gds_is_named_as_such(local, monkeypatch):
    local.stop()
    install.install(local.folder, lexfield.Progress())
    shutil.rmtree(local.folder / "plugins")
    assert "no Graph Data Science" in refused("server", "start")
    monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{local.running().bolt}")
    monkeypatch.setenv("NEO4J_PASSWORD", install.read_password(local.folder))
    assert "no Graph Data Science" in refused("load")


def test_a_cut_download_is_fetched_again_and_a_wrong_one_is_never_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path))
    jar = next(jar for jar in downloads.locked("plugins") if ":proc-sysinfo:" in jar.coordinate)
    jar.path.parent.mkdir()
    jar.path.write_bytes(b"PK\x03\x04 and then the line dropped")
    downloads.fetch([jar], "", lexfield.Progress())
    assert jar.is_whole()
    jar.path.unlink()
    with pytest.raises(lexfield.DownloadError, match="checksum"):
        downloads.fetch([replace(jar, sha256="0" * 64)], "", lexfield.Progress())
    assert list(jar.path.parent.iterdir()) == []
