// Finds the part of crosswarp that compiles at run time. Only a program that uses PTX or NVRTC needs it.
#pragma once
#include <crosswarp/runtime/core/dynamic_loader.h>
#include <crosswarp/runtime/layouts/jit_layout.h>

__CROSSWARP_LIBC(long, readlink, const char *, char *, size_t);

__CROSSWARP_COLD void *__crosswarp_open_jit_under(const char *top, const char *folder) {
  char path[4096];
  if (!top || !*top) return NULL;
  __builtin_snprintf(path, sizeof path, "%s%s" __CROSSWARP_JIT_LIBRARY, top, folder);
  return __crosswarp_dlopen(path, __CROSSWARP_RTLD_LAZY | __CROSSWARP_RTLD_NODELETE);
}

__CROSSWARP_COLD void *__crosswarp_open_jit(void) {
  char program[4096] = "";
  __crosswarp_readlink("/proc/self/exe", program, sizeof program - 1);
  void *found = __crosswarp_open_jit_under(__crosswarp_getenv("CROSSWARP_PREFIX"), __CROSSWARP_JIT_FOLDER);
  // Bazel's runfiles: those of a test, and those beside a program.
  if (!found)
    found = __crosswarp_open_jit_under(__crosswarp_getenv("RUNFILES_DIR"), "/crosswarp_prefix" __CROSSWARP_JIT_FOLDER);
  if (!found) found = __crosswarp_open_jit_under(program, ".runfiles/crosswarp_prefix" __CROSSWARP_JIT_FOLDER);
  if (!found) found = __crosswarp_dlopen(__CROSSWARP_JIT_LIBRARY, __CROSSWARP_RTLD_LAZY | __CROSSWARP_RTLD_NODELETE);
  if (!found) found = __crosswarp_open_jit_under(__crosswarp_getenv("CUDA_HOME"), "/lib64/");
  return found ? found : __crosswarp_open_jit_under(__crosswarp_getenv("CUDA_PATH"), "/lib64/");
}

// Gives null, after a message, if there is no such library. `name` starts with __crosswarp_.
__CROSSWARP_COLD __crosswarp_any_function __crosswarp_jit_function(const char *name) {
  static void *opened;
  void *library = __atomic_load_n(&opened, __ATOMIC_ACQUIRE);
  if (!library) library = __crosswarp_open_jit();
  __atomic_store_n(&opened, library, __ATOMIC_RELEASE);
  if (library) return __crosswarp_function_in(library, name);
  __crosswarp_dprintf(2, "crosswarp: compiling at run time needs " __CROSSWARP_JIT_LIBRARY
                         "; set CROSSWARP_PREFIX to the folder where crosswarp is installed\n");
  return NULL;
}

// Defines `name`, which calls the library's function for `wanted`.
#define __CROSSWARP_CALL_JIT(result, name, wanted, failure, parameters, arguments)                                     \
  __CROSSWARP_API result name parameters {                                                                             \
    __typeof__(name) *function = (__typeof__(name) *)__crosswarp_jit_function("__crosswarp_" #wanted);                 \
    return function ? function arguments : (failure);                                                                  \
  }
