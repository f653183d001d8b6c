// The maps' own kernels, for what AMD's libraries lack. Each is compiled when a process first needs it.
#pragma once
#include <crosswarp/libraries/common/notices.h>
#include <crosswarp/libraries/common/numbers.h>
#include <crosswarp/libraries/common/scope.h>
#include <crosswarp/runtime/core/opencl.h>

// `source` follows that of numbers.h. It defines the type `task`, and `run(task, long item)`.
struct __crosswarp_helper {
  const char *name, *declarations, *source;
};

// Defines a function that gives such a helper.
#define __CROSSWARP_HELPER(name, declarations, ...)                                                                    \
  __CROSSWARP_API struct __crosswarp_helper __crosswarp_##name(void) {                                                 \
    const struct __crosswarp_helper helper = {"crosswarp_" #name, declarations, #__VA_ARGS__};                         \
    return helper;                                                                                                     \
  }

__CROSSWARP_COLD char *__crosswarp_compile_helper(const struct __crosswarp_helper *helper, const char *architecture) {
  static const char *const options[] = {"-O3", "-fno-strict-aliasing"};
  static const char format[] = "%s\n%s\n%s\nkernel void %s(task t, long items, long threads) {\n"
                               "  for (long i = __builtin_amdgcn_workgroup_id_x() * 256L + "
                               "__builtin_amdgcn_workitem_id_x(); i < items; i += threads)\n"
                               "    run(t, i);\n}\n";
  const char *numbers = __crosswarp_numbers_source();
  size_t size =
      1 + (size_t)__builtin_snprintf(NULL, 0, format, numbers, helper->declarations, helper->source, helper->name);
  char *source = (char *)__builtin_malloc(size);
  if (!source) return NULL;
  __builtin_snprintf(source, size, format, numbers, helper->declarations, helper->source, helper->name);
  char *code = __crosswarp_compile_opencl(&size, source, architecture, options, 2);
  __crosswarp_free(source);
  if (!code)
    __crosswarp_say_once("ROCm's libamd_comgr could not compile a kernel of the math libraries",
                         "set AMD_COMGR_REDIRECT_LOGS=stderr to see why");
  return code;
}

// Gives the kernel for the current device, or null. It stays for good, since a graph may outlive every handle.
__CROSSWARP_COLD cudaKernel_t __crosswarp_helper_kernel(const struct __crosswarp_helper *helper) {
  const struct __crosswarp_gpu *gpu = NULL;
  cudaLibrary_t library = NULL;
  cudaKernel_t made = NULL;
  if (__crosswarp_ready() || __crosswarp_get_gpu(&gpu, __crosswarp_current_device())) return NULL;
  const void *key =
      (const void *)((size_t)__crosswarp_notice_key(gpu->architecture) * (size_t)__crosswarp_notice_key(helper->name));
  const void *kept = __crosswarp_find(__CROSSWARP_HELPER_KERNEL, key);
  char *code = kept ? NULL : __crosswarp_compile_helper(helper, gpu->architecture);
  if (code && !cudaLibraryLoadData(&library, code, NULL, NULL, 0, NULL, NULL, 0) &&
      !cudaLibraryGetKernel(&made, library, helper->name))
    kept = __crosswarp_remember(__CROSSWARP_HELPER_KERNEL, key, __CROSSWARP_NO_DEVICE, (const void *)&made,
                                sizeof(void *));
  __crosswarp_free(code);
  return kept ? *(const cudaKernel_t *)kept : NULL;
}

// Runs a task for each item. Gives zero if the launch was made.
__CROSSWARP_COLD int __crosswarp_run_helper(struct __crosswarp_helper helper, const void *task, int64_t items,
                                            cudaStream_t stream) {
  const int64_t most = 1 << 24;
  if (items <= 0) return 0;
  cudaKernel_t kernel = __crosswarp_helper_kernel(&helper);
  const dim3 block = {256, 1, 1}, grid = {(unsigned)((items < most ? items : most) + 255) / 256, 1, 1};
  int64_t threads = (int64_t)grid.x * 256;
  void *arguments[] = {(void *)(size_t)task, &items, &threads};
  return !kernel || cudaLaunchKernel((const void *)kernel, grid, block, arguments, 0, __crosswarp_own_spelling(stream));
}
