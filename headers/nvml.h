// NVML for C and C++: the devices' count, names and memory, and versions. Its devices are those that CUDA's calls see.
#ifndef __nvml_nvml_h__
#define __nvml_nvml_h__
#include <crosswarp/libraries/nvml/monitoring.h>
#include <crosswarp/libraries/nvml/unsupported.h>
#include <cuda.h>

#define nvmlInit nvmlInit_v2
#define nvmlDeviceGetCount nvmlDeviceGetCount_v2
#define nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByIndex_v2
#define nvmlDeviceGetHandleByPciBusId nvmlDeviceGetHandleByPciBusId_v2
#define nvmlDeviceGetPciInfo nvmlDeviceGetPciInfo_v3

// How many calls of nvmlInit have had no nvmlShutdown, or null with no memory.
__CROSSWARP_API int *__crosswarp_nvml_users(void) {
  const int none = 0;
  return (int *)__crosswarp_remember(__CROSSWARP_NVML_USERS, __crosswarp_device_key(0), __CROSSWARP_NO_DEVICE, &none,
                                     sizeof none);
}

// What any call checks first. `is_valid` tells whether its arguments are.
__CROSSWARP_API nvmlReturn_t __crosswarp_nvml_check(int is_valid) {
  const int *users = __crosswarp_nvml_users();
  if (!users || !__atomic_load_n(users, __ATOMIC_RELAXED)) return NVML_ERROR_UNINITIALIZED;
  return is_valid ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

// A handle is the device's index and one.
__CROSSWARP_API int __crosswarp_nvml_index(nvmlDevice_t device) { return (int)(size_t)device - 1; }

__CROSSWARP_API nvmlReturn_t __crosswarp_nvml_check_device(nvmlDevice_t device, const void *result) {
  int count = 0;
  const nvmlReturn_t status = __crosswarp_nvml_check(result != NULL);
  if (status) return status;
  if (cuDeviceGetCount(&count)) return NVML_ERROR_UNKNOWN;
  return (size_t)device - 1 < (size_t)count ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}

// Takes the result of snprintf.
__CROSSWARP_API nvmlReturn_t __crosswarp_nvml_fitted(int length, unsigned size) {
  return (unsigned)length < size ? NVML_SUCCESS : NVML_ERROR_INSUFFICIENT_SIZE;
}

__CROSSWARP_API nvmlReturn_t nvmlInit_v2(void) {
  if (cuInit(0)) return NVML_ERROR_DRIVER_NOT_LOADED;
  int *users = __crosswarp_nvml_users();
  if (users) __atomic_add_fetch(users, 1, __ATOMIC_RELAXED);
  return users ? NVML_SUCCESS : NVML_ERROR_MEMORY;
}

__CROSSWARP_API nvmlReturn_t nvmlShutdown(void) {
  const nvmlReturn_t status = __crosswarp_nvml_check(1);
  if (!status) __atomic_sub_fetch(__crosswarp_nvml_users(), 1, __ATOMIC_RELAXED);
  return status;
}

__CROSSWARP_API const char *nvmlErrorString(nvmlReturn_t status) {
  switch ((int)status) {
  case NVML_SUCCESS: return "no error";
  case NVML_ERROR_UNINITIALIZED: return "nvmlInit has not been called";
  case NVML_ERROR_INVALID_ARGUMENT: return "an argument is not valid";
  case NVML_ERROR_NOT_SUPPORTED: return "not supported on AMD GPUs";
  case NVML_ERROR_NOT_FOUND: return "there is no such device";
  case NVML_ERROR_INSUFFICIENT_SIZE: return "the buffer is too small";
  case NVML_ERROR_DRIVER_NOT_LOADED: return "HIP finds no GPU";
  case NVML_ERROR_MEMORY: return "out of memory";
  default: return "unknown error";
  }
}

__CROSSWARP_API nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version) {
  if (version) *version = CUDA_VERSION;
  return version ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT;
}
#define nvmlSystemGetCudaDriverVersion_v2 nvmlSystemGetCudaDriverVersion

// The branch of NVIDIA's driver that came with the release of CUDA that these headers report.
__CROSSWARP_API int __crosswarp_nvml_branch(void) {
  const int branches[][2] = {{13010, 590}, {13000, 580}, {12090, 575}, {12080, 570}, {12060, 560}, {12050, 555},
                             {12040, 550}, {12030, 545}, {12020, 535}, {12010, 530}, {0, 525}};
  int i = 0;
  while (branches[i][0] > CUDA_VERSION) i++;
  return branches[i][1];
}

__CROSSWARP_API nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned int size) {
  const nvmlReturn_t status = __crosswarp_nvml_check(version != NULL);
  return status ? status
                : __crosswarp_nvml_fitted(__builtin_snprintf(version, size, "%d.0.0", __crosswarp_nvml_branch()), size);
}

__CROSSWARP_API nvmlReturn_t nvmlSystemGetNVMLVersion(char *version, unsigned int size) {
  if (!version) return NVML_ERROR_INVALID_ARGUMENT;
  return __crosswarp_nvml_fitted(
      __builtin_snprintf(version, size, "%d.%d.0.0", CUDA_VERSION / 1000, __crosswarp_nvml_branch()), size);
}

__CROSSWARP_API nvmlReturn_t nvmlDeviceGetCount_v2(unsigned int *count) {
  const nvmlReturn_t status = __crosswarp_nvml_check(count != NULL);
  return status ? status : cuDeviceGetCount((int *)count) ? NVML_ERROR_UNKNOWN : NVML_SUCCESS;
}

__CROSSWARP_API nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned int index, nvmlDevice_t *device) {
  nvmlDevice_t found = (nvmlDevice_t)((size_t)index + 1);
  const nvmlReturn_t status = __crosswarp_nvml_check_device(found, (const void *)device);
  if (!status) *device = found;
  return status;
}

__CROSSWARP_API nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char *id, nvmlDevice_t *device) {
  int index = 0;
  const nvmlReturn_t status = __crosswarp_nvml_check(id && device && __builtin_strchr(id, ':'));
  if (status) return status;
  if (__builtin_strncmp(id, "0000", 4) == 0 && __builtin_strchr(id, ':') == id + 8)
    id += 4; // NVML's domains have 8 digits.
  return cuDeviceGetByPCIBusId(&index, id) ? NVML_ERROR_NOT_FOUND
                                           : nvmlDeviceGetHandleByIndex_v2((unsigned)index, device);
}

__CROSSWARP_API nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned int *index) {
  const nvmlReturn_t status = __crosswarp_nvml_check_device(device, index);
  if (!status) *index = (unsigned)__crosswarp_nvml_index(device);
  return status;
}

__CROSSWARP_API nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned int size) {
  char whole[256];
  const nvmlReturn_t status = __crosswarp_nvml_check_device(device, name);
  if (status) return status;
  if (cuDeviceGetName(whole, sizeof whole, __crosswarp_nvml_index(device))) return NVML_ERROR_UNKNOWN;
  return __crosswarp_nvml_fitted(__builtin_snprintf(name, size, "%s", whole), size);
}

__CROSSWARP_API nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major, int *minor) {
  const nvmlReturn_t status = __crosswarp_nvml_check_device(device, minor ? major : NULL);
  if (status) return status;
  const int index = __crosswarp_nvml_index(device);
  const int fails = cuDeviceGetAttribute(major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, index) ||
                    cuDeviceGetAttribute(minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, index);
  return fails ? NVML_ERROR_UNKNOWN : NVML_SUCCESS;
}

__CROSSWARP_API nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
  size_t available = 0, total = 0;
  const nvmlReturn_t status = __crosswarp_nvml_check_device(device, memory);
  if (status) return status;
  const struct __crosswarp_visit before =
      __crosswarp_enter_context(__crosswarp_context_at(__crosswarp_nvml_index(device)));
  const int fails = __crosswarp_try(__crosswarp_hipMemGetInfo(&available, &total));
  __crosswarp_leave_context(before);
  memory->total = total, memory->free = available, memory->used = total - available;
  return fails ? NVML_ERROR_UNKNOWN : NVML_SUCCESS;
}

// HIP tells none of this. Each takes the device, some more parameters, and where its answer would go.
#define __CROSSWARP_NVML_LACKS(name, ...)                                                                              \
  __CROSSWARP_API nvmlReturn_t name(nvmlDevice_t device, __VA_ARGS__ *answer) {                                        \
    const nvmlReturn_t status = __crosswarp_nvml_check_device(device, answer);                                         \
    return status ? status : NVML_ERROR_NOT_SUPPORTED;                                                                 \
  }
#define __CROSSWARP_IGNORED(name) name __attribute__((unused))
__CROSSWARP_NVML_LACKS(nvmlDeviceGetClockInfo, nvmlClockType_t __CROSSWARP_IGNORED(clock), unsigned int)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetFanSpeed, unsigned int)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetMaxClockInfo, nvmlClockType_t __CROSSWARP_IGNORED(clock), unsigned int)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetNvLinkState, unsigned int __CROSSWARP_IGNORED(link), nvmlEnableState_t)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetP2PStatus, nvmlDevice_t __CROSSWARP_IGNORED(other),
                       nvmlGpuP2PCapsIndex_t __CROSSWARP_IGNORED(ability), nvmlGpuP2PStatus_t)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetPciInfo_v3, nvmlPciInfo_t)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetPowerManagementLimit, unsigned int)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetPowerUsage, unsigned int)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetTemperature, nvmlTemperatureSensors_t __CROSSWARP_IGNORED(sensor), unsigned int)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetTopologyCommonAncestor, nvmlDevice_t __CROSSWARP_IGNORED(other),
                       nvmlGpuTopologyLevel_t)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetTotalEnergyConsumption, unsigned long long)
__CROSSWARP_NVML_LACKS(nvmlDeviceGetUtilizationRates, nvmlUtilization_t)
#undef __CROSSWARP_IGNORED
#undef __CROSSWARP_NVML_LACKS

#endif
