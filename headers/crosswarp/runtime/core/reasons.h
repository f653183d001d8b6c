// Why a function of the runtime or driver API is not supported, and the way out where there is one.
#pragma once

#define __CROSSWARP_NO_GRAPHICS "there is no graphics interop; copy the data through the host"
#define __CROSSWARP_NO_EXTERNAL "memory and semaphores of other APIs cannot be imported; copy the data through the host"
#define __CROSSWARP_NO_NVIDIA "it controls hardware or a service that only NVIDIA has"
#define __CROSSWARP_NO_CLUSTER "AMD GPUs have no thread block clusters; keep this code under a test for sm_90"
#define __CROSSWARP_NO_SPARSE "arrays are never sparse, planar or mapped later; allocate whole arrays"
#define __CROSSWARP_NO_CONDITION "HIP's graphs have no conditional nodes; branch in a kernel or on the host"
#define __CROSSWARP_NO_MULTI_GRID "a grid cannot span devices; launch on each device and join them with events"
#define __CROSSWARP_NO_REFLECTION "HIP does not list a module's kernels or a kernel's parameters; look them up by name"
#define __CROSSWARP_NO_REMOVED "CUDA has deprecated it; use the function that replaced it"
#define __CROSSWARP_NO_BATCH "this batch is not implemented; make one call for each of its operations"
#define __CROSSWARP_NO_DRIVER_FORM "only the runtime API's form is implemented, which takes the same handles"
#define __CROSSWARP_NO_IMPLEMENTATION "it is not implemented"
