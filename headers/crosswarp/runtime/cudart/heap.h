// Frees what a context's kernels have allocated and not freed: see heap_layout.h.
#pragma once
#include <crosswarp/runtime/cudart/launch.h>
#include <crosswarp/runtime/cudart/own_kernels.h>

// Only a kernel can give a block back to ROCm's heap, and the program's own may have been unloaded.
__CROSSWARP_COLD cudaFunction_t __crosswarp_get_sweeper(void) {
  static const char source[] = "void __ockl_dm_dealloc(unsigned long);\n"
                               "kernel void crosswarp_sweep(global unsigned long *lists) {\n"
                               "  unsigned long next = lists[2 * __builtin_amdgcn_workitem_id_x()];\n"
                               "  while (next) {\n"
                               "    global unsigned long *entry = (global unsigned long *)next;\n"
                               "    next = entry[0];\n"
                               "    __ockl_dm_dealloc(entry[1]);\n"
                               "    __ockl_dm_dealloc((unsigned long)entry);\n"
                               "  }\n"
                               "}\n";
  return __crosswarp_own_kernel(__CROSSWARP_SWEEPER, source, "crosswarp_sweep");
}

// The context is current and its work has finished. It may have failed, so these calls go straight to HIP.
__CROSSWARP_COLD void __crosswarp_sweep_heap(const struct CUctx_st *context) {
  struct __crosswarp_heap_list lists[__CROSSWARP_HEAP_LISTS];
  void *ledger = context->settings.heap_ledger, *arguments[] = {(void *)&ledger};
  cudaStream_t stream = NULL;
  int first = 0;
  if (!ledger || __crosswarp_own_stream(&stream) ||
      __crosswarp_try(__crosswarp_hipMemcpyAsync(lists, ledger, sizeof lists, cudaMemcpyDefault, stream)) ||
      __crosswarp_try(__crosswarp_hipStreamSynchronize(stream)))
    return;
  while (first < __CROSSWARP_HEAP_LISTS && !lists[first].entries) first++;
  if (first == __CROSSWARP_HEAP_LISTS) return;
  cudaFunction_t sweeper = __crosswarp_get_sweeper();
  if (!sweeper ||
      __crosswarp_try(__crosswarp_hipExtModuleLaunchKernel(sweeper, __CROSSWARP_HEAP_LISTS, 1, 1,
                                                           __CROSSWARP_HEAP_LISTS, 1, 1, 0, stream, arguments, NULL,
                                                           NULL, NULL, 0)) ||
      __crosswarp_try(__crosswarp_hipStreamSynchronize(stream)))
    __crosswarp_dprintf(2,
                        "crosswarp: blocks from device malloc stay allocated, as the kernel that frees them could "
                        "not be compiled with ROCm's libamd_comgr, or not run. Free them before the context ends.\n");
}
