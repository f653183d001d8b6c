// The calls that clang itself emits in a CUDA file for <<<>>>.
//
// Clang names HIP's functions. Each is defined here as a static function under that very symbol, so the file's own
// calls come here, and other files of the program, HIP code included, still reach HIP.
#pragma once
#include <crosswarp/runtime/cudart/launch.h>
#include <crosswarp/runtime/cudart/registration.h>

__CROSSWARP_EXTERN __attribute__((visibility("default"))) int
__crosswarp_push_launch(dim3, dim3, size_t, cudaStream_t) __asm__("__hipPushCallConfiguration");

// The kernel's stub pops the configuration. It is not called when this fails.
__CROSSWARP_API int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0) {
  if (!__crosswarp_usable()) return __crosswarp_fail(__crosswarp_refused());
  return __crosswarp_push_launch(grid, block, shared, __crosswarp_stream(stream));
}

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#define __CROSSWARP_STUB_CALLS hipLaunchKernel_spt
#define __CROSSWARP_STUB_SYMBOL "hipLaunchKernel_spt"
#else
#define __CROSSWARP_STUB_CALLS hipLaunchKernel
#define __CROSSWARP_STUB_SYMBOL "hipLaunchKernel"
#endif
static int __CROSSWARP_STUB_CALLS(const void *, dim3, dim3, void **, size_t,
                                  cudaStream_t) __asm__(__CROSSWARP_STUB_SYMBOL);
__attribute__((used)) static int __CROSSWARP_STUB_CALLS(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                                        size_t shared, cudaStream_t resolved) {
  return __crosswarp_result(__crosswarp_launch(kernel, grid, block, arguments, shared, resolved));
}

// Tells the process what only a CUDA file knows. A host compiler is not even given __CUDA_ARCH__.
__attribute__((constructor(101))) static void __crosswarp_announce() {
  __crosswarp_process *process = __crosswarp_this_process();
  __atomic_add_fetch(&process->loaded_files, 1, __ATOMIC_RELAXED);
  if (process->cuda_arch < CROSSWARP_CUDA_ARCH) process->cuda_arch = CROSSWARP_CUDA_ARCH;
}
