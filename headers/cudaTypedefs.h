// Pointer types for the driver functions that cuGetProcAddress finds.
#ifndef CUDATYPEDEFS_H
#define CUDATYPEDEFS_H
#include <cuda.h>

#define __CROSSWARP_SIGNATURE(name, version) typedef __typeof__(name) *PFN_##name, *PFN_##name##_v##version;
#include <crosswarp/runtime/driver/signatures.def>
#undef __CROSSWARP_SIGNATURE

// Libraries name this type whatever the GPU. Looking the function up finds nothing.
typedef __typeof__(cuTensorMapEncodeTiled) *PFN_cuTensorMapEncodeTiled, *PFN_cuTensorMapEncodeTiled_v12000;
typedef __typeof__(cuTensorMapEncodeIm2col) *PFN_cuTensorMapEncodeIm2col, *PFN_cuTensorMapEncodeIm2col_v12000;

#endif
