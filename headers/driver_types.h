// The types and constants of the runtime API.
#ifndef __DRIVER_TYPES_H__
#define __DRIVER_TYPES_H__
#include <crosswarp/runtime/types/device.h>
#include <crosswarp/runtime/types/execution.h>
#include <crosswarp/runtime/types/graph.h>
#include <crosswarp/runtime/types/memory.h>
#include <crosswarp/runtime/types/resource.h>
#ifndef __CUDACC_RTC__
#include <limits.h>
#endif
#endif
