// Libraries, which serve every context. Each is kept as a CUDA file is, and its handle is the file's address. The
// handle of one of its kernels is that kernel's symbol.
#pragma once
#include <crosswarp/runtime/cudart/library.h>

__CROSSWARP_API struct __crosswarp_module *__crosswarp_module_record(cudaLibrary_t module) {
  return (struct __crosswarp_module *)__crosswarp_find(__CROSSWARP_MODULE, module);
}

// HIP ends the process when it is asked about a module from another device.
__CROSSWARP_API struct __crosswarp_visit __crosswarp_enter_module(cudaLibrary_t module) {
  return __crosswarp_enter_context(__crosswarp_owner_of(__CROSSWARP_MODULE, module));
}

// HIP would give the module's own copy of a managed variable, which no kernel of a file uses.
__CROSSWARP_COLD cudaError_t __crosswarp_module_variable(void **address, size_t *size, cudaLibrary_t module,
                                                         const char *name) {
  void *found = NULL;
  size_t found_size = 0;
  cudaError_t error = address || size ? __crosswarp_check_handle(__CROSSWARP_MODULE, module) : cudaErrorInvalidValue;
  if (error) return error;
  const struct __crosswarp_file *file = __crosswarp_module_record(module)->file;
  const struct __crosswarp_visit before = __crosswarp_enter_module(module);
  error = __CROSSWARP_HIP(ModuleGetGlobal, &found, &found_size, module, name);
  __crosswarp_leave_context(before);
  const struct __crosswarp_symbol *symbol = file && !error ? __atomic_load_n(&file->symbols, __ATOMIC_ACQUIRE) : NULL;
  for (; symbol; symbol = symbol->next)
    if (symbol->kind == __CROSSWARP_IS_MANAGED && !__builtin_strcmp(symbol->name, name))
      found = *(void **)symbol->on_host;
  if (!error && address) *address = found;
  if (!error && size) *size = found_size;
  return error;
}

// A symbol of a library. Its name follows, and then the initial value of a managed variable.
struct __crosswarp_library_symbol {
  struct __crosswarp_symbol symbol;
  void *memory; // Of a managed variable
};

// Gives null with no memory. The caller holds the file's lock, or is alone to know the file.
__CROSSWARP_COLD struct __crosswarp_symbol *__crosswarp_library_symbol(struct __crosswarp_file *file, const char *name,
                                                                       enum __crosswarp_symbol_kind kind, size_t size) {
  for (struct __crosswarp_symbol *symbol = file->symbols; symbol; symbol = symbol->next)
    if (symbol->kind == kind && !__builtin_strcmp(symbol->name, name)) return symbol;
  const size_t length = __builtin_strlen(name) + 1, page = 4096;
  struct __crosswarp_record *record = (struct __crosswarp_record *)__builtin_calloc(
      1, sizeof *record + sizeof(struct __crosswarp_library_symbol) + length + size);
  if (!record) return NULL;
  struct __crosswarp_library_symbol *made = (struct __crosswarp_library_symbol *)(void *)(record + 1);
  char *text = (char *)__builtin_memcpy(made + 1, name, length);
  void *on_host = kind == __CROSSWARP_IS_MANAGED ? (void *)&made->memory : (void *)made;
  const struct __crosswarp_symbol symbol = {file->symbols, file, kind, on_host, text, text + length, size, page};
  made->symbol = symbol;
  record->key = on_host, record->kind = __CROSSWARP_SYMBOL, record->owner = __CROSSWARP_NO_DEVICE;
  __crosswarp_link(record);
  __atomic_store_n(&file->symbols, &made->symbol, __ATOMIC_RELEASE);
  return &made->symbol;
}

// Does nothing if the module has no managed variable of this name.
__CROSSWARP_COLD cudaError_t __crosswarp_share_variable(struct __crosswarp_file *file, cudaLibrary_t module,
                                                        const char *name) {
  void *holder = NULL, *own = NULL;
  size_t size = 0;
  cudaError_t error = __crosswarp_find_companion(&holder, module, name, ".pointer");
  if (!holder || __CROSSWARP_PROBE(ModuleGetGlobal, &own, &size, module, name)) return error;
  const struct __crosswarp_symbol *symbol = __crosswarp_library_symbol(file, name, __CROSSWARP_IS_MANAGED, size);
  error = symbol ? __crosswarp_transfer(symbol->initial, own, size) : cudaErrorMemoryAllocation;
  file->has_managed = 1;
  return error ? error : __crosswarp_link_managed(symbol, module);
}

// HIP does not list a module's variables. But the name of a managed one is in the image, with the plugin's suffix.
__CROSSWARP_COLD cudaError_t __crosswarp_share_managed(struct __crosswarp_file *file, cudaLibrary_t module,
                                                       size_t size) {
  static const char suffix[] = ".pointer";
  char *image = file->copy, *at = image, *end = image + size;
  cudaError_t error = cudaSuccess;
  for (; !error && (at = (char *)__builtin_memchr(at, '.', (size_t)(end - at))); at++) {
    if (__builtin_strncmp(at, suffix, sizeof suffix) != 0) continue;
    const char *name = at;
    while (name > image && name[-1]) name--;
    *at = 0;
    error = __crosswarp_share_variable(file, module, name);
    *at = '.';
  }
  return error;
}

__CROSSWARP_API cudaError_t __crosswarp_publish_library(const struct __crosswarp_file *file) {
  const char nothing = 0;
  return __crosswarp_remember(__CROSSWARP_LIBRARY, file, __CROSSWARP_NO_DEVICE, &nothing, 1)
             ? cudaSuccess
             : cudaErrorMemoryAllocation;
}

__CROSSWARP_COLD void __crosswarp_unload_library(struct __crosswarp_file *file) {
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  __crosswarp_close_file(file);
  __crosswarp_free_closed_files();
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
}

// Loads a new library in the current context, and learns its managed variables from that module.
__CROSSWARP_COLD cudaError_t __crosswarp_load_first_module(struct __crosswarp_file *file, size_t size) {
  cudaLibrary_t module = NULL;
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  cudaError_t error = __crosswarp_load_module(&module, file->copy, file);
  if (!error) file->modules[__crosswarp_current_owner()] = module, __crosswarp_note_managed_memory();
  if (!error) error = __crosswarp_share_managed(file, module, size);
  if (!error) error = __crosswarp_link_locals(file, module);
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  return error;
}

// Loads it at once, to check it: on the current device, or else on the first that it has code for.
__CROSSWARP_COLD cudaError_t __crosswarp_load_anywhere(struct __crosswarp_file *file, size_t size) {
  const int count = __crosswarp_joined->device_count, first = __crosswarp_current_device();
  cudaError_t error = cudaErrorNoKernelImageForDevice;
  for (int i = 0; i < count && error == cudaErrorNoKernelImageForDevice; i++) {
    const struct __crosswarp_visit before = __crosswarp_enter_context(__crosswarp_context_on((first + i) % count));
    error = __crosswarp_load_first_module(file, size);
    __crosswarp_leave_context(before);
  }
  return error;
}

__CROSSWARP_COLD cudaError_t __crosswarp_load_library(cudaLibrary_t *library, const void *image, const char *path,
                                                      const void *options, void **values, unsigned count) {
  struct __crosswarp_jit_options read;
  size_t size = 0;
  cudaError_t error = library ? __crosswarp_read_jit_options(&read, options, values, count) : cudaErrorInvalidValue;
  if (!error) error = __crosswarp_ready();
  if (error) return __crosswarp_fail(error);
  struct __crosswarp_file *file = (struct __crosswarp_file *)__builtin_calloc(1, sizeof *file);
  if (!file || !(file->modules = __crosswarp_new_modules()))
    return __crosswarp_free(file), __crosswarp_fail(cudaErrorMemoryAllocation);
  error = __crosswarp_read_image(&file->copy, &size, image, path, 1, &read);
  file->is_library = 1, file->image = file->copy;
  if (!error) error = __crosswarp_load_anywhere(file, size);
  __crosswarp_list_file(file);
  if (!error) error = __crosswarp_publish_library(file);
  if (error)
    __crosswarp_unload_library(file);
  else
    *library = (cudaLibrary_t)(void *)file;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                                enum cudaJitOption *jitOptions, void **jitValues, unsigned int jitCount,
                                                enum cudaLibraryOption *options, void **values, unsigned int count) {
  return count && (!options || !values)
             ? __crosswarp_invalid()
             : __crosswarp_load_library(library, image, NULL, jitOptions, jitValues, jitCount);
}

__CROSSWARP_API cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                                    enum cudaJitOption *jitOptions, void **jitValues,
                                                    unsigned int jitCount, enum cudaLibraryOption *options,
                                                    void **values, unsigned int count) {
  return count && (!options || !values)
             ? __crosswarp_invalid()
             : __crosswarp_load_library(library, NULL, path, jitOptions, jitValues, jitCount);
}

// A CUDA file, which cuKernelGetLibrary gives as a library, is not the program's to unload.
__CROSSWARP_API cudaError_t cudaLibraryUnload(cudaLibrary_t library) {
  struct __crosswarp_file *file = (struct __crosswarp_file *)(void *)library;
  cudaError_t error = __crosswarp_check_handle(__CROSSWARP_LIBRARY, library);
  if (!error && !file->is_library) error = cudaErrorNotPermitted;
  if (!error) __crosswarp_unload_library(file);
  return __crosswarp_result(error);
}

// Gives a library's module in the current context.
__CROSSWARP_API cudaError_t __crosswarp_library_module(cudaLibrary_t *module, cudaLibrary_t library) {
  const cudaError_t error = __crosswarp_check_handle(__CROSSWARP_LIBRARY, library);
  return error ? error : __crosswarp_file_module(module, (struct __crosswarp_file *)(void *)library);
}

// The same for a question that any of its modules can answer, even if the current device has no code in it.
__CROSSWARP_COLD cudaError_t __crosswarp_any_module(cudaLibrary_t *module, cudaLibrary_t library) {
  const struct __crosswarp_file *file = (const struct __crosswarp_file *)(void *)library;
  const cudaError_t error = __crosswarp_library_module(module, library);
  for (int i = 0; error == cudaErrorNoKernelImageForDevice && i < __crosswarp_context_count(); i++)
    if ((*module = file->modules[i])) return cudaSuccess;
  return error;
}

__CROSSWARP_API cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name) {
  struct __crosswarp_file *file = (struct __crosswarp_file *)(void *)library;
  cudaLibrary_t module = NULL;
  cudaFunction_t handle = NULL;
  cudaError_t error = kernel && name ? __crosswarp_any_module(&module, library) : cudaErrorInvalidValue;
  if (error) return __crosswarp_fail(error);
  const struct __crosswarp_visit before = __crosswarp_enter_module(module);
  error = __CROSSWARP_HIP(ModuleGetFunction, &handle, module, name);
  __crosswarp_leave_context(before);
  if (error) return __crosswarp_fail(error);
  __crosswarp_lock(&file->lock);
  const struct __crosswarp_symbol *symbol = __crosswarp_library_symbol(file, name, __CROSSWARP_IS_KERNEL, 0);
  __crosswarp_unlock(&file->lock);
  if (symbol) *kernel = (cudaKernel_t)symbol->on_host;
  return symbol ? cudaSuccess : __crosswarp_fail(cudaErrorMemoryAllocation);
}

__CROSSWARP_API cudaError_t cudaLibraryGetGlobal(void **address, size_t *size, cudaLibrary_t library,
                                                 const char *name) {
  cudaLibrary_t module = NULL;
  const cudaError_t error = __crosswarp_library_module(&module, library);
  return __crosswarp_result(error ? error : __crosswarp_module_variable(address, size, module, name));
}

__CROSSWARP_API cudaError_t cudaLibraryGetManaged(void **address, size_t *size, cudaLibrary_t library,
                                                  const char *name) {
  cudaLibrary_t module = NULL;
  const cudaError_t error = __crosswarp_any_module(&module, library);
  return __crosswarp_result(error ? error : __crosswarp_module_variable(address, size, module, name));
}

__CROSSWARP_API cudaError_t __crosswarp_kernel_in(cudaFunction_t *handle, cudaKernel_t kernel,
                                                  struct CUctx_st *context) {
  struct __crosswarp_function *function = NULL;
  const struct __crosswarp_visit before = __crosswarp_enter_context(context);
  const cudaError_t error = __crosswarp_get_function(&function, kernel);
  __crosswarp_leave_context(before);
  if (!error) *handle = function->handle;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t __crosswarp_kernel_on(cudaFunction_t *handle, cudaKernel_t kernel, int device) {
  const cudaError_t error = __crosswarp_check_device(device);
  return error ? __crosswarp_fail(error) : __crosswarp_kernel_in(handle, kernel, __crosswarp_context_on(device));
}

__CROSSWARP_API cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute,
                                                            int value, int device) {
  const struct __crosswarp_kernel_choices none = {{0, 0}, {0, 0}};
  const unsigned which = (unsigned)attribute - cudaFuncAttributeMaxDynamicSharedMemorySize;
  cudaFunction_t handle = NULL;
  cudaError_t error = __crosswarp_kernel_on(&handle, kernel, device);
  if (!error) error = cudaFuncSetAttribute(handle, attribute, value);
  if (error || which > 1 || !__crosswarp_symbol_at(kernel, __CROSSWARP_IS_KERNEL)) return error;
  struct __crosswarp_kernel_choices *choices = (struct __crosswarp_kernel_choices *)__crosswarp_remember(
      __CROSSWARP_KERNEL_CHOICES, __crosswarp_shortcut_key(kernel, device), __CROSSWARP_NO_DEVICE, &none, sizeof none);
  if (!choices) return __crosswarp_fail(cudaErrorMemoryAllocation);
  choices->values[which] = value, choices->is_set[which] = 1;
  for (int i = 0; i < __crosswarp_context_count() && !error; i++) {
    struct CUctx_st *context = __crosswarp_context_at(i);
    if (context->device != device || !__crosswarp_find(__CROSSWARP_SHORTCUT, __crosswarp_shortcut_key(kernel, i)))
      continue;
    error = __crosswarp_kernel_in(&handle, kernel, context);
    if (!error) error = cudaFuncSetAttribute(handle, attribute, value);
  }
  return error;
}
