// The functions of runtime.c once more, for callers whose null stream is that of their thread. Here they are static.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include <cudaGL.h>
#include <cuda_gl_interop.h>

#define ALSO(function, symbol)
#define INSTEAD(function, symbol)
#define PER_THREAD(function, symbol) void per_thread_##symbol(void) __asm__(#symbol) __attribute__((alias(#function)));
#include "loadable/libraries/exports.def"
