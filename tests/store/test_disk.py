"""A disk that fills up, on a small tmpfs. These tests skip where they may not mount one."""

import errno
import os
import shutil
import subprocess
from contextlib import contextmanager

import psutil
import pytest

import lexfield
from lexfield import downloads
from lexfield.files import download_folder, write_whole
from lexfield.store.database import Database
from lexfield.store.server.disk import MB
from lexfield.store.server.process import LocalServer
from tests.support import cli, cli_json, own_home, refused, wait_for

KEPT = "MATCH (paper:Paper) RETURN count(paper) AS papers"
BATCH = "UNWIND range(1, 2000) AS number CREATE (:Paper {number: number})"


@contextmanager
def small_disk(folder, megabytes):
    folder.mkdir(exist_ok=True)
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", folder]
    if not (psutil.LINUX and shutil.which("mount")) or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs leave to mount a tmpfs")
    try:
        yield folder
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def only(free, disk):
    """Leave this many bytes free on a disk for a while."""
    with (disk / "ballast").open("wb") as ballast:
        os.posix_fallocate(ballast.fileno(), 0, shutil.disk_usage(disk).free - free)
    try:
        yield
    finally:
        (disk / "ballast").unlink()


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with small_disk(tmp_path_factory.mktemp("disk"), 400) as disk, own_home(disk / "home") as local:
        local.start(lexfield.Progress())
        yield local


def test_a_failed_write_names_the_users_file_and_keeps_it(tmp_path):
    with small_disk(tmp_path, 1):
        review = tmp_path / "review.csv"
        review.write_bytes(b"mine")
        with pytest.raises(OSError, match="No space") as full:
            write_whole(review, bytes(2 * MB))
        subprocess.run(["mount", "-o", "remount,ro", tmp_path], check=True)
        with pytest.raises(OSError, match="Read-only") as locked:
            write_whole(review, b"new")
        assert [(caught.value.errno, caught.value.filename) for caught in (full, locked)] == [
            (errno.ENOSPC, str(review)),
            (errno.EROFS, str(review)),
        ]
        assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"mine"]


def test_a_download_goes_elsewhere_when_the_cache_is_full_or_read_only(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXFIELD_CACHE", str(tmp_path))
    with small_disk(tmp_path, 1):
        assert download_folder("models", 1000) == tmp_path / "models"
        assert not download_folder("models", 2 * MB).is_relative_to(tmp_path)
        subprocess.run(["mount", "-o", "remount,ro", tmp_path], check=True)
        assert not download_folder("models", 1000).is_relative_to(tmp_path)
        jar = next(jar for jar in downloads.locked("plugins") if ":proc-sysinfo:" in jar.coordinate)
        downloads.fetch([jar], "", lexfield.Progress())
        assert jar.is_whole()


def test_what_will_not_fit_is_refused_with_the_disk_the_need_and_the_room(tmp_path):
    with small_disk(tmp_path, 100), own_home(tmp_path / "home") as local:
        local.require_room(10 * MB, "Writing a small space")
        with pytest.raises(lexfield.ServerError, match=r"Writing a space needs about 216 MB.* only 104\.9 MB") as error:
            local.require_room(50 * MB, "Writing a space")
        assert str(local.home) in str(error.value)
        assert "Setting up the local Neo4j needs" in refused("server", "start")
        assert not (local.folder / "lib").exists()


@pytest.mark.slow
def test_a_disk_that_fills_during_a_write_is_named_and_the_next_command_recovers(local):
    with lexfield.connect() as notebook:
        notebook.cypher(BATCH, write=True)
        before, landed = local.running().pid, 1
        database = Database(local.start(lexfield.Progress()))
        with only(1_700_000, local.home.parent):
            assert "has only 1.7 MB free" in refused("cypher", BATCH, "--write")
            assert cli_json("cypher", KEPT) == [{"papers": 2000}]
            with pytest.raises(lexfield.ServerError, match=r"The disk that holds .* is full"):
                while True:
                    database.run(BATCH)
                    landed += 1
            with pytest.raises(lexfield.ServerError, match=r"[Tt]he disk that holds"):
                notebook.cypher(KEPT)
        database.close()
        assert cli_json("cypher", KEPT) == notebook.cypher(KEPT).data() == [{"papers": 2000 * landed}]
        assert local.running().pid != before
        notebook.cypher(BATCH, write=True)


@pytest.mark.slow
def test_a_torn_log_is_copied_and_cut_and_all_before_it_is_kept(local):
    cli("cypher", BATCH, "--write")
    papers = cli_json("cypher", KEPT)
    psutil.Process(local.running().pid).kill()
    wait_for(lambda: not local.running())
    log = max((local.folder / "data" / "transactions" / "neo4j").glob("neostore.transaction.db.*"))
    with log.open("ab") as file:
        file.write(bytes(range(97, 123)) * 200)
    torn = log.read_bytes()
    assert cli_json("cypher", KEPT) == papers
    copy = local.cut_logs()[-1]
    assert (copy / "neo4j" / log.name).read_bytes() == torn
    assert str(copy) in cli("server", "status").stderr


@pytest.mark.slow
def test_a_server_stops_on_a_full_disk_and_does_not_start_on_one(local):
    local.start(lexfield.Progress())
    with only(0, local.home.parent):
        assert cli_json("server", "stop")["running"] is False
        assert "Starting the local Neo4j needs" in refused("server", "start")


@pytest.mark.slow
def test_a_database_that_cannot_open_is_reported_with_its_cause_and_left_as_it_is(local):
    local.stop()
    copies = local.cut_logs()
    store = local.folder / "data" / "databases" / "neo4j" / "neostore.nodestore.db"
    store.rename(local.home / "aside")
    assert "neostore.nodestore.db" in refused("cypher", KEPT)
    assert not LocalServer().running()
    assert local.cut_logs() == copies
