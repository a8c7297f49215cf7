"""What `sealbench doctor` submits, to see a sandbox from the inside."""

import os
import socket
from pathlib import Path

assert os.getuid() != 0, "the sandbox runs as root"
assert [name for _, name in socket.if_nameindex()] == ["lo"], "the sandbox has a network"
assert os.statvfs("/runtime").f_flag & os.ST_RDONLY, "the runtime is writable"
assert "Seccomp:\t2" in Path("/proc/self/status").read_text(), "system calls are not filtered"


def train_and_predict(data: None, X_val: None) -> list[float]:
    return []
