// Loading AMD code objects at run time. A library, like the driver's module, is HIP's module on the current device.
#pragma once
#include <crosswarp/runtime/function.h>

enum cudaJitOption {
  cudaJitMaxRegisters = 0,
  cudaJitThreadsPerBlock = 1,
  cudaJitWallTime = 2,
  cudaJitInfoLogBuffer = 3,
  cudaJitInfoLogBufferSizeBytes = 4,
  cudaJitErrorLogBuffer = 5,
  cudaJitErrorLogBufferSizeBytes = 6,
  cudaJitOptimizationLevel = 7,
  cudaJitFallbackStrategy = 10,
  cudaJitGenerateDebugInfo = 11,
  cudaJitLogVerbose = 12,
  cudaJitGenerateLineInfo = 13,
  cudaJitCacheMode = 14,
  cudaJitPositionIndependentCode = 30,
  cudaJitMinCtaPerSm = 31,
  cudaJitMaxThreadsPerBlock = 32,
  cudaJitOverrideDirectiveValues = 33
};
enum cudaLibraryOption { cudaLibraryHostUniversalFunctionAndDataTable = 0, cudaLibraryBinaryIsPreserved = 1 };

__CROSSWARP_IMPORT(ModuleLoad, cudaLibrary_t *, const char *);
__CROSSWARP_IMPORT(ModuleLoadData, cudaLibrary_t *, const void *);
__CROSSWARP_IMPORT(ModuleUnload, cudaLibrary_t);
__CROSSWARP_IMPORT(ModuleGetFunction, cudaFunction_t *, cudaLibrary_t, const char *);
__CROSSWARP_IMPORT(ModuleGetGlobal, void **, size_t *, cudaLibrary_t, const char *);
__CROSSWARP_LIBC(void *, fopen, const char *, const char *);
__CROSSWARP_LIBC(size_t, fread, void *, size_t, size_t, void *);
__CROSSWARP_LIBC(int, fclose, void *);

// HIP trusts an image's headers, so only an AMD code object or a bundle of them may reach it.
__CROSSWARP_API cudaError_t __crosswarp_check_image(const char *image) {
  const unsigned char amd_machine = 224;
  if (!__builtin_strncmp(image, "\177ELF", 4))
    return (unsigned char)image[18] == amd_machine ? cudaSuccess : cudaErrorNoKernelImageForDevice;
  if (!__builtin_strncmp(image, "__CLANG_OFFLOAD_BUNDLE__", 24) || !__builtin_strncmp(image, "CCOB", 4))
    return cudaSuccess;
  if (!__builtin_strncmp(image, "\x50\xed\x55\xba", 4)) return cudaErrorNoKernelImageForDevice; // NVIDIA's fat binary
  image += __builtin_strspn(image, " \t\r\n");
  const int is_ptx = !__builtin_strncmp(image, "//", 2) || !__builtin_strncmp(image, ".version", 8);
  return is_ptx ? cudaErrorJitCompilerNotFound : cudaErrorInvalidKernelImage;
}

__CROSSWARP_API cudaError_t __crosswarp_loaded(cudaLibrary_t *library, cudaLibrary_t loaded, cudaError_t error) {
  if (!error && !__crosswarp_remember(__CROSSWARP_MODULE, loaded, __crosswarp_current_device(), "", 1))
    error = cudaErrorMemoryAllocation;
  if (!error) *library = loaded;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t __crosswarp_load_image(cudaLibrary_t *library, const void *image) {
  cudaLibrary_t loaded = NULL;
  cudaError_t error = library && image ? __crosswarp_check_image((const char *)image) : cudaErrorInvalidValue;
  if (!error) error = __CROSSWARP_HIP(ModuleLoadData, &loaded, image);
  return __crosswarp_loaded(library, loaded, error);
}

__CROSSWARP_API cudaError_t __crosswarp_load_file(cudaLibrary_t *library, const char *path) {
  cudaLibrary_t loaded = NULL;
  char start[65] = "";
  if (!library || !path) return __crosswarp_invalid();
  void *file = __crosswarp_fopen(path, "rbe");
  if (!file) return __crosswarp_fail(cudaErrorFileNotFound);
  const size_t size = __crosswarp_fread(start, 1, sizeof start - 1, file);
  __crosswarp_fclose(file);
  cudaError_t error = __crosswarp_check_image(start);
  if (!error)
    error = size < sizeof start - 1 ? cudaErrorInvalidKernelImage : __CROSSWARP_HIP(ModuleLoad, &loaded, path);
  return __crosswarp_loaded(library, loaded, error);
}

// The options steer a compiler, and a code object needs none. The logs that a program asks for come back empty.
__CROSSWARP_API cudaError_t __crosswarp_answer_options(const void *options, void **values, unsigned count) {
  if (count && (!options || !values)) return __crosswarp_invalid();
  for (unsigned i = 0; i < count; i++) {
    int option = 0;
    __builtin_memcpy(&option, (const char *)options + i * sizeof option, sizeof option);
    if ((option == cudaJitInfoLogBuffer || option == cudaJitErrorLogBuffer) && values[i]) *(char *)values[i] = 0;
    if (option == cudaJitInfoLogBufferSizeBytes || option == cudaJitErrorLogBufferSizeBytes ||
        option == cudaJitWallTime)
      values[i] = NULL;
  }
  return cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                                enum cudaJitOption *jitOptions, void **jitValues, unsigned int jitCount,
                                                enum cudaLibraryOption *options, void **values, unsigned int count) {
  cudaError_t error = count && (!options || !values) ? __crosswarp_invalid()
                                                     : __crosswarp_answer_options(jitOptions, jitValues, jitCount);
  return error ? error : __crosswarp_load_image(library, image);
}

__CROSSWARP_API cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                                    enum cudaJitOption *jitOptions, void **jitValues,
                                                    unsigned int jitCount, enum cudaLibraryOption *options,
                                                    void **values, unsigned int count) {
  cudaError_t error = count && (!options || !values) ? __crosswarp_invalid()
                                                     : __crosswarp_answer_options(jitOptions, jitValues, jitCount);
  return error ? error : __crosswarp_load_file(library, path);
}

__CROSSWARP_API int __crosswarp_is_in_module(const struct __crosswarp_record *record, const void *module) {
  return (record->kind == __CROSSWARP_MODULE && record->key == module) ||
         (record->kind == __CROSSWARP_KERNEL && ((const struct __crosswarp_function *)(record + 1))->module == module);
}

__CROSSWARP_API cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  cudaError_t error = __crosswarp_check_handle(__CROSSWARP_MODULE, library);
  if (error) return __crosswarp_fail(error);
  __crosswarp_forget_all(__crosswarp_is_in_module, library);
  return __CROSSWARP_FORWARD(ModuleUnload, library);
}

__CROSSWARP_API cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name) {
  struct __crosswarp_function *function = NULL;
  cudaFunction_t handle = NULL;
  cudaError_t error = kernel ? __crosswarp_check_handle(__CROSSWARP_MODULE, library) : cudaErrorInvalidValue;
  if (!error) error = __CROSSWARP_HIP(ModuleGetFunction, &handle, library, name);
  if (!error) error = __crosswarp_describe_function(&function, handle, NULL, library);
  if (!error) *kernel = (cudaKernel_t)handle;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaLibraryGetGlobal(void **address, size_t *size, cudaLibrary_t library,
                                                 const char *name) {
  void *found = NULL;
  size_t found_size = 0;
  cudaError_t error = address || size ? __crosswarp_check_handle(__CROSSWARP_MODULE, library) : cudaErrorInvalidValue;
  if (!error) error = __CROSSWARP_HIP(ModuleGetGlobal, &found, &found_size, library, name);
  if (!error && address) *address = found;
  if (!error && size) *size = found_size;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaLibraryGetManaged(void **address, size_t *size, cudaLibrary_t library,
                                                  const char *name) {
  return cudaLibraryGetGlobal(address, size, library, name);
}

// Finds a kernel's handle for one device. That of a library has only the device on which it was loaded.
__CROSSWARP_API cudaError_t __crosswarp_kernel_on(cudaFunction_t *handle, cudaKernel_t kernel, int device) {
  struct __crosswarp_function *function = NULL;
  cudaError_t error = __crosswarp_check_device(device);
  if (!error) error = __crosswarp_get_function(&function, kernel);
  if (!error && function->symbol) {
    const int current = __crosswarp_current_device();
    __crosswarp_hipSetDevice(device);
    error = __crosswarp_get_function(&function, function->symbol);
    __crosswarp_hipSetDevice(current);
  }
  if (!error) *handle = function->handle;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute,
                                                            int value, int device) {
  cudaFunction_t handle = NULL;
  cudaError_t error = __crosswarp_kernel_on(&handle, kernel, device);
  return error ? error : cudaFuncSetAttribute(handle, attribute, value);
}
