import os
from types import SimpleNamespace

import torch

GPUS = os.environ.get("MOCK_GPUS", "gfx90a:xnack-").split()


def device_count():
    return len(GPUS)


def get_device_properties(index):
    return SimpleNamespace(gcnArchName=GPUS[index])


def get_device_capability(device=None):
    return 9, 0


def hip_seen_inside():
    return torch.version.hip
