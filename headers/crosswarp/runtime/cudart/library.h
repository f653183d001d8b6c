// Loading an AMD code object or PTX at run time, as a module of the current context.
#pragma once
#include <crosswarp/runtime/cudart/function.h>
#include <crosswarp/runtime/cudart/jit.h>

enum cudaLibraryOption { cudaLibraryHostUniversalFunctionAndDataTable = 0, cudaLibraryBinaryIsPreserved = 1 };

__CROSSWARP_LIBC(int, fseek, void *, long, int);
__CROSSWARP_LIBC(long, ftell, void *);
__CROSSWARP_LIBC(size_t, fread, void *, size_t, size_t, void *);

// Gives a checked copy of an image in memory or of a file, for the caller to free. HIP must have a copy, since it would
// look for the program's own image in a file.
__CROSSWARP_COLD cudaError_t __crosswarp_read_image(char **copy, size_t *size, const void *image, const char *path,
                                                    int is_library, const struct __crosswarp_jit_options *options) {
  const int from_start = 0, from_end = 2;
  if (image)
    return __crosswarp_code_of_image(copy, size, (const char *)image, __crosswarp_readable_bytes(image), "module",
                                     is_library, options);
  if (!path) return cudaErrorInvalidValue;
  void *file = __crosswarp_fopen(path, "rbe");
  if (!file) return cudaErrorFileNotFound;
  const size_t room = __crosswarp_fseek(file, 0, from_end) ? 0 : (size_t)__crosswarp_ftell(file);
  char *bytes = __crosswarp_is_absurd(room) ? NULL : (char *)__builtin_calloc(room + 1, 1);
  const size_t count = bytes && !__crosswarp_fseek(file, 0, from_start) ? __crosswarp_fread(bytes, 1, room, file) : 0;
  __crosswarp_fclose(file);
  const cudaError_t error = bytes ? __crosswarp_code_of_image(copy, size, bytes, count, path, is_library, options)
                                  : cudaErrorInvalidKernelImage;
  __crosswarp_free(bytes);
  return error;
}

// Moves the managed variables of a module's functions to managed memory of its own: see managed_layout.h.
__CROSSWARP_COLD cudaError_t __crosswarp_manage_locals(cudaLibrary_t module) {
  struct __crosswarp_module *record = (struct __crosswarp_module *)__crosswarp_find(__CROSSWARP_MODULE, module);
  const size_t page = 4096;
  void *initial = NULL, *link = NULL, *made = NULL;
  size_t size = 0, link_size = 0;
  if (__CROSSWARP_PROBE(ModuleGetGlobal, &initial, &size, module, __CROSSWARP_LOCAL_MANAGED)) return cudaSuccess;
  cudaError_t error = __CROSSWARP_HIP(ModuleGetGlobal, &link, &link_size, module, __CROSSWARP_LOCAL_MANAGED_LINK);
  if (!error) error = __CROSSWARP_HIP(MallocManaged, &made, size + page, cudaMemAttachGlobal);
  if (!error) error = __crosswarp_adopt(__CROSSWARP_ALLOCATION, made, size + page);
  if (error) return error;
  record->locals = made;
  void *memory = (char *)made + (-(size_t)made & (page - 1));
  error = __crosswarp_transfer(memory, initial, size);
  return error ? error : __crosswarp_transfer(link, (const void *)&memory, sizeof memory);
}

// The module keeps a copy of its image, for the kernels' occupancy.
__CROSSWARP_COLD cudaError_t __crosswarp_load_as_module(cudaLibrary_t *module, const void *image, const char *path,
                                                        const void *options, void **values, unsigned count) {
  struct __crosswarp_jit_options read;
  cudaLibrary_t loaded = NULL;
  char *copy = NULL;
  size_t size = 0;
  cudaError_t error = module ? __crosswarp_read_jit_options(&read, options, values, count) : cudaErrorInvalidValue;
  if (!error) error = __crosswarp_read_image(&copy, &size, image, path, 0, &read);
  if (error) return __crosswarp_fail(error);
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  error = __crosswarp_load_module(&loaded, copy, NULL);
  if (!error && (error = __crosswarp_manage_locals(loaded))) __crosswarp_unload_module(loaded);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  if (!error) __crosswarp_remember(__CROSSWARP_IMAGE, loaded, __crosswarp_current_owner(), copy, size);
  __crosswarp_free(copy);
  if (!error) *module = loaded, __crosswarp_note_managed_memory(); // HIP allocates for its managed variables.
  return __crosswarp_result(error);
}
