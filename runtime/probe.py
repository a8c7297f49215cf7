"""What `sealbench doctor` submits, to see a sandbox from the inside."""

import ctypes
import os
import sys
from pathlib import Path

assert os.getuid() != 0, "the sandbox runs as root"
assert not Path("/proc/net/route").read_text().splitlines()[1:], "the sandbox has a network"
assert os.statvfs(sys.prefix).f_flag & os.ST_RDONLY, "the runtime is writable"
assert "CapEff:\t0000000000000000" in Path("/proc/self/status").read_text(), "the sandbox has capabilities"
if Path("/dev/nvidiactl").exists():
    assert ctypes.CDLL("libcuda.so.1").cuInit(0) == 0, "CUDA does not start in the sandbox"


def train_and_predict(data: None, X_val: None) -> list[float]:
    return []
