// A 16-bit float type and its pair. cuda_fp16.h and cuda_bf16.h each include this once, having defined:
//
//   __Scalar, __Pair, __ScalarRaw, __PairRaw    the types to define, and their plain C forms
//   __Sibling                                   the other 16-bit type
//   __CROSSWARP_NAMED(before, after)            a CUDA name around the word for the format
//   __CROSSWARP_CODED(before, after)            the name of an intrinsic, likewise
//   __CROSSWARP_ONE, __CROSSWARP_INFINITY       the bits of these values
//
// and whichever apply of the switches that the end of this file undefines.

#include "float16_types.inc"

#include "float16_conversions.inc"

#include "float16_arithmetic.inc"

#ifdef __CROSSWARP_DEVICE_CODE
#include "float16_device.inc"
#endif

#undef __Scalar
#undef __Pair
#undef __ScalarRaw
#undef __PairRaw
#undef __Sibling
#undef __CROSSWARP_NAMED
#undef __CROSSWARP_CODED
#undef __CROSSWARP_ONE
#undef __CROSSWARP_INFINITY

#undef __CROSSWARP_NATIVE_ARITHMETIC
#undef __CROSSWARP_CONVERSIONS
#undef __CROSSWARP_HOST_INTEGER_CONVERSIONS
#undef __CROSSWARP_SCALAR_OPERATORS
#undef __CROSSWARP_PAIR_OPERATORS
