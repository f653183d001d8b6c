// The CUDA runtime API for C and C++, inline over AMD's HIP runtime. A program links libamdhip64 and nothing of ours.
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__
#include <builtin_types.h>

#ifndef CUDART_VERSION
#define CUDART_VERSION CROSSWARP_CUDA_VERSION
#endif
#define CUDARTAPI

#ifndef __CUDACC_RTC__
#include <stdlib.h> // Programs rely on the toolkit's header including it.

// A program may include this header inside extern "C".
#ifdef __cplusplus
extern "C++" {
#endif
#include <crosswarp/runtime/cudart/capture_bounds.h>
#include <crosswarp/runtime/cudart/copy_batch.h>
#include <crosswarp/runtime/cudart/device.h>
#include <crosswarp/runtime/cudart/errors.h>
#include <crosswarp/runtime/cudart/graph_launch.h>
#include <crosswarp/runtime/cudart/graph_nodes.h>
#include <crosswarp/runtime/cudart/launch.h>
#include <crosswarp/runtime/cudart/libraries.h>
#include <crosswarp/runtime/cudart/managed.h>
#include <crosswarp/runtime/cudart/pitched.h>
#include <crosswarp/runtime/cudart/pool.h>
#include <crosswarp/runtime/cudart/reset.h>
#include <crosswarp/runtime/cudart/symbols.h>
#include <crosswarp/runtime/cudart/synchronize.h>
#include <crosswarp/runtime/cudart/texture_objects.h>
#include <crosswarp/runtime/cudart/unsupported.h>
#ifdef __cplusplus
}
#endif
#endif

#endif
