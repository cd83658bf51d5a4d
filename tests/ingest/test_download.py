import random
import ssl

import pytest
import trustme

from recsys_tui.errors import UserError
from recsys_tui.ingest.full import Sources, acquisition, download, sources
from recsys_tui.ingest.full.download import DownloadError, fetch
from recsys_tui.ingest.full.omdb_tables import TABLES, file_name
from recsys_tui.progress import quietly

CONTENT = b"PK\x03\x04" + random.Random(0).randbytes(99_996)


@pytest.fixture
def target(tmp_path):
    return tmp_path / "file.zip"


@pytest.fixture
def attempt(server, target):
    def run(*faults, progress=quietly):
        server.files["file.zip"], server.faults["file.zip"] = CONTENT, list(faults)
        fetch(server.url + "file.zip", target, progress)
        return target.read_bytes()

    return run


@pytest.mark.parametrize(
    "faults",
    [
        [500, 503, 429],
        ["/moved/file.zip"],
        ["truncate"] * 8,
        ["truncate", "no ranges"],
        ["truncate", "wrong range"],
        ["truncate", "/moved/file.zip"],
    ],
    ids=str,
)
def test_a_passing_fault_costs_only_a_retry(attempt, faults):
    assert attempt(*faults) == CONTENT


def test_progress_rises_to_the_whole(attempt):
    heard = []
    attempt("truncate", progress=lambda stage, fraction: heard.append(fraction))
    fractions = [fraction for fraction in heard if fraction is not None]
    assert fractions == sorted(fractions)
    assert fractions[0] <= 0.1
    assert fractions[-1] == 1


def test_a_stall_times_out_and_resumes(attempt, server, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE_SECONDS", 0.3)
    assert attempt("stall") == CONTENT
    assert server.requests[-1] == ("file.zip", "bytes=9999-")


@pytest.mark.parametrize("held", [1, 500, len(CONTENT) - 1, len(CONTENT)])
def test_an_earlier_run_is_carried_on_and_not_fetched_again(attempt, server, target, held):
    target.write_bytes(CONTENT[:held])
    assert attempt() == CONTENT
    assert server.bytes_sent == len(CONTENT) - held + 1


@pytest.mark.parametrize("extra", [1, 2, 500])
def test_a_file_that_has_become_shorter_is_fetched_afresh(attempt, target, extra):
    target.write_bytes(CONTENT + bytes(extra))
    assert attempt() == CONTENT


@pytest.mark.parametrize(
    ("fault", "cause", "requests"),
    [
        (404, "404 Not Found", 1),
        (500, "500 Internal Server Error", 4),
        ("html", "a web page", 1),
        ("disguised html", "something other than the file", 1),
        ("/file.zip", "redirects", 6),
    ],
)
def test_a_lasting_fault_is_named_after_bounded_tries(attempt, server, fault, cause, requests):
    with pytest.raises(DownloadError, match=cause):
        attempt(*[fault] * 50)
    assert len(server.requests) == requests


def test_a_silent_server_is_given_up(attempt, monkeypatch):
    monkeypatch.setattr(download, "PATIENCE_SECONDS", 0.05)
    with pytest.raises(DownloadError, match="did not answer in time"):
        attempt(*["silence"] * 50)


def test_an_oversized_file_is_refused_before_it_is_stored(attempt, target, monkeypatch):
    monkeypatch.setattr(download, "LARGEST_FILE", len(CONTENT) - 1)
    with pytest.raises(DownloadError, match="over the limit"):
        attempt()
    assert not target.read_bytes()


def test_a_redirect_to_plain_http_elsewhere_is_not_followed(attempt, server, serve, monkeypatch):
    # A second server of our own, reached by name, plays the part of another computer.
    monkeypatch.setattr(sources, "_is_loopback", lambda host: host == "127.0.0.1")
    with serve() as elsewhere, pytest.raises(DownloadError, match="not HTTPS"):
        attempt(f"http://localhost:{elsewhere.server_port}/file.zip")
    assert not elsewhere.requests


def test_https_is_verified_and_never_downgraded(server, serve, target, tmp_path, monkeypatch):
    authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(tls)
    with serve(tls) as secure:
        secure.files["file.zip"] = CONTENT
        with pytest.raises(DownloadError, match="certificate"):
            fetch(secure.url + "file.zip", target, quietly)

        authority.cert_pem.write_to_path(tmp_path / "ours.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ours.pem"))
        secure.faults["file.zip"] = [server.url + "file.zip"]
        with pytest.raises(DownloadError, match="not HTTPS"):
            fetch(secure.url + "file.zip", target, quietly)
        fetch(secure.url + "file.zip", target, quietly)
    assert target.read_bytes() == CONTENT
    assert not server.requests


@pytest.mark.parametrize(
    "url",
    [
        "http://mirror.invalid/",
        "http://127.0.0.1.invalid/",
        "http://localhost@mirror.invalid/",
        "ftp://127.0.0.1/",
        "file:///tmp/",
        "mirror.invalid",
        "https://",
        "http://[",
        "https://mirror.invalid/\x1b[2J",
    ],
)
def test_an_unsafe_address_is_refused_as_a_setting(url):
    with pytest.raises(UserError, match="must start with https"):
        Sources.configured(omdb=url)


def test_a_given_address_beats_the_environment(closed_port):
    assert Sources.configured("https://mirror.invalid/ml") == Sources(
        "https://mirror.invalid/ml/ml-32m.zip", closed_port
    )


@pytest.mark.parametrize("url", ["https://mirror.invalid/a.ZIP", "https://mirror.invalid/?id=1"])
def test_a_mirror_may_be_the_address_of_the_file(url):
    assert Sources.configured(url).movielens == url


@pytest.mark.parametrize(
    ("failing", "status", "unfetched", "requests"),
    [
        (["all_movies"], 404, 1, 1),
        (["movie_details"], 500, 1, len(TABLES) + 3),
        (list(TABLES)[1:], 500, len(TABLES) - 1, 1 + 3 * 4),
    ],
    ids=["the films", "one table", "an outage"],
)
def test_omdb_tables_fail_singly(server, failing, status, unfetched, requests):
    server.files = {file_name(table): b"BZh9" for table in TABLES}
    server.faults.update({file_name(table): [status] * 9 for table in failing})
    folder, causes = acquisition.omdb(server.url, None, quietly)
    assert str(status) in causes[failing[0]]
    assert (len(causes), len(server.requests)) == (unfetched, requests)
    assert not (folder / file_name(failing[0])).exists()
