// The toolkit folder that this program stands in, and the tools that it runs.
#pragma once
#include "toolchains/nvcc/request.h"

typedef struct {
  const char *top, *prefix;
  int major, minor;
  Words include_folders;
} Toolkit;

Toolkit find_toolkit(void);
// The flags for the GPUs of $CROSSWARP_GPUS.
Words offload_flags(void);
// `usual` is gcc or g++.
const char *host_compiler(const Request *request, const char *usual);
// The flags that give clang the host compiler's C and C++ libraries, so that their objects link together.
Words host_library_flags(const Request *request);
// The flags that put a CUDA file's OpenMP on the host compiler's library, if that is gcc's.
Words host_openmp_flags(const Request *request, const Toolkit *toolkit);
