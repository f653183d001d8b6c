// NVML agrees with the runtime API, and leaves that one's state alone.
#include "tests/runtime/api_check.h"
#include <cuda_fp8.h>
#include <nvml.h>

struct __CUDA_ALIGN__(32) Aligned {};
static_assert(alignof(Aligned) == 32);

static void compare(int index) {
  nvmlDevice_t device = nullptr, same = nullptr;
  cudaDeviceProp properties;
  char text[NVML_DEVICE_NAME_V2_BUFFER_SIZE];
  int major = 0, minor = -1;
  unsigned number = 9;
  OK(cudaGetDeviceProperties(&properties, index));
  EQ(nvmlDeviceGetHandleByIndex(index, &device), NVML_SUCCESS);
  EQ(nvmlDeviceGetIndex(device, &number) || number != unsigned(index), false);
  EQ(nvmlDeviceGetName(device, text, sizeof text) || strcmp(text, properties.name) != 0, false);
  EQ(nvmlDeviceGetName(device, text, 2), NVML_ERROR_INSUFFICIENT_SIZE);
  EQ(nvmlDeviceGetCudaComputeCapability(device, &major, &minor) || major != properties.major ||
         minor != properties.minor,
     false);
  strcpy(text, "0000");
  OK(cudaDeviceGetPCIBusId(text + 4, sizeof text - 4, index));
  for (const char *id : {text, text + 4}) EQ(nvmlDeviceGetHandleByPciBusId(id, &same) || same != device, false);
  EQ(nvmlDeviceGetPowerUsage(device, &number), NVML_ERROR_NOT_SUPPORTED);
  nvmlSample_t sample = {};
  nvmlValueType_t type = NVML_VALUE_TYPE_UNSIGNED_INT;
  EQ(nvmlDeviceGetSamples(device, NVML_GPU_UTILIZATION_SAMPLES, 0, &type, &number, &sample), NVML_ERROR_NOT_SUPPORTED);
  EQ(nvmlDeviceGetTemperatureThreshold(device, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN, &number), NVML_ERROR_NOT_SUPPORTED);
  EQ(nvmlClocksThrottleReasonAll & nvmlClocksThrottleReasonHwPowerBrakeSlowdown, 0x80);
}

static long long used(unsigned index) {
  nvmlDevice_t device = nullptr;
  nvmlMemory_t memory = {};
  EQ(nvmlDeviceGetHandleByIndex(index, &device) || nvmlDeviceGetMemoryInfo(device, &memory), false);
  EQ(memory.total && memory.free + memory.used == memory.total, true);
  return (long long)memory.used;
}

int main() {
  EQ(nvmlDeviceSetPersistenceMode(nullptr, NVML_FEATURE_ENABLED), NVML_ERROR_NOT_SUPPORTED);
  unsigned count = 0;
  nvmlDevice_t device = nullptr;
  char version[NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE];
  EQ(nvmlDeviceGetCount(&count), NVML_ERROR_UNINITIALIZED);
  EQ(nvmlInit() || nvmlInit() || nvmlShutdown() || nvmlDeviceGetCount(&count), false);
  EQ(count, 2);
  compare(0), compare(1);
  EQ(nvmlDeviceGetHandleByIndex(2, &device), NVML_ERROR_INVALID_ARGUMENT);
  EQ(nvmlDeviceGetHandleByPciBusId("0000:ff:1f.0", &device), NVML_ERROR_NOT_FOUND);
  EQ(nvmlSystemGetDriverVersion(version, sizeof version) || strcmp(version, "560.0.0") != 0, false);

  const long long size = 64 << 20, before[] = {used(0), used(1)};
  on_device<char>(size);
  EQ(used(0) - before[0] >= size && used(1) - before[1] < size, true);
  int current = -1;
  OK(cudaGetDevice(&current));
  EQ(current, 0);
  OK(cudaGetLastError());
  EQ(nvmlShutdown(), NVML_SUCCESS);
  EQ(nvmlShutdown(), NVML_ERROR_UNINITIALIZED);
  return verdict();
}
