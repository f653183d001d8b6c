// The dynamic loader, for the libraries that a program does not link.
#pragma once
#include <crosswarp/runtime/core/process.h>

__CROSSWARP_LIBC(void *, dlopen, const char *, int);
__CROSSWARP_LIBC(void *, dlsym, void *, const char *);
__CROSSWARP_LIBC(char *, dlerror, void);

enum { __CROSSWARP_RTLD_LAZY = 1, __CROSSWARP_RTLD_NOLOAD = 4, __CROSSWARP_RTLD_NODELETE = 0x1000 };

// The second field of dl_phdr_info is the binary's path, which replaces the text that it holds.
__CROSSWARP_API int __crosswarp_match_path(void *binary, size_t size, void *text) {
  const char *path = ((const char *const *)binary)[1];
  (void)size;
  if (!path || !__builtin_strstr(path, *(const char **)text)) return 0;
  *(const char **)text = path;
  return 1;
}

// The path of a loaded library that has `text` in it, or null.
__CROSSWARP_API const char *__crosswarp_loaded_path(const char *text) {
  return __crosswarp_dl_iterate_phdr(__crosswarp_match_path, (void *)&text) ? text : NULL;
}

// The runtime beneath HIP, or null.
__CROSSWARP_API void *__crosswarp_loaded_hsa(void) {
  return __crosswarp_dlopen("libhsa-runtime64.so.1", __CROSSWARP_RTLD_LAZY | __CROSSWARP_RTLD_NOLOAD);
}

// Any function. Each call casts it to its own type.
typedef void (*__crosswarp_any_function)(void);

// Gives null if the library lacks it.
__CROSSWARP_API __crosswarp_any_function __crosswarp_function_in(void *library, const char *name) {
  __crosswarp_any_function function;
  void *address = __crosswarp_dlsym(library, name);
  __builtin_memcpy((void *)&function, (const void *)&address, sizeof function);
  return function;
}

// Sets a pointer to a function, whatever its type.
#define __CROSSWARP_BIND(pointer, library, name)                                                                       \
  ((pointer) = (__typeof__(pointer))__crosswarp_function_in(library, name))
