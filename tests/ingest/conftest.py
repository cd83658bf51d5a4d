"""Small releases and tables written for the tests, and a loopback server that misbehaves."""

import bz2
import csv
import hashlib
import io
import os
import random
import threading
import zipfile
from collections import defaultdict
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from recsys_tui.ingest.full.omdb_tables import TABLES
from recsys_tui.ingest.full.sources import PUBLISHED_CHECKSUMS

FILMS = [
    (1214, "Alien (1979)", "Horror|Sci-Fi", "0078748"),
    (2571, "Matrix, The (1999)", "Action|Sci-Fi", "0133093"),
    (900001, "Salt Harbour (Saltviken) (2021)", "Drama", "9000001"),
    (900002, "Nobody Rated This (2022)", "(no genres listed)", "9000002"),
]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue().encode()


def release_tables():
    chance = random.Random(0)
    ratings = [(v, f[0], chance.randint(1, 10) / 2, 10**9) for v in range(1, 9) for f in FILMS[:3]]
    return {
        "movies.csv": as_csv([("movieId", "title", "genres"), *(f[:3] for f in FILMS)]),
        "links.csv": as_csv([("movieId", "imdbId", "tmdbId"), *((f[0], f[3], "") for f in FILMS)]),
        "ratings.csv": as_csv([("userId", "movieId", "rating", "timestamp"), *ratings]),
        "tags.csv": b"userId,movieId,tag,timestamp\n",
    }


@pytest.fixture
def release(tmp_path):
    """Write a zipped release. `tables` replace or (as None) remove some; `tampered` do so late."""

    def write(tables=(), tampered=()):
        files = {n: t for n, t in (release_tables() | dict(tables)).items() if t is not None}
        sums = "".join(f"{hashlib.md5(t).hexdigest()}  {name}\n" for name, t in files.items())
        files |= {"checksums.txt": sums.encode(), **dict(tampered)}
        path = tmp_path / "ml-tiny.zip"
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                if content is not None:
                    archive.writestr(f"ml-tiny/{name}", content)
        return path

    return write


def pin_checksums(path, patch):
    """Let a small release play the part of the published ml-32m."""
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if (table := name.rpartition("/")[2]) in PUBLISHED_CHECKSUMS:
                md5 = hashlib.md5(archive.read(name)).hexdigest()
                patch.setitem(PUBLISHED_CHECKSUMS, table, md5)


@pytest.fixture(scope="session")
def pin():
    return pin_checksums


@pytest.fixture
def published(release, monkeypatch):
    pin_checksums(path := release(), monkeypatch)
    return path.rename(path.with_name("ml-32m (1).zip"))


@pytest.fixture
def omdb_folder(tmp_path):
    """Write every omdb.org table, empty unless its rows are given. None is null."""

    def write(**tables):
        folder = tmp_path / "omdb"
        folder.mkdir(exist_ok=True)
        for name, table in TABLES.items():
            rows = [["column"] * table.columns, *tables.get(name, [])]
            text = "".join(",".join(map(cell, row)) + "\n" for row in rows)
            (folder / f"{name}.csv.bz2").write_bytes(bz2.compress(text.encode()))
        return folder

    def cell(value):
        return "\\N" if value is None else '"{}"'.format(str(value).replace('"', '\\"'))

    return write


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`, after acting out each of `server.faults` for the path in turn."""

    def do_GET(self):
        server, name = self.server, self.path.rpartition("/")[2]
        server.requests.append((name, self.headers["Range"]))
        fault = server.faults[name].pop(0) if server.faults[name] else None
        with suppress(OSError):
            if isinstance(fault, int) or (name not in server.files and not fault):
                self.reply(fault or 404, b"no")
            elif fault and fault.startswith(("/", "http")):
                self.reply(302, b"", {"Location": fault})
            elif fault in ("html", "disguised html"):
                kind = "text/html" if fault == "html" else "application/zip"
                self.reply(200, b"<html>Please sign in</html>", {"Content-Type": kind})
            else:
                self.send_file(server.files[name], fault)

    def send_file(self, content, fault):
        wanted = self.headers["Range"] if fault != "no ranges" else None
        start, size = int(wanted[6:-1]) if wanted else 0, len(content)
        if start >= size:
            # As Apache 2.4.72 answers, whether the file ends there or sooner: no Content-Range.
            return self.reply(416, b"<html></html>", {"Content-Type": "text/html"})
        start = 1 if fault == "wrong range" else start
        headers = {"Content-Range": f"bytes {start}-{size - 1}/{size}"} if wanted else {}
        sent = {"truncate": size // 10, "stall": size // 10, "silence": 0}.get(fault)
        self.reply(206 if wanted else 200, content[start:], headers, sent)
        if fault in ("stall", "silence"):
            self.server.closing.wait()
        return None

    def reply(self, status, body, headers=(), sent=None):
        self.send_response(status)
        for header in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(*header)
        self.end_headers()
        self.server.bytes_sent += len(body[:sent])
        self.wfile.write(body[:sent])

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        server.files, server.faults, server.requests = {}, defaultdict(list), []
        server.closing, server.bytes_sent = threading.Event(), 0
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}/"
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        patch.setenv("RECSYS_TUI_MOVIELENS_URL", server.url)
        patch.setenv("RECSYS_TUI_OMDB_URL", server.url)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()


@pytest.fixture(scope="session")
def serve():
    return serving


@pytest.fixture
def server(closed_port):
    with serving() as server:
        yield server
