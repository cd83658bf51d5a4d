"""Reach a server as the environment says to: through which proxy, and trusting whom.

httpx reads the same variables, but raises on some that other programs accept, such as
`NO_PROXY=[::1]`, and on those for proxies that it would not even use.
"""

import os
import socket
import ssl
import threading
from contextlib import suppress
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import SOCKSError

from recsys_tui.errors import UserError
from recsys_tui.text import clean

_PROXY_SETTING = "the proxy in HTTPS_PROXY or ALL_PROXY"


class SettingError(UserError):
    """The message is the cause alone. It never quotes a proxy, which may hold a password."""


class EnvironmentTransport(httpx.BaseTransport):
    """Chooses for each request, since a redirect may lead to a host that `NO_PROXY` lists."""

    def __init__(self) -> None:
        self._opened: list[httpx.HTTPTransport] = []

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        is_secure = request.url.scheme == "https"  # plain http is for this computer: no proxy
        proxy = _proxy(request.url) if is_secure else None
        trust = _trust() if is_secure else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._opened.append(transport := httpx.HTTPTransport(trust, proxy=proxy))
        if not proxy:
            return transport.handle_request(request)
        request.extensions["trace"] = watchdog = _SocksWatchdog(request.extensions["timeout"])
        try:
            return transport.handle_request(request)
        except SOCKSError as error:
            raise SettingError(f"{_PROXY_SETTING} did not answer as SOCKS5 does") from error
        except httpx.ProxyError as error:
            raise httpx.ProxyError(f"{_PROXY_SETTING} said “{clean(str(error))[:100]}”") from error
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise httpx.ProxyError(f"it cannot be reached through {_PROXY_SETTING}") from error
        finally:
            watchdog.stop()

    def close(self) -> None:
        for transport in self._opened:
            transport.close()


class _SocksWatchdog:
    """httpcore gives the SOCKS handshake no timeout, so a silent proxy would be awaited forever."""

    def __init__(self, timeouts: dict[str, float]) -> None:
        self._timer = threading.Timer(timeouts["connect"], self._hang_up)

    def __call__(self, event: str, details: dict[str, Any]) -> None:
        if event == "socks.connect_tcp.complete":
            self._socket = details["return_value"].get_extra_info("socket")
            self._timer.start()
        elif event == "socks.setup_socks5_connection.complete":
            self.stop()

    def stop(self) -> None:
        self._timer.cancel()

    def _hang_up(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def _proxy(url: httpx.URL) -> httpx.Proxy | None:
    settings = getproxies()
    address = settings.get("https") or settings.get("all")
    exempt = {host.strip() for host in settings.get("no", "").split(",")}
    if not address or exempt & {"*", url.host} or proxy_bypass(url.netloc.decode()):
        return None
    # Desktops write socks:// for SOCKS5.
    address = address.strip().replace("socks://", "socks5://", 1)
    with suppress(ValueError, httpx.InvalidURL):
        proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
        if proxy.url.host and 0 <= (proxy.url.port or 0) < 2**16:
            return proxy
    raise SettingError(f"{_PROXY_SETTING} is not a valid http://, https:// or socks5:// address")


def _trust() -> ssl.SSLContext:
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        if not (path := os.environ.get("SSL_CERT_FILE")):
            raise SettingError(f"HTTPS could not be set up ({error})") from error
        fault = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise SettingError(
            f"SSL_CERT_FILE names {clean(path)}, which cannot be used ({fault}). "
            "Correct it, or unset it"
        ) from error
