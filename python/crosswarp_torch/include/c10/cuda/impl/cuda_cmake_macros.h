// Only PyTorch's builds for CUDA generate this header. What it defines matters only on Windows.
#pragma once
