"""Offers the worker's proxy, which is a Unix socket, on a loopback port, as HTTP clients expect."""

import asyncio
import contextlib
import os
import socket
import threading

PROXY = "/run/egress.sock"


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while chunk := await reader.read(1 << 16):
            writer.write(chunk)
            await writer.drain()


async def _forward(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    proxy_reader, proxy_writer = await asyncio.open_unix_connection(PROXY)
    await asyncio.gather(_copy(reader, proxy_writer), _copy(proxy_reader, writer))


async def _serve(listener: socket.socket) -> None:
    await (await asyncio.start_server(_forward, sock=listener)).serve_forever()


def start() -> None:
    """Does nothing for a task with no network."""
    if os.path.exists(PROXY):
        listener = socket.create_server(("127.0.0.1", 0))
        for name in ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"):
            os.environ[name] = f"http://127.0.0.1:{listener.getsockname()[1]}"
        threading.Thread(target=asyncio.run, args=[_serve(listener)], daemon=True).start()
