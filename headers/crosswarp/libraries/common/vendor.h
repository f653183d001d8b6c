// Loads one of AMD's libraries at its first use, so that a program links and starts without it.
#pragma once
#include <crosswarp/libraries/common/notices.h>

__CROSSWARP_LIBC(char *, secure_getenv, const char *);

// Only the HIP runtime's own generation will do: another would bring a second runtime, which knows none of our streams.
struct __crosswarp_vendor_library {
  const char *variable; // Names a file to take instead.
  const char *with_hip_6, *with_hip_7;
  const char *absence; // What the user is told if it can't be loaded.
};

struct __crosswarp_loaded_library {
  int was_sought;
  void *library;
  char complaint[512]; // The dynamic loader's, if `library` is null.
};

__CROSSWARP_API int __crosswarp_has_hip_7(void) { return __crosswarp_this_process()->hip_version >= __CROSSWARP_HIP_7; }

// The copy that HIP code has loaded, with whose handles no other could work. A Python wheel's has no number in its
// name.
__CROSSWARP_COLD const char *__crosswarp_loaded_copy(const char *name) {
  char stem[64];
  __builtin_snprintf(stem, sizeof stem, "/%.*s", (int)(__builtin_strrchr(name, '.') - name), name);
  const char *path = __crosswarp_loaded_path(stem);
  return path ? path : name;
}

// Looks on the loader's path and then in the HIP runtime's folder, which is seldom on that path. A library is never
// unloaded, since its kernels may still run.
__CROSSWARP_COLD void __crosswarp_seek_library(struct __crosswarp_loaded_library *loaded,
                                               const struct __crosswarp_vendor_library *wanted) {
  const char *chosen = __crosswarp_secure_getenv(wanted->variable);
  const int is_chosen = chosen && *chosen;
  const char *name = is_chosen ? chosen : __crosswarp_has_hip_7() ? wanted->with_hip_7 : wanted->with_hip_6;
  loaded->was_sought = 1;
  loaded->library = __crosswarp_dlopen(is_chosen ? name : __crosswarp_loaded_copy(name), __CROSSWARP_RTLD_LAZY);
  if (loaded->library) return;
  const char *error = __crosswarp_dlerror();
  __builtin_snprintf(loaded->complaint, sizeof loaded->complaint, "%s", error ? error : name);
  const char *runtime = is_chosen ? NULL : __crosswarp_loaded_path("/libamdhip64.so");
  if (!runtime) return;
  char beside[4096];
  __builtin_snprintf(beside, sizeof beside, "%.*s/%s", (int)(__builtin_strrchr(runtime, '/') - runtime), runtime, name);
  loaded->library = __crosswarp_dlopen(beside, __CROSSWARP_RTLD_LAZY);
}

// A library that fails may have left the cause as HIP's last error.
__CROSSWARP_API int __crosswarp_vendor_outcome(int status) {
  if (__builtin_expect(status, 0)) __crosswarp_hipGetLastError();
  return status;
}

// Gives the library, or null.
__CROSSWARP_API void *__crosswarp_open_vendor_library(struct __crosswarp_loaded_library *loaded,
                                                      const struct __crosswarp_vendor_library *wanted) {
  if (!loaded->was_sought) __crosswarp_seek_library(loaded, wanted);
  return loaded->library;
}

// Gives null, and says so, if the library lacks the function.
__CROSSWARP_API __crosswarp_any_function __crosswarp_required_function(void *library, const char *name) {
  const __crosswarp_any_function function = __crosswarp_function_in(library, name);
  if (!function) __crosswarp_say_once(name, "the installed library lacks this function; a newer ROCm may have it");
  return function;
}
