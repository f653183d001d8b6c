// Finding and copying the variables that kernels declare.
#pragma once
#include <crosswarp/runtime/cudart/files.h>

__CROSSWARP_IMPORT(GetSymbolAddress, void **, const void *);
__CROSSWARP_IMPORT(GetSymbolSize, size_t *, const void *);

// The host's address of a __managed__ variable is the memory itself. A variable of a HIP file is HIP's to find.
__CROSSWARP_API cudaError_t __crosswarp_find_symbol(void **address, size_t *size, const void *on_host) {
  const struct __crosswarp_symbol *symbol = __crosswarp_symbol_at(on_host, __CROSSWARP_IS_VARIABLE);
  if (symbol) {
    cudaLibrary_t module = NULL;
    cudaError_t error = __crosswarp_file_module(&module, symbol->file);
    if (!error) error = __CROSSWARP_HIP(ModuleGetGlobal, address, size, module, symbol->name);
    return error == cudaErrorSymbolNotFound ? cudaErrorInvalidSymbol : error;
  }
  const struct __crosswarp_managed_memory *managed =
      (const struct __crosswarp_managed_memory *)__crosswarp_find(__CROSSWARP_MANAGED_VARIABLE, on_host);
  if (managed) {
    *address = (void *)(size_t)on_host;
    *size = managed->size;
    return __crosswarp_ready();
  }
  cudaError_t error = __CROSSWARP_HIP(GetSymbolAddress, address, on_host);
  return error ? error : __CROSSWARP_HIP(GetSymbolSize, size, on_host);
}

__CROSSWARP_API cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
  size_t size = 0;
  return address ? __crosswarp_result(__crosswarp_find_symbol(address, &size, symbol)) : __crosswarp_invalid();
}

__CROSSWARP_API cudaError_t cudaGetSymbolSize(size_t *size, const void *symbol) {
  void *address = NULL;
  return size ? __crosswarp_result(__crosswarp_find_symbol(&address, size, symbol)) : __crosswarp_invalid();
}

// Finds `count` bytes at `offset` in a variable.
__CROSSWARP_API cudaError_t __crosswarp_symbol_range(void **address, const void *symbol, size_t count, size_t offset,
                                                     enum cudaMemcpyKind kind, enum cudaMemcpyKind with_host) {
  size_t size = 0;
  cudaError_t error = __crosswarp_find_symbol(address, &size, symbol);
  if (error) return error;
  if (offset > size || count > size - offset) return cudaErrorInvalidValue;
  *address = (char *)*address + offset;
  return __crosswarp_check_direction(kind, with_host);
}

__CROSSWARP_API cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *source, size_t count,
                                               size_t offset __CROSSWARP_DEFAULT(0),
                                               enum cudaMemcpyKind kind __CROSSWARP_DEFAULT(cudaMemcpyHostToDevice)) {
  void *target = NULL;
  cudaError_t error = __crosswarp_symbol_range(&target, symbol, count, offset, kind, cudaMemcpyHostToDevice);
  return error ? __crosswarp_fail(error) : cudaMemcpy(target, source, count, kind);
}

__CROSSWARP_API cudaError_t cudaMemcpyFromSymbol(void *target, const void *symbol, size_t count,
                                                 size_t offset __CROSSWARP_DEFAULT(0),
                                                 enum cudaMemcpyKind kind __CROSSWARP_DEFAULT(cudaMemcpyDeviceToHost)) {
  void *source = NULL;
  cudaError_t error = __crosswarp_symbol_range(&source, symbol, count, offset, kind, cudaMemcpyDeviceToHost);
  return error ? __crosswarp_fail(error) : cudaMemcpy(target, source, count, kind);
}

__CROSSWARP_API cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *source, size_t count, size_t offset,
                                                    enum cudaMemcpyKind kind,
                                                    cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  void *target = NULL;
  cudaError_t error = __crosswarp_symbol_range(&target, symbol, count, offset, kind, cudaMemcpyHostToDevice);
  return error ? __crosswarp_fail(error) : cudaMemcpyAsync(target, source, count, kind, stream);
}

__CROSSWARP_API cudaError_t cudaMemcpyFromSymbolAsync(void *target, const void *symbol, size_t count, size_t offset,
                                                      enum cudaMemcpyKind kind,
                                                      cudaStream_t stream __CROSSWARP_DEFAULT(0)) {
  void *source = NULL;
  cudaError_t error = __crosswarp_symbol_range(&source, symbol, count, offset, kind, cudaMemcpyDeviceToHost);
  return error ? __crosswarp_fail(error) : cudaMemcpyAsync(target, source, count, kind, stream);
}
