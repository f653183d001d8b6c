// libnvidia-ml.so. Programs that open it by name ask for the first versions of its functions, which take the same.
#define __CROSSWARP_LOADABLE
#include "loadable/libraries/symbols.h"
#include <nvml.h>

ALIAS("nvmlInit_v2", "nvmlInit")
ALIAS("nvmlDeviceGetCount_v2", "nvmlDeviceGetCount")
ALIAS("nvmlDeviceGetHandleByIndex_v2", "nvmlDeviceGetHandleByIndex")
ALIAS("nvmlDeviceGetHandleByPciBusId_v2", "nvmlDeviceGetHandleByPciBusId")
ALIAS("nvmlSystemGetCudaDriverVersion", "nvmlSystemGetCudaDriverVersion_v2")
// Its structure is shorter, but the function reports no support and writes nothing.
ALIAS("nvmlDeviceGetPciInfo_v3", "nvmlDeviceGetPciInfo")
