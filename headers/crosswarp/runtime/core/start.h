// Starting AMD's HIP runtime, and each device's first queue.
#pragma once
#include <crosswarp/runtime/core/hip_thread.h>
#include <crosswarp/runtime/core/records.h>

// Declares hipName under a private name, which cannot clash with AMD's own headers.
#define __CROSSWARP_IMPORT(name, ...)                                                                                  \
  __CROSSWARP_EXTERN __attribute__((visibility("default"))) int __crosswarp_hip##name(__VA_ARGS__) __asm__("hi"        \
                                                                                                           "p" #name)

__CROSSWARP_IMPORT(GetDeviceCount, int *);
__CROSSWARP_IMPORT(GetDevice, int *);
__CROSSWARP_IMPORT(SetDevice, int);
__CROSSWARP_IMPORT(RuntimeGetVersion, int *);
__CROSSWARP_IMPORT(StreamQuery, cudaStream_t);
__CROSSWARP_IMPORT(DeviceSynchronize, void);
__CROSSWARP_IMPORT(GetLastError, void);
__CROSSWARP_IMPORT(PeekAtLastError, void);
__CROSSWARP_LIBC(int, dladdr, int (*)(int *), const char *[4]);
__CROSSWARP_LIBC(int, atexit, void (*)(void));

// HIP's versions are major * 10^7 + minor * 10^5 + patch.
enum {
  __CROSSWARP_HIP_6_3 = 60300000,
  __CROSSWARP_HIP_7 = 70000000,
  __CROSSWARP_HIP_7_1 = 70100000,
  __CROSSWARP_HIP_7_2 = 70200000,
  __CROSSWARP_HIP_8 = 80000000
};

// HIP 6 forgets its last error at the next call. HIP 7 keeps it until it is fetched, and leaves out "not ready".
__CROSSWARP_API int __crosswarp_hip_keeps_errors(void) {
  return __atomic_load_n(&__crosswarp_joined->hip_version, __ATOMIC_RELAXED) >= __CROSSWARP_HIP_7;
}

// HIP's last error is for the HIP code of the process, which would take one of ours for its own.
__CROSSWARP_API int __crosswarp_try(int status) {
  if (__builtin_expect(status, 0) && (status != cudaErrorNotReady || !__crosswarp_hip_keeps_errors()))
    __crosswarp_hipGetLastError();
  return status;
}

// Calls hipName where a failure is only an answer. An error that HIP code has yet to fetch must outlive that. HIP has
// no call to put it back, so the answer stays in its place.
#define __CROSSWARP_PROBE(name, ...)                                                                                   \
  (__crosswarp_hip_keeps_errors() && __crosswarp_hipPeekAtLastError()                                                  \
       ? __crosswarp_hip##name(__VA_ARGS__)                                                                            \
       : __crosswarp_try(__crosswarp_hip##name(__VA_ARGS__)))

// HIP's threads would outlive its code when the last library that needs it is closed.
__CROSSWARP_COLD void __crosswarp_keep_hip_loaded(void) {
  const char *place[4]; // Dl_info, which starts with the file's name.
  if (__crosswarp_dladdr(__crosswarp_hipGetDeviceCount, place))
    __crosswarp_dlopen(place[0], __CROSSWARP_RTLD_LAZY | __CROSSWARP_RTLD_NOLOAD | __CROSSWARP_RTLD_NODELETE);
}

// The limits are the defaults of CUDA and of HIP.
__CROSSWARP_COLD void __crosswarp_renew_context(struct CUctx_st *context, int device) {
  const struct __crosswarp_settings defaults = {
      0, cudaFuncCachePreferNone, 1024, 8 << 20, 1 << 20, 64, 0, 0, NULL, NULL, 0};
  __atomic_store_n(&context->id, __crosswarp_new_id(), __ATOMIC_RELAXED);
  context->device = device;
  context->settings = defaults;
}

__CROSSWARP_COLD void __crosswarp_list_primaries(struct __crosswarp_process *process, int count) {
  __crosswarp_lock(&process->contexts_lock);
  for (; process->context_count < count; process->context_count++)
    __crosswarp_renew_context(&process->contexts[process->context_count], process->context_count);
  __crosswarp_unlock(&process->contexts_lock);
}

// Gives what every call is to return from now on.
__CROSSWARP_COLD int __crosswarp_start(void) {
  struct __crosswarp_process *process = __crosswarp_this_process();
  int sticky_error = __atomic_load_n(&process->sticky_error, __ATOMIC_ACQUIRE), count = 0, version = 0;
  if (sticky_error != __CROSSWARP_NOT_STARTED) return sticky_error;
  int outcome = cudaSuccess;
  __crosswarp_keep_hip_loaded();
  if (__crosswarp_try(__crosswarp_hipGetDeviceCount(&count)) || count == 0) {
    outcome = cudaErrorNoDevice;
  } else if (__crosswarp_hipRuntimeGetVersion(&version) || version < __CROSSWARP_HIP_6_3 ||
             version >= __CROSSWARP_HIP_8) {
    outcome = cudaErrorInsufficientDriver;
    __crosswarp_dprintf(2, "crosswarp: this program needs the HIP runtime of ROCm 6.3 to 7.x, but found %d.%d\n",
                        version / 10000000, version / 100000 % 100);
  }
  if (!outcome) __crosswarp_atexit(__crosswarp_await_hip_thread);
  if (!outcome) __crosswarp_list_primaries(process, count);
  if (!outcome) __atomic_store_n(&process->starter, __crosswarp_getpid(), __ATOMIC_RELAXED);
  const char *blocking = __crosswarp_getenv("CUDA_LAUNCH_BLOCKING");
  __atomic_store_n(&process->launches_block, blocking && __crosswarp_strtoul(blocking, NULL, 10), __ATOMIC_RELAXED);
  __atomic_store_n(&process->device_count, count, __ATOMIC_RELAXED);
  __atomic_store_n(&process->hip_version, version, __ATOMIC_RELAXED);
  return __atomic_compare_exchange_n(&process->sticky_error, &sticky_error, outcome, 0, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE)
             ? outcome
             : sticky_error;
}

__CROSSWARP_API int __crosswarp_current_device(void) {
  int device = 0;
  __crosswarp_hipGetDevice(&device);
  return device;
}

// Gives the device that was current.
__CROSSWARP_API int __crosswarp_enter_device(int device) {
  const int current = __crosswarp_joined->device_count > 1 ? __crosswarp_current_device() : 0;
  if (device != current) __crosswarp_try(__crosswarp_hipSetDevice(device));
  return current;
}

struct __crosswarp_warmed {
  int lock;
  unsigned long long devices;
};

// With a device's first queue HIP compiles its own kernels, and its compiler reseeds rand() and draws from it. So the
// queue is made here, while the program's generator is set aside.
__CROSSWARP_COLD void __crosswarp_make_first_queue(unsigned long long device_bit) {
  const struct __crosswarp_warmed none = {0, 0};
  struct __crosswarp_warmed *warmed = (struct __crosswarp_warmed *)__crosswarp_remember(
      __CROSSWARP_WARMED, __crosswarp_device_key(0), __CROSSWARP_NO_DEVICE, &none, sizeof none);
  if (!warmed) return;
  __crosswarp_lock(&warmed->lock);
  if (!(warmed->devices & device_bit)) {
    int spare[32];
    char *generator = __crosswarp_initstate(1, (char *)spare, sizeof spare);
    __crosswarp_try(__crosswarp_hipStreamQuery(NULL));
    __crosswarp_setstate(generator);
    warmed->devices |= device_bit;
  }
  __crosswarp_unlock(&warmed->lock);
}

// `device` must be the current one.
__CROSSWARP_API void __crosswarp_warm(int device) {
  static unsigned long long known_warm;
  const unsigned long long bit = 1ULL << (device & 63);
  if (__builtin_expect(!!(__atomic_load_n(&known_warm, __ATOMIC_RELAXED) & bit), 1)) return;
  __crosswarp_make_first_queue(bit);
  __atomic_fetch_or(&known_warm, bit, __ATOMIC_RELAXED);
}

__CROSSWARP_API int __crosswarp_stage(void) {
  const struct __crosswarp_process *process = __atomic_load_n(&__crosswarp_joined, __ATOMIC_ACQUIRE);
  return process ? __atomic_load_n(&process->sticky_error, __ATOMIC_ACQUIRE) : __CROSSWARP_NOT_STARTED;
}
