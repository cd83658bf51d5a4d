"""Fetch a file over HTTPS, carrying on from wherever an earlier attempt stopped."""

import ssl
import time
from http import HTTPStatus
from pathlib import Path

import httpx

from recsys_tui.errors import UserError
from recsys_tui.ingest.full.sources import is_allowed
from recsys_tui.ingest.full.transport import EnvironmentTransport, SettingError
from recsys_tui.progress import Progress
from recsys_tui.text import clean

PATIENCE_SECONDS = 20.0
PAUSES = (0.5, 1.0, 2.0)
"""Seconds before each retry. An attempt that gets further into the file earns them afresh."""
MOST_ATTEMPTS = 25
LARGEST_FILE = 10**9
_SIGNATURES = {".zip": b"PK\x03\x04", ".bz2": b"BZh"}
_CERTIFICATE_FAULTS = {  # by OpenSSL's X509_V_ERR code
    9: "is not valid yet, or this computer's clock is wrong",
    10: "has expired, or this computer's clock is wrong",
    **dict.fromkeys((62, 64), "is for another name"),
    **dict.fromkeys((18, 19, 20), "is from an unknown authority, which SSL_CERT_FILE can name"),
}


class DownloadError(UserError):
    """The message is the cause alone, for the caller to put in a sentence."""


class UnavailableError(DownloadError):
    """The server is out of reach or out of order, so another try might work."""


def fetch(url: str, target: Path, progress: Progress) -> None:
    """What is already in `target` is taken to be the start of the file."""
    target.touch()
    furthest, failures = _size(target), 0
    with _client(url) as client:
        for attempt in range(1, MOST_ATTEMPTS + 1):
            try:
                _attempt(client, url, target, progress)
                return
            except UnavailableError:
                if _size(target) > furthest:
                    furthest, failures = _size(target), 0
                if failures == len(PAUSES) or attempt == MOST_ATTEMPTS:
                    raise
            progress(f"Trying {target.name} again", None)
            time.sleep(PAUSES[failures])
            failures += 1


def _client(start: str) -> httpx.Client:
    def check(request: httpx.Request) -> None:
        if not is_allowed(str(request.url), start):
            raise DownloadError("it was redirected to an address that is not HTTPS")

    return httpx.Client(
        timeout=PATIENCE_SECONDS,
        follow_redirects=True,
        max_redirects=5,
        event_hooks={"request": [check]},  # runs before each redirect is followed, too
        headers={"User-Agent": "recsys-tui", "Accept-Encoding": "identity"},
        transport=EnvironmentTransport(),
    )


def _attempt(client: httpx.Client, url: str, target: Path, progress: Progress) -> None:
    # The last byte held is asked for again. Past the end of a finished file, Apache answers 416
    # with no Content-Range, just as it does when the file has become shorter.
    start = max(_size(target) - 1, 0)
    try:
        headers = {"Range": f"bytes={start}-"} if start else {}
        with client.stream("GET", url, headers=headers) as reply:
            if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE and start:
                raise _starting_over(target)
            _check_status(reply)
            is_partial = reply.status_code == HTTPStatus.PARTIAL_CONTENT
            _receive(reply, target, start if is_partial else 0, progress)
    except SettingError as error:
        raise DownloadError(str(error)) from error
    except httpx.TimeoutException as error:
        raise UnavailableError("the server did not answer in time") from error
    except (httpx.ConnectError, httpx.ProxyError) as error:
        raise _connection_fault(error) from error
    except httpx.TransportError as error:
        raise UnavailableError("the connection kept breaking") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise DownloadError(clean(str(error)).rstrip(".").lower()) from error


def _check_status(reply: httpx.Response) -> None:
    if not reply.is_success:
        passing = reply.is_server_error or reply.status_code == HTTPStatus.TOO_MANY_REQUESTS
        answer = f"{reply.status_code} {httpx.codes.get_reason_phrase(reply.status_code)}".strip()
        raise (UnavailableError if passing else DownloadError)(f"the server answered {answer}")
    if "html" in reply.headers.get("Content-Type", ""):
        raise DownloadError("the server sent a web page instead of the file")


def _receive(reply: httpx.Response, target: Path, done: int, progress: Progress) -> None:
    if done and not reply.headers.get("Content-Range", "").startswith(f"bytes {done}-"):
        raise _starting_over(target)
    length = reply.headers.get("Content-Length")
    total = done + int(length) if length else 0
    with target.open("r+b" if done else "wb", buffering=0) as file:
        file.seek(done)
        for chunk in reply.iter_raw():
            done += len(chunk)
            if max(done, total) > LARGEST_FILE:
                raise DownloadError(f"it is over the limit of {LARGEST_FILE // 10**6:,} MB")
            file.write(chunk)
            progress(f"Downloading {target.name}", done / total if total else None)
    with target.open("rb") as file:
        is_genuine = file.read(4).startswith(_SIGNATURES[target.suffix])
    if not is_genuine:
        target.unlink()
        raise DownloadError("the server sent something other than the file")


def _starting_over(target: Path) -> UnavailableError:
    target.write_bytes(b"")
    return UnavailableError("the server could not resume it")


def _connection_fault(error: httpx.TransportError) -> DownloadError:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if isinstance(cause, ssl.SSLCertVerificationError):
        fault = f"could not be verified ({cause.verify_message})"
        return DownloadError(
            f"the server's certificate {_CERTIFICATE_FAULTS.get(cause.verify_code, fault)}"
        )
    if isinstance(error, httpx.ProxyError):
        return UnavailableError(str(error))
    return UnavailableError("there is no network, or the server cannot be reached")


def _size(path: Path) -> int:
    return path.stat().st_size
