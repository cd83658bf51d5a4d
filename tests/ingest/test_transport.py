"""Certificates, proxies and their settings, against servers and proxies of our own on loopback."""

import datetime
import select
import socket
import ssl
import threading
from contextlib import ExitStack, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
import trustme

from recsys_tui.ingest.full import download
from recsys_tui.ingest.full.download import DownloadError, fetch
from recsys_tui.progress import quietly

CONTENT = b"PK\x03\x04 and the rest"
AUTHORITY = trustme.CA()
DAY, NOW = datetime.timedelta(days=1), datetime.datetime.now(datetime.UTC)


class Proxy(StreamRequestHandler):
    """Speaks `server.kind`, and whatever it is asked for, joins the caller to the test's server."""

    def handle(self):
        self.server.calls += 1
        if self.server.kind == "socks":
            self.request.recv(99)
            self.request.sendall(b"\x05\x00")
            self.request.recv(999)
            self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
        elif self.server.kind == "silent":
            self.rfile.read()
            return
        else:
            self.request.recv(999)
            status = b"200 OK" if self.server.kind == "http" else b"407 Log In"
            self.request.sendall(b"HTTP/1.1 %b\r\n\r\n" % status)
        if not (hello := self.request.recv(9999)):
            return
        with suppress(OSError), socket.create_connection(self.server.upstream) as upstream:
            upstream.sendall(hello)
            other = {upstream: self.request, self.request: upstream}
            while data := (ready := select.select(other, [], [])[0][0]).recv(9999):
                other[ready].sendall(data)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def secure(serve, stack, tmp_path, monkeypatch):
    AUTHORITY.cert_pem.write_to_path(tmp_path / "ours.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ours.pem"))

    def start(name="127.0.0.1", authority=AUTHORITY, **dates):
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name, **dates).configure_cert(tls)
        server = stack.enter_context(serve(tls))
        server.files["file.zip"] = CONTENT
        return server

    return start


@pytest.fixture
def proxy(stack):
    def start(kind, server):
        proxy = stack.enter_context(ThreadingTCPServer(("127.0.0.1", 0), Proxy))
        proxy.kind, proxy.upstream, proxy.calls = kind, server.server_address, 0
        proxy.daemon_threads = True
        proxy.address = "{}:{}".format(*proxy.server_address)
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        stack.callback(proxy.shutdown)
        return proxy

    return start


@pytest.fixture
def get(tmp_path):
    def run(server):
        fetch(server.url + "file.zip", tmp_path / "file.zip", quietly)
        return (tmp_path / "file.zip").read_bytes()

    return run


@pytest.mark.parametrize(
    ("certificate", "cause"),
    [
        ({"not_before": NOW - 9 * DAY, "not_after": NOW - DAY}, "has expired"),
        ({"not_before": NOW + DAY, "not_after": NOW + 9 * DAY}, "not valid yet"),
        ({"name": "mirror.invalid"}, "for another name"),
        ({"authority": trustme.CA()}, "unknown authority"),
    ],
)
@pytest.mark.parametrize("is_proxied", [False, True])
def test_a_bad_certificate_is_explained_and_never_accepted(
    secure, proxy, get, monkeypatch, certificate, cause, is_proxied
):
    server = secure(**certificate)
    if is_proxied:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy('socks', server).address}")
    with pytest.raises(DownloadError, match=cause):
        get(server)
    assert not server.requests


@pytest.mark.parametrize(
    ("variable", "scheme", "kind"),
    [
        ("ALL_PROXY", "socks5://", "socks"),
        ("all_proxy", "socks5h://", "socks"),
        ("ALL_PROXY", "socks://", "socks"),
        ("HTTPS_PROXY", "http://", "http"),
        ("https_proxy", "", "http"),
    ],
)
def test_a_proxy_carries_the_download(secure, proxy, get, monkeypatch, variable, scheme, kind):
    through = proxy(kind, server := secure())
    monkeypatch.setenv(variable, scheme + through.address)
    monkeypatch.setenv("HTTP_PROXY", "gopher://unused")
    assert (get(server), through.calls) == (CONTENT, 1)


@pytest.mark.parametrize(
    ("exempt", "calls"),
    [
        ("[::1]", 1),
        ("::1,fe80::/10,*.local,<local>, ,[,a:b:c,é", 1),
        ("[::1], 127.0.0.1", 0),
        ("127.0.0.1:{port}", 0),
        ("localhost,*", 0),
    ],
)
def test_no_proxy_is_read_in_any_form(secure, proxy, get, monkeypatch, exempt, calls):
    through = proxy("http", server := secure())
    monkeypatch.setenv("HTTPS_PROXY", through.address)
    monkeypatch.setenv("NO_PROXY", exempt.format(port=server.server_port))
    assert (get(server), through.calls) == (CONTENT, calls)


@pytest.mark.parametrize(
    ("setting", "kind", "cause"),
    [
        ("socks4://me:secret@{proxy}", "socks", "not a valid"),
        ("http://me:secret@127.0.0.1:port", "http", "not a valid"),
        ("http://", "http", "not a valid"),
        ("http://me:secret@127.0.0.1:99999", "http", "not a valid"),
        ("socks5://me:secret@{closed}", "socks", "cannot be reached through the proxy"),
        ("socks5://{proxy}", "http", "did not answer as SOCKS5"),
        ("socks5://{proxy}", "silent", "did not answer as SOCKS5"),
        ("http://me:secret@{proxy}", "refusing", "407"),
    ],
)
def test_a_bad_proxy_is_named_without_its_password(
    secure, proxy, get, closed_port, monkeypatch, setting, kind, cause
):
    through = proxy(kind, server := secure())
    closed = closed_port.removeprefix("http://")
    monkeypatch.setenv("ALL_PROXY", setting.format(proxy=through.address, closed=closed))
    if kind == "silent":
        monkeypatch.setattr(download, "PATIENCE_SECONDS", 0.2)
    with pytest.raises(DownloadError, match=cause) as caught:
        get(server)
    assert "ALL_PROXY" in str(caught.value)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("name", "cause"), [("absent.pem", "No such file"), ("", "directory"), ("a.txt", "holds no")]
)
def test_a_bad_certificate_file_is_named(secure, server, get, tmp_path, monkeypatch, name, cause):
    (tmp_path / "a.txt").write_text("no certificate")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / name))
    with pytest.raises(DownloadError, match=f"SSL_CERT_FILE names .*{cause}"):
        get(secure())
    server.files["file.zip"] = CONTENT
    assert get(server) == CONTENT  # plain http has no use for it
