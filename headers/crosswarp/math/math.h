// The math that nvcc gives every .cu file without an #include.
//
// A device function here is only another name for a function of intrinsics/math/, so there is no body to parse. The
// standard library is included as it is: its float and integer overloads are constexpr, hence callable on the device,
// and plugin/lower/lower_libm.c sends their built-ins to the same functions.
#pragma once

#include "../qualifiers.h"

// Before <cmath>, whose templates must find the device's overloads.
#include "functions.h"

#ifdef __CUDACC_RTC__
#include "rtc_overloads.h"
#else
#include <cmath>
#include <cstdlib>
#include <math.h>
#include <stdlib.h>
#endif

#define __CROSSWARP_MATH_INLINE inline __attribute__((__always_inline__)) __host__ __device__

#ifndef __CUDACC_RTC__
#include "host_functions.h"
#endif
#include "intrinsics.h"
#include "overloads.h"
#include "simd.h"

// Each float mode that differs from nvcc's default leaves a marker, which plugin/lower/lower_float_modes.c reads and
// removes.
#ifdef __CUDA_ARCH__
extern "C" {
#ifdef CROSSWARP_USE_FAST_MATH
__attribute__((__weak__)) __device__ void __crosswarp_mode_fast_functions() {}
#endif
#if defined(CROSSWARP_FTZ) ? CROSSWARP_FTZ : defined(CROSSWARP_USE_FAST_MATH)
__attribute__((__weak__)) __device__ void __crosswarp_mode_flush() {}
#endif
#if defined(CROSSWARP_PREC_DIV) ? !CROSSWARP_PREC_DIV : defined(CROSSWARP_USE_FAST_MATH)
__attribute__((__weak__)) __device__ void __crosswarp_mode_fast_division() {}
#endif
#if defined(CROSSWARP_PREC_SQRT) ? !CROSSWARP_PREC_SQRT : defined(CROSSWARP_USE_FAST_MATH)
__attribute__((__weak__)) __device__ void __crosswarp_mode_fast_sqrt() {}
#endif
}
#endif
