// Choosing and configuring devices, and access between them.
#pragma once
#include <crosswarp/runtime/core/hip.h>

__CROSSWARP_IMPORT(SetDeviceFlags, unsigned);
__CROSSWARP_IMPORT(DeviceGetLimit, size_t *, enum cudaLimit);
__CROSSWARP_IMPORT(DeviceSetLimit, enum cudaLimit, size_t);
__CROSSWARP_IMPORT(DeviceGetByPCIBusId, int *, const char *);
__CROSSWARP_IMPORT(DeviceGetPCIBusId, char *, int, int);
__CROSSWARP_IMPORT(DeviceCanAccessPeer, int *, int, int);
__CROSSWARP_IMPORT(DeviceEnablePeerAccess, int, unsigned);
__CROSSWARP_IMPORT(DeviceDisablePeerAccess, int);
__CROSSWARP_IMPORT(DeviceGetP2PAttribute, int *, int, int, int);

__CROSSWARP_API cudaError_t __crosswarp_current_settings(struct __crosswarp_settings **settings) {
  const cudaError_t error = __crosswarp_present();
  if (!error) *settings = &__crosswarp_context_at(__crosswarp_current_owner())->settings;
  return error;
}

__CROSSWARP_API cudaError_t cudaGetDeviceCount(int *count) {
  if (!count) return __crosswarp_invalid();
  cudaError_t error = __crosswarp_present();
  *count = error ? 0 : __crosswarp_joined->device_count;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaGetDevice(int *device) {
  return __crosswarp_result(__CROSSWARP_ASK(GetDevice, device));
}

__CROSSWARP_API cudaError_t cudaSetDevice(int device) {
  const cudaError_t error = __CROSSWARP_ASK(SetDevice, device);
  if (error) return __crosswarp_fail(error);
  if (__crosswarp_is_bound() && __crosswarp_has_only_primaries() && __crosswarp_is_held(__crosswarp_context_at(device)))
    return cudaSuccess;
  __crosswarp_bind_primary(device);
  __crosswarp_bind();
  return cudaSuccess;
}

// Every device is always available, so the first of the list is the one that CUDA would pick.
__CROSSWARP_API cudaError_t cudaSetValidDevices(int *devices, int count) {
  if (count < 0 || (count && !devices)) return __crosswarp_invalid();
  cudaError_t error = __crosswarp_present();
  for (int i = 0; i < count && !error; i++) error = __crosswarp_check_device(devices[i]);
  return error || !count ? __crosswarp_result(error) : cudaSetDevice(devices[0]);
}

__CROSSWARP_API cudaError_t __crosswarp_set_flags(struct CUctx_st *context, unsigned flags) {
  const int current = __crosswarp_enter_device(context->device);
  const cudaError_t error = __CROSSWARP_ASK(SetDeviceFlags, flags);
  __crosswarp_enter_device(current);
  if (!error) context->settings.flags = flags;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaSetDeviceFlags(unsigned int flags) {
  const cudaError_t error = __crosswarp_present();
  return error ? __crosswarp_fail(error)
               : __crosswarp_set_flags(__crosswarp_context_at(__crosswarp_current_owner()), flags);
}

__CROSSWARP_API cudaError_t cudaGetDeviceFlags(unsigned int *flags) {
  struct __crosswarp_settings *settings = NULL;
  cudaError_t error = flags ? __crosswarp_current_settings(&settings) : cudaErrorInvalidValue;
  if (!error) *flags = settings->flags | cudaDeviceMapHost;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaInitDevice(int device, unsigned int deviceFlags, unsigned int flags) {
  cudaError_t error = flags & ~cudaInitDeviceFlagsAreValid ? cudaErrorInvalidValue : __crosswarp_check_device(device);
  if (error) return __crosswarp_fail(error);
  if (flags) error = __crosswarp_set_flags(__crosswarp_context_at(device), deviceFlags);
  if (!error) __crosswarp_hold_primary(__crosswarp_context_at(device));
  return error;
}

// HIP has these two limits for a whole device, which therefore gets the largest that any of its contexts asks for.
__CROSSWARP_COLD cudaError_t __crosswarp_apply_limit(enum cudaLimit limit) {
  const struct CUctx_st *current = __crosswarp_context_at(__crosswarp_current_owner());
  size_t most = 0, now = 0;
  for (int i = 0; i < __crosswarp_context_count(); i++) {
    const struct CUctx_st *context = __crosswarp_context_at(i);
    const size_t asked = limit == cudaLimitStackSize ? context->settings.stack : context->settings.heap;
    if (context->device == current->device && (context == current || __crosswarp_is_active(context)) && most < asked)
      most = asked;
  }
  const cudaError_t error = __CROSSWARP_ASK(DeviceGetLimit, &now, limit);
  return error || now == most ? error : __CROSSWARP_ASK(DeviceSetLimit, limit, most);
}

__CROSSWARP_API cudaError_t __crosswarp_change_limit(size_t *kept, enum cudaLimit limit, size_t value) {
  const size_t before = *kept;
  cudaError_t error = __crosswarp_ready();
  *kept = value;
  if (!error) error = __crosswarp_apply_limit(limit);
  if (error) *kept = before;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit) {
  struct __crosswarp_settings *settings = NULL;
  cudaError_t error = value ? __crosswarp_current_settings(&settings) : cudaErrorInvalidValue;
  if (error) return __crosswarp_fail(error);
  switch (limit) {
  case cudaLimitStackSize: *value = settings->stack; return cudaSuccess;
  case cudaLimitMallocHeapSize: *value = settings->heap; return cudaSuccess;
  case cudaLimitPrintfFifoSize: *value = settings->printf_buffer; return cudaSuccess;
  case cudaLimitMaxL2FetchGranularity: *value = settings->l2_granularity; return cudaSuccess;
  case cudaLimitPersistingL2CacheSize: *value = 0; return cudaSuccess;
  default: return __crosswarp_fail(cudaErrorUnsupportedLimit);
  }
}

// printf streams to the host and never fills a buffer, and CUDA clamps the persisting cache to the device's, here 0.
__CROSSWARP_API cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value) {
  struct __crosswarp_settings *settings = NULL;
  cudaError_t error = __crosswarp_current_settings(&settings);
  if (error) return __crosswarp_fail(error);
  switch (limit) {
  case cudaLimitStackSize: return __crosswarp_change_limit(&settings->stack, limit, value);
  case cudaLimitMallocHeapSize: return __crosswarp_change_limit(&settings->heap, limit, value);
  case cudaLimitPrintfFifoSize: settings->printf_buffer = value; return cudaSuccess;
  case cudaLimitPersistingL2CacheSize: return cudaSuccess;
  case cudaLimitMaxL2FetchGranularity:
    if (value > 128) return __crosswarp_invalid();
    settings->l2_granularity = value;
    return cudaSuccess;
  default: return __crosswarp_fail(cudaErrorUnsupportedLimit);
  }
}

// No line of the cache ever persists.
__CROSSWARP_API cudaError_t cudaCtxResetPersistingL2Cache(void) { return __crosswarp_result(__crosswarp_ready()); }

__CROSSWARP_API cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config) {
  struct __crosswarp_settings *settings = NULL;
  cudaError_t error = config ? __crosswarp_current_settings(&settings) : cudaErrorInvalidValue;
  if (!error) *config = settings->cache;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config) {
  struct __crosswarp_settings *settings = NULL;
  if ((unsigned)config > cudaFuncCachePreferEqual) return __crosswarp_invalid();
  cudaError_t error = __crosswarp_current_settings(&settings);
  if (!error) settings->cache = config;
  return __crosswarp_result(error);
}

// Banks are four bytes wide whatever is asked, as on NVIDIA's GPUs since Maxwell.
__CROSSWARP_API cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config) {
  cudaError_t error = config ? __crosswarp_ready() : cudaErrorInvalidValue;
  if (!error) *config = cudaSharedMemBankSizeFourByte;
  return __crosswarp_result(error);
}

__CROSSWARP_API cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config) {
  if ((unsigned)config > cudaSharedMemBankSizeEightByte) return __crosswarp_invalid();
  return __crosswarp_result(__crosswarp_ready());
}

__CROSSWARP_API cudaError_t cudaDeviceGetPCIBusId(char *id, int length, int device) {
  return length <= 0 ? __crosswarp_invalid()
                     : __crosswarp_result(__CROSSWARP_ASK(DeviceGetPCIBusId, id, length, device));
}

// CUDA lets the domain or the function be left out, and HIP wants all four parts.
__CROSSWARP_API cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *id) {
  if (!device || !id) return __crosswarp_invalid();
  const char *colon = __builtin_strchr(id, ':');
  if (!colon) return __crosswarp_invalid();
  char whole[40];
  __builtin_snprintf(whole, sizeof whole, "%s%.24s%s", __builtin_strchr(colon + 1, ':') ? "" : "0000:", id,
                     __builtin_strchr(id, '.') ? "" : ".0");
  cudaError_t error = __CROSSWARP_ASK(DeviceGetByPCIBusId, device, whole);
  return __crosswarp_result(error == cudaErrorInvalidValue ? cudaErrorInvalidDevice : error);
}

__CROSSWARP_API cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer) {
  cudaError_t error = __crosswarp_check_device(device);
  if (!error) error = __crosswarp_check_device(peer);
  return error ? __crosswarp_fail(error) : __crosswarp_result(__CROSSWARP_ASK(DeviceCanAccessPeer, can, device, peer));
}

// A record under this key says that one context may reach another's memory. It holds the other's number.
__CROSSWARP_API const void *__crosswarp_peer_key(const struct CUctx_st *peer) {
  return __crosswarp_device_key(__crosswarp_current_owner() * __CROSSWARP_CONTEXTS + __crosswarp_number_of(peer));
}

__CROSSWARP_API cudaError_t __crosswarp_check_peer(int device) {
  cudaError_t error = __crosswarp_check_device(device);
  if (!error) error = __crosswarp_ready();
  return !error && device == __crosswarp_current_device() ? cudaErrorInvalidDevice : error;
}

// HIP has access between whole devices, which other contexts or a HIP library may have enabled already.
__CROSSWARP_API cudaError_t __crosswarp_enable_peer(const struct CUctx_st *peer, unsigned flags) {
  const int number = __crosswarp_number_of(peer);
  cudaError_t error = flags ? cudaErrorInvalidValue : __crosswarp_check_peer(peer->device);
  if (error) return __crosswarp_fail(error);
  const void *key = __crosswarp_peer_key(peer);
  if (__crosswarp_find(__CROSSWARP_PEER, key)) return __crosswarp_fail(cudaErrorPeerAccessAlreadyEnabled);
  error = __CROSSWARP_HIP(DeviceEnablePeerAccess, peer->device, 0);
  if (error && error != cudaErrorPeerAccessAlreadyEnabled) return __crosswarp_fail(error);
  return __crosswarp_remember(__CROSSWARP_PEER, key, __crosswarp_current_owner(), &number, sizeof number)
             ? cudaSuccess
             : __crosswarp_fail(cudaErrorMemoryAllocation);
}

__CROSSWARP_API cudaError_t __crosswarp_disable_peer(const struct CUctx_st *peer) {
  cudaError_t error = __crosswarp_check_peer(peer->device);
  if (error) return __crosswarp_fail(error);
  void *record = __crosswarp_unlink(__CROSSWARP_PEER, __crosswarp_peer_key(peer));
  if (!record) return __crosswarp_fail(cudaErrorPeerAccessNotEnabled);
  __crosswarp_free(record);
  return __crosswarp_has_only_primaries() ? __CROSSWARP_FORWARD(DeviceDisablePeerAccess, peer->device) : cudaSuccess;
}

__CROSSWARP_API cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned int flags) {
  const cudaError_t error = __crosswarp_check_device(peer);
  return error ? __crosswarp_fail(error) : __crosswarp_enable_peer(__crosswarp_context_at(peer), flags);
}

__CROSSWARP_API cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  const cudaError_t error = __crosswarp_check_device(peer);
  return error ? __crosswarp_fail(error) : __crosswarp_disable_peer(__crosswarp_context_at(peer));
}

// HIP counts these attributes from 0. Arrays are plain memory here, so a peer reaches them when it reaches any.
__CROSSWARP_API cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int source,
                                                      int target) {
  if (attribute == cudaDevP2PAttrCudaArrayAccessSupported) attribute = cudaDevP2PAttrAccessSupported;
  cudaError_t error = __crosswarp_check_device(source);
  if (!error) error = source == target ? cudaErrorInvalidDevice : __crosswarp_check_device(target);
  return error ? __crosswarp_fail(error)
               : __crosswarp_result(__CROSSWARP_ASK(DeviceGetP2PAttribute, value, attribute - 1, source, target));
}

// The names from before CUDA 4.
__CROSSWARP_API cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
__CROSSWARP_API cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
__CROSSWARP_API cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config) {
  return cudaDeviceGetCacheConfig(config);
}
__CROSSWARP_API cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}

// Host and device hold a double alike, so there is nothing to convert.
__CROSSWARP_API cudaError_t cudaSetDoubleForDevice(double *value) {
  return value ? cudaSuccess : __crosswarp_invalid();
}
__CROSSWARP_API cudaError_t cudaSetDoubleForHost(double *value) { return cudaSetDoubleForDevice(value); }
