// The old name of a header, which not every package of PyTorch installs.
#pragma once

#include <ATen/cuda/Atomic.cuh>
