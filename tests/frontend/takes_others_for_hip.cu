// A file that takes any compiler but nvcc for HIP's gets nvcc's branch.
// RUN: %cuda --offload-arch=gfx942 -Werror -fsyntax-only %s
// Parses only with the plugin.
#ifndef __NVCC__
#include <hip/hip_runtime.h>
#error HIP's branch
#endif
