// Virtual memory: physical pieces, their mappings and the rights to them.
#pragma once
#include <crosswarp/runtime/core/dynamic_loader.h>
#include <crosswarp/runtime/driver/memory.h>

__CROSSWARP_IMPORT(MemAddressReserve, CUdeviceptr *, size_t, size_t, CUdeviceptr, unsigned long long);
__CROSSWARP_IMPORT(MemAddressFree, CUdeviceptr, size_t);
__CROSSWARP_IMPORT(MemCreate, CUmemGenericAllocationHandle *, size_t, const CUmemAllocationProp *, unsigned long long);
__CROSSWARP_IMPORT(MemExportToShareableHandle, void *, CUmemGenericAllocationHandle, CUmemAllocationHandleType,
                   unsigned long long);
__CROSSWARP_IMPORT(MemImportFromShareableHandle, CUmemGenericAllocationHandle *, void *, CUmemAllocationHandleType);
__CROSSWARP_IMPORT(MemRelease, CUmemGenericAllocationHandle);
__CROSSWARP_IMPORT(MemMap, CUdeviceptr, size_t, size_t, CUmemGenericAllocationHandle, unsigned long long);
__CROSSWARP_IMPORT(MemUnmap, CUdeviceptr, size_t);
__CROSSWARP_IMPORT(MemSetAccess, CUdeviceptr, size_t, const CUmemAccessDesc *, size_t);
__CROSSWARP_IMPORT(MemGetAccess, unsigned long long *, const CUmemLocation *, CUdeviceptr);
__CROSSWARP_IMPORT(MemGetAllocationGranularity, size_t *, const CUmemAllocationProp *,
                   CUmemAllocationGranularity_flags);
__CROSSWARP_IMPORT(MemGetAllocationPropertiesFromHandle, CUmemAllocationProp *, CUmemGenericAllocationHandle);

// A record under a piece's address. Other headers read its size alone.
struct __crosswarp_piece {
  size_t size;
  CUmemGenericAllocationHandle handle;
};

// HIP 6.4 and 7 give out a handle again without counting it. So HIP has one reference, and any others are counted here.
__CROSSWARP_API cudaError_t __crosswarp_hold_physical(CUmemGenericAllocationHandle handle) {
  const int none = 0;
  int *others = (int *)__crosswarp_remember(__CROSSWARP_PHYSICAL, (const void *)(size_t)handle, __CROSSWARP_NO_DEVICE,
                                            &none, sizeof none);
  if (others) __atomic_add_fetch(others, 1, __ATOMIC_RELAXED);
  return others ? cudaSuccess : cudaErrorMemoryAllocation;
}

__CROSSWARP_API cudaError_t __crosswarp_release_physical(CUmemGenericAllocationHandle handle) {
  int *others = (int *)__crosswarp_find(__CROSSWARP_PHYSICAL, (const void *)(size_t)handle);
  if (others && __atomic_fetch_sub(others, 1, __ATOMIC_ACQ_REL)) return cudaSuccess;
  __crosswarp_forget(__CROSSWARP_PHYSICAL, (const void *)(size_t)handle);
  return __CROSSWARP_HIP(MemRelease, handle);
}

__CROSSWARP_API cudaError_t __crosswarp_retain_physical(CUmemGenericAllocationHandle *handle, const void *pointer) {
  void *base = NULL;
  size_t size = 0;
  const struct __crosswarp_piece *piece =
      handle && !__CROSSWARP_HIP(MemGetAddressRange, &base, &size, pointer)
          ? (const struct __crosswarp_piece *)__crosswarp_find(__CROSSWARP_MAPPING, base)
          : NULL;
  if (!piece) return __crosswarp_invalid();
  *handle = piece->handle;
  return __crosswarp_result(__crosswarp_hold_physical(piece->handle));
}

// CUDA takes the descriptor in place of the pointer. HIP before 7.1 takes its address.
__CROSSWARP_API cudaError_t __crosswarp_import_physical(CUmemGenericAllocationHandle *handle, void *shared,
                                                        CUmemAllocationHandleType type) {
  int descriptor = (int)(size_t)shared;
  if (type != CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR) return __crosswarp_fail(cudaErrorNotSupported);
  return __CROSSWARP_FORWARD(MemImportFromShareableHandle, handle,
                             __crosswarp_joined->hip_version < __CROSSWARP_HIP_7_1 ? &descriptor : shared, type);
}

__CROSSWARP_API cudaError_t __crosswarp_map(CUdeviceptr address, size_t size, size_t offset,
                                            CUmemGenericAllocationHandle handle, unsigned long long flags) {
  const struct __crosswarp_piece piece = {size, handle};
  cudaError_t error = __CROSSWARP_HIP(MemMap, address, size, offset, handle, flags);
  if (error) return __crosswarp_fail(error);
  if (__crosswarp_remember(__CROSSWARP_MAPPING, __crosswarp_at(address), __CROSSWARP_NO_DEVICE, &piece, sizeof piece) &&
      !__crosswarp_hold_physical(handle))
    return cudaSuccess;
  __crosswarp_forget(__CROSSWARP_MAPPING, __crosswarp_at(address));
  __crosswarp_try(__crosswarp_hipMemUnmap(address, size));
  return __crosswarp_fail(cudaErrorMemoryAllocation);
}

// Gives the size of the piece that is mapped at an address, or 0.
__CROSSWARP_API size_t __crosswarp_piece_at(CUdeviceptr address) {
  const size_t *size = (const size_t *)__crosswarp_find(__CROSSWARP_MAPPING, __crosswarp_at(address));
  return size ? *size : 0;
}

__CROSSWARP_API int __crosswarp_is_whole_pieces(CUdeviceptr address, size_t size) {
  size_t covered = 0, piece = 0;
  while (covered < size && (piece = __crosswarp_piece_at(address + covered))) covered += piece;
  return size && covered == size;
}

// HIP 6 would unmap only the first piece.
__CROSSWARP_API cudaError_t __crosswarp_unmap(CUdeviceptr address, size_t size) {
  size_t piece = 0;
  cudaError_t error = __crosswarp_is_whole_pieces(address, size) ? cudaSuccess : cudaErrorInvalidValue;
  if (!error && !__crosswarp_any_capture()) __crosswarp_settle_device();
  for (; size && !error; address += piece, size -= piece) {
    const struct __crosswarp_piece mapped =
        *(const struct __crosswarp_piece *)__crosswarp_find(__CROSSWARP_MAPPING, __crosswarp_at(address));
    piece = mapped.size;
    error = __CROSSWARP_HIP(MemUnmap, address, piece);
    if (!error) __crosswarp_forget(__CROSSWARP_MAPPING, __crosswarp_at(address));
    if (!error) error = __crosswarp_release_physical(mapped.handle);
  }
  return __crosswarp_result(error);
}

// HSA's handle of a device, or 0. HIP has no call for it, but HSA knows the owner of an allocation.
__CROSSWARP_COLD size_t __crosswarp_hsa_agent(void *hsa, int device) {
  const size_t *known = (const size_t *)__crosswarp_find(__CROSSWARP_HSA_AGENT, __crosswarp_device_key(device));
  if (known) return *known;
  struct {
    unsigned size, type;
    size_t unread[4], owner;
  } facts = {sizeof facts, 0, {0}, 0};
  int (*describe)(const void *pointer, void *facts, void *allocator, void *agent_count, void *agents) = NULL;
  const size_t size = 1;
  void *memory = NULL;
  const int current = __crosswarp_enter_device(device);
  enum cudaStreamCaptureMode mode = __crosswarp_leave_capture_rules();
  if (__CROSSWARP_BIND(describe, hsa, "hsa_amd_pointer_info") && !__CROSSWARP_HIP(Malloc, &memory, size)) {
    if (!describe(memory, &facts, NULL, NULL, NULL) && facts.owner)
      __crosswarp_remember(__CROSSWARP_HSA_AGENT, __crosswarp_device_key(device), __CROSSWARP_NO_DEVICE, &facts.owner,
                           sizeof facts.owner);
    __crosswarp_essential(__crosswarp_remember(__CROSSWARP_ALLOCATION, memory, device, &size, sizeof size));
    __crosswarp_retire_memory(__crosswarp_unlink(__CROSSWARP_ALLOCATION, memory)); // hipFree would wait.
  }
  __crosswarp_hipThreadExchangeStreamCaptureMode(&mode);
  __crosswarp_enter_device(current);
  return facts.owner;
}

__CROSSWARP_COLD cudaError_t __crosswarp_set_access_in_hsa(CUdeviceptr address, size_t size, CUmemAccessDesc access) {
  if (access.location.type != CU_MEM_LOCATION_TYPE_DEVICE || __crosswarp_check_device(access.location.id) ||
      (access.flags && access.flags != CU_MEM_ACCESS_FLAGS_PROT_READ &&
       access.flags != CU_MEM_ACCESS_FLAGS_PROT_READWRITE))
    return cudaErrorInvalidValue;
  void *hsa = __crosswarp_loaded_hsa();
  int (*set_access)(CUdeviceptr address, size_t size, const void *rights, size_t count) = NULL;
  if (!hsa || !__CROSSWARP_BIND(set_access, hsa, "hsa_amd_vmem_set_access")) return cudaErrorNotSupported;
  const struct {
    unsigned flags; // HSA numbers them as CUDA does.
    size_t agent;
  } right = {access.flags, __crosswarp_hsa_agent(hsa, access.location.id)};
  return !right.agent                           ? cudaErrorMemoryAllocation
         : set_access(address, size, &right, 1) ? cudaErrorInvalidValue
                                                : cudaSuccess;
}

// HIP 7 adds up the sizes of any pieces of the reservation, in place of those of the range, and refuses if they differ.
// So a pool that grows by unequal pieces needs the call of HSA's that HIP would then have made.
__CROSSWARP_API cudaError_t __crosswarp_set_access(CUdeviceptr address, size_t size, const CUmemAccessDesc *access,
                                                   size_t count) {
  cudaError_t error = __CROSSWARP_HIP(MemSetAccess, address, size, access, count);
  if (error != cudaErrorInvalidValue || !access || !count || !__crosswarp_is_whole_pieces(address, size))
    return __crosswarp_result(error);
  error = cudaSuccess;
  for (size_t i = 0; i < count && !error; i++) error = __crosswarp_set_access_in_hsa(address, size, access[i]);
  return __crosswarp_result(error);
}
