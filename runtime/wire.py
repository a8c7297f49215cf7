"""Messages to and from the worker: a line of JSON, then `size` bytes."""

import io
import json
import os
import pickle
import tarfile
from pathlib import Path
from typing import Any


class Wire:
    def __init__(self) -> None:
        """Takes over standard input and output, so that all printing goes to the log."""
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)

    def receive(self) -> tuple[dict[str, Any], bytes]:
        header = json.loads(self._incoming.readline())
        return header, self._incoming.read(header["size"])

    def receive_frame(self) -> tuple[dict[str, Any], Any]:
        """Unpickles straight from the pipe, which saves a copy. Pickles only ever travel inwards."""
        while (header := json.loads(self._incoming.readline()))["message"] == "images":
            with tarfile.open(fileobj=io.BytesIO(self._incoming.read(header["size"]))) as archive:
                for image in archive:
                    path, content = Path("/tmp", image.name), archive.extractfile(image)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(content.read() if content else b"")
        return header, pickle.load(self._incoming)

    def send(self, message: str, payload: bytes = b"", **fields: object) -> None:
        self._outgoing.write(json.dumps({"message": message, "size": len(payload), **fields}).encode() + b"\n")
        self._outgoing.write(payload)
        self._outgoing.flush()
