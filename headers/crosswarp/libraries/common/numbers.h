// The libraries' types of numbers: their sizes, and the OpenCL C with which a helper kernel reads and writes them.
#pragma once
#include <crosswarp/runtime/types/config.h>
#include <library_types.h>
#include <stdint.h>

__CROSSWARP_API int __crosswarp_is_complex(int type) {
  return type == CUDA_C_32F || type == CUDA_C_64F || type == CUDA_C_16F || type == CUDA_C_16BF;
}

__CROSSWARP_API int __crosswarp_is_double(int type) { return type == CUDA_R_64F || type == CUDA_C_64F; }

// Whether it is one of those that LAPACK's letters S, D, C and Z stand for.
__CROSSWARP_API int __crosswarp_is_classic(int type) {
  return type == CUDA_R_32F || type == CUDA_C_32F || __crosswarp_is_double(type);
}

// In bytes. It is zero for a type that the kernels do not know, or that takes less.
__CROSSWARP_API size_t __crosswarp_size_of(int type) {
  switch (type) {
  case CUDA_R_8I:
  case CUDA_R_8F_E4M3:
  case CUDA_R_8F_E5M2: return 1;
  case CUDA_R_16F:
  case CUDA_R_16BF: return 2;
  case CUDA_R_32F:
  case CUDA_R_32I:
  case CUDA_C_16F:
  case CUDA_C_16BF: return 4;
  case CUDA_R_64F:
  case CUDA_C_32F: return 8;
  case CUDA_C_64F: return 16;
  default: return 0;
  }
}

// Keeps the next part of a buffer aligned.
__CROSSWARP_API size_t __crosswarp_padded(size_t bytes) { return (bytes + 255) / 256 * 256; }

// A scalar as a kernel gets it: its address on the device, or else a copy of what the host had.
#define __CROSSWARP_SCALAR                                                                                             \
  typedef struct {                                                                                                     \
    __crosswarp_address at;                                                                                            \
    int64_t bytes[2];                                                                                                  \
    int type;                                                                                                          \
  } __crosswarp_scalar;
typedef const void *__crosswarp_address;
__CROSSWARP_SCALAR

__CROSSWARP_API __crosswarp_scalar __crosswarp_scalar_of(const void *at, int type, int is_on_device) {
  __crosswarp_scalar scalar = {is_on_device ? at : NULL, {0, 0}, type};
  if (at && !is_on_device) __builtin_memcpy(scalar.bytes, at, __crosswarp_size_of(type));
  return scalar;
}

#define __CROSSWARP_SOURCE(...) #__VA_ARGS__
#define __CROSSWARP_SOURCE_OF(...) __CROSSWARP_SOURCE(__VA_ARGS__)

// Every type is held as a complex double. Small integers and floats of 8 bits or fewer saturate, as in CUDA.
// clang-format off
__CROSSWARP_API const char *__crosswarp_numbers_source(void) {
  return "typedef long int64_t;\ntypedef unsigned long __crosswarp_address;\n" __CROSSWARP_SOURCE_OF(__CROSSWARP_SCALAR)
  "\n#define AT(type) ((type *)at)\n#define FOR_DEVICE(address) ((char *)(global char *)(address))\n"
  __CROSSWARP_SOURCE(
    typedef double number __attribute__((ext_vector_type(2)));
    enum { R_32F, R_64F, R_16F, R_8I, C_32F, C_64F, C_16F, R_32I = 10, R_16BF = 14, C_16BF, E4M3 = 28, E5M2, E2M1 = 33 };
    static int part_of(int type) { return type == C_16BF ? R_16BF : type >= C_32F && type <= C_16F ? type - C_32F : type; }
    static double widen(unsigned bits, int mantissa, int bias, unsigned sign) {
      const int exponent = (bits & (sign - 1)) >> mantissa, digits = bits & ((1 << mantissa) - 1);
      const double size = __builtin_ldexp(digits + (exponent ? 1 << mantissa : 0), exponent + !exponent - bias - mantissa);
      return bits & sign ? -size : size;
    }
    static unsigned narrow(double x, int mantissa, int bias, unsigned sign, double most) {
      if (x != x) return sign - 1;
      const double size = __builtin_fmin(__builtin_fabs(x), most);
      const int own = (int)(__builtin_astype(size, long) >> 52) - 1023, exponent = own > 1 - bias ? own : 1 - bias;
      const unsigned digits = __builtin_rint(__builtin_ldexp(size, mantissa - exponent));
      return (__builtin_astype(x, long) < 0 ? sign : 0) | (((exponent + bias - 1) << mantissa) + digits);
    }
    static double get_real(const char *at, int type, long i) {
      if (type == R_32F) return AT(float)[i];
      if (type == R_64F) return AT(double)[i];
      if (type == R_16F) return (float)AT(_Float16)[i];
      if (type == R_16BF) return __builtin_astype((unsigned)AT(unsigned short)[i] << 16, float);
      if (type == R_32I) return AT(int)[i];
      if (type == R_8I) return at[i];
      if (type == E2M1) return widen(AT(unsigned char)[i / 2] >> i % 2 * 4, 1, 1, 8);
      if (type == E5M2) return (float)__builtin_astype((short)(at[i] << 8), _Float16);
      return (at[i] & 127) == 127 ? __builtin_nan("") : widen(at[i], 3, 7, 128);
    }
    static void put_real(char *at, int type, long i, double x) {
      const unsigned bits = __builtin_astype((float)x, unsigned);
      if (type == R_32F) AT(float)[i] = x;
      if (type == R_64F) AT(double)[i] = x;
      if (type == R_16F) AT(_Float16)[i] = (float)x;
      if (type == R_16BF) AT(unsigned short)[i] = x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
      if (type == R_32I) AT(int)[i] = (long)__builtin_rint(x);
      if (type == R_8I) at[i] = __builtin_fmax(-128, __builtin_fmin(127, __builtin_rint(x)));
      if (type == E4M3) at[i] = narrow(x, 3, 7, 128, 448);
      if (type == E5M2) at[i] = narrow(x, 2, 15, 128, 57344);
      if (type == E2M1) at[i / 2] = (at[i / 2] & 0xf0 >> i % 2 * 4) | narrow(x, 1, 1, 8, 6) << i % 2 * 4;
    }
    static number get(const char *at, int type, long i) {
      const int part = part_of(type), is_pair = part != type;
      return (number)(get_real(at, part, i << is_pair), is_pair ? get_real(at, part, 2 * i + 1) : 0);
    }
    static number load(unsigned long at, int type, long i) { return get(FOR_DEVICE(at), type, i); }
    static void store(unsigned long at, int type, long i, number x) {
      const int part = part_of(type), is_pair = part != type;
      put_real(FOR_DEVICE(at), part, i << is_pair, x.x);
      if (is_pair) put_real(FOR_DEVICE(at), part, 2 * i + 1, x.y);
    }
    static number value_of(__crosswarp_scalar s, long i) { return s.at ? load(s.at, s.type, i) : get((char *)s.bytes, s.type, 0); }
    static int is_zero(number x) { return x.x == 0 && x.y == 0; }
    static number conjugate_if(int condition, number x) { return (number)(x.x, condition ? -x.y : x.y); }
    static number times(number a, number b) { return a.y == 0 ? a.x * b : a.x * b + a.y * (number)(-b.y, b.x); });
}
// clang-format on
