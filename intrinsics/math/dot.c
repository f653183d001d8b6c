// The dot products dp4a and dp2a. The suffix says whether the lanes of each factor are signed or unsigned.
#include "intrinsics/math/numbers.h"

// Clang's built-ins for these want a GPU named at compile time. Every GPU of the table has the instructions.
uint32_t signed_dot4(uint32_t, uint32_t, uint32_t, bool clamp) __asm__("llvm.amdgcn.sdot4");
uint32_t unsigned_dot4(uint32_t, uint32_t, uint32_t, bool clamp) __asm__("llvm.amdgcn.udot4");

uint32_t __crosswarp_dp4a_ss(uint32_t a, uint32_t b, uint32_t sum) { return signed_dot4(a, b, sum, false); }
uint32_t __crosswarp_dp4a_uu(uint32_t a, uint32_t b, uint32_t sum) { return unsigned_dot4(a, b, sum, false); }

// A signed byte is its low seven bits less its top bit.
uint32_t __crosswarp_dp4a_su(uint32_t a, uint32_t b, uint32_t sum) {
  return unsigned_dot4(a & 0x7f7f7f7f, b, sum, false) - unsigned_dot4(a & 0x80808080, b, 0, false);
}

uint32_t __crosswarp_dp4a_us(uint32_t a, uint32_t b, uint32_t sum) { return __crosswarp_dp4a_su(b, a, sum); }

#define DP2A(signs, Half, Byte)                                                                                        \
  uint32_t __crosswarp_dp2a_lo_##signs(uint32_t a, uint32_t b, uint32_t sum) {                                         \
    return sum + (uint32_t)((Half)a * (Byte)b) + (uint32_t)((Half)(a >> 16) * (Byte)(b >> 8));                         \
  }                                                                                                                    \
  uint32_t __crosswarp_dp2a_hi_##signs(uint32_t a, uint32_t b, uint32_t sum) {                                         \
    return __crosswarp_dp2a_lo_##signs(a, b >> 16, sum);                                                               \
  }

DP2A(ss, int16_t, int8_t)
DP2A(su, int16_t, uint8_t)
DP2A(us, uint16_t, int8_t)
DP2A(uu, uint16_t, uint8_t)
