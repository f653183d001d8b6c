// Integer operations on the four bytes or two halves of a word.
//
// AMD has packed instructions for halves but few for bytes, so most of this works on all lanes at once in a plain word.
// `width` is a lane's bits. A "flag" is the top bit of a lane.
#include "intrinsics/math/numbers.h"

typedef int16_t Signed2 __attribute__((ext_vector_type(2)));
typedef uint16_t Unsigned2 __attribute__((ext_vector_type(2)));

uint32_t average_bytes(uint32_t, uint32_t, uint32_t round_up) __asm__("llvm.amdgcn.lerp");
uint32_t pick_bytes(uint32_t high, uint32_t low, uint32_t selectors) __asm__("llvm.amdgcn.perm");
uint32_t byte_distances(uint32_t, uint32_t, uint32_t sum) __asm__("llvm.amdgcn.sad.u8");
uint32_t half_distances(uint32_t, uint32_t, uint32_t sum) __asm__("llvm.amdgcn.sad.u16");

#define PACKED(Lanes, operation, a, b)                                                                                 \
  BITS_AS(uint32_t, __builtin_elementwise_##operation(BITS_AS(Lanes, a), BITS_AS(Lanes, b)))

INLINE uint32_t tops(int width) { return width == 8 ? 0x80808080 : 0x80008000; }
INLINE uint32_t flags_to_ones(int width, uint32_t flags) { return (flags & tops(width)) >> (width - 1); }

INLINE uint32_t flags_to_masks(int width, uint32_t flags) {
  // The selectors 8 to 11 spread the top bits of the bytes 1, 3, 5 and 7.
  return width == 8 ? pick_bytes(flags << 8, flags, 0x090b080a) : pick_bytes(0, flags, 0x09090808);
}

INLINE uint32_t choose(int width, uint32_t flags, uint32_t if_set, uint32_t if_clear) {
  const uint32_t masks = flags_to_masks(width, flags);
  return (masks & if_set) | (~masks & if_clear);
}

INLINE uint32_t add(int width, uint32_t a, uint32_t b) {
  if (width == 16) return BITS_AS(uint32_t, BITS_AS(Unsigned2, a) + BITS_AS(Unsigned2, b));
  return ((a & ~tops(8)) + (b & ~tops(8))) ^ ((a ^ b) & tops(8));
}

INLINE uint32_t sub(int width, uint32_t a, uint32_t b) {
  if (width == 16) return BITS_AS(uint32_t, BITS_AS(Unsigned2, a) - BITS_AS(Unsigned2, b));
  return ((a | tops(8)) - (b & ~tops(8))) ^ ((a ^ ~b) & tops(8));
}

INLINE uint32_t haddu(int width, uint32_t a, uint32_t b) {
  return width == 8 ? average_bytes(a, b, 0) : (a & b) + ((a ^ b) >> 1 & ~tops(16));
}

INLINE uint32_t avgu(int width, uint32_t a, uint32_t b) {
  return width == 8 ? average_bytes(a, b, 0x01010101) : (a | b) - ((a ^ b) >> 1 & ~tops(16));
}

// Ties go away from zero. Flipping the top bits turns signed order into unsigned order.
INLINE uint32_t avgs(int width, uint32_t a, uint32_t b) {
  const uint32_t biased = haddu(width, a ^ tops(width), b ^ tops(width));
  return (biased + ((a ^ b) & flags_to_ones(width, biased))) ^ tops(width);
}

// The comparisons give flags. That of a + ~b, halved, is its carry.
INLINE uint32_t gtu(int width, uint32_t a, uint32_t b) { return haddu(width, a, ~b); }
INLINE uint32_t geu(int width, uint32_t a, uint32_t b) { return avgu(width, a, ~b); }
INLINE uint32_t ltu(int width, uint32_t a, uint32_t b) { return gtu(width, b, a); }
INLINE uint32_t leu(int width, uint32_t a, uint32_t b) { return geu(width, b, a); }
INLINE uint32_t gts(int width, uint32_t a, uint32_t b) { return gtu(width, a, b) ^ a ^ b; }
INLINE uint32_t ges(int width, uint32_t a, uint32_t b) { return geu(width, a, b) ^ a ^ b; }
INLINE uint32_t lts(int width, uint32_t a, uint32_t b) { return gts(width, b, a); }
INLINE uint32_t les(int width, uint32_t a, uint32_t b) { return ges(width, b, a); }
INLINE uint32_t ne(int width, uint32_t a, uint32_t b) { return gtu(width, a ^ b, 0); }
INLINE uint32_t eq(int width, uint32_t a, uint32_t b) { return geu(width, 0, a ^ b); }

// 127 for each byte of `a` that is not negative, else -128.
INLINE uint32_t signed_limits(uint32_t a) { return ~tops(8) + flags_to_ones(8, a); }

INLINE uint32_t addss(int width, uint32_t a, uint32_t b) {
  if (width == 16) return PACKED(Signed2, add_sat, a, b);
  const uint32_t sum = add(8, a, b);
  return choose(8, ~(a ^ b) & (a ^ sum), signed_limits(a), sum);
}

INLINE uint32_t subss(int width, uint32_t a, uint32_t b) {
  if (width == 16) return PACKED(Signed2, sub_sat, a, b);
  const uint32_t difference = sub(8, a, b);
  return choose(8, (a ^ b) & (a ^ difference), signed_limits(a), difference);
}

INLINE uint32_t addus(int width, uint32_t a, uint32_t b) {
  return width == 16 ? PACKED(Unsigned2, add_sat, a, b) : add(8, a, b) | flags_to_masks(8, haddu(8, a, b));
}

INLINE uint32_t subus(int width, uint32_t a, uint32_t b) {
  if (width == 16) return PACKED(Unsigned2, sub_sat, a, b);
  const uint32_t masks = flags_to_masks(8, gtu(8, a, b));
  return (a & masks) - (b & masks);
}

#define BY_ORDER(sign, Lanes)                                                                                          \
  INLINE uint32_t max##sign(int width, uint32_t a, uint32_t b) {                                                       \
    return width == 16 ? PACKED(Lanes, max, a, b) : choose(8, gt##sign(8, a, b), a, b);                                \
  }                                                                                                                    \
  INLINE uint32_t min##sign(int width, uint32_t a, uint32_t b) {                                                       \
    return width == 16 ? PACKED(Lanes, min, a, b) : choose(8, gt##sign(8, a, b), b, a);                                \
  }

BY_ORDER(s, Signed2)
BY_ORDER(u, Unsigned2)

INLINE uint32_t absdiffu(int width, uint32_t a, uint32_t b) { return maxu(width, a, b) - minu(width, a, b); }
INLINE uint32_t absdiffs(int width, uint32_t a, uint32_t b) {
  return absdiffu(width, a ^ tops(width), b ^ tops(width));
}

INLINE uint32_t sadu(int width, uint32_t a, uint32_t b) {
  return width == 8 ? byte_distances(a, b, 0) : half_distances(a, b, 0);
}

INLINE uint32_t sads(int width, uint32_t a, uint32_t b) { return sadu(width, a ^ tops(width), b ^ tops(width)); }

#define BINARY_IN(lanes, width, name)                                                                                  \
  uint32_t __crosswarp_v##name##lanes(uint32_t a, uint32_t b) { return name(width, a, b); }
#define COMPARISON_IN(lanes, width, name)                                                                              \
  uint32_t __crosswarp_vcmp##name##lanes(uint32_t a, uint32_t b) { return flags_to_masks(width, name(width, a, b)); }  \
  uint32_t __crosswarp_vset##name##lanes(uint32_t a, uint32_t b) { return flags_to_ones(width, name(width, a, b)); }
#define UNARY_IN(lanes, width, suffix)                                                                                 \
  uint32_t __crosswarp_vneg##suffix##lanes(uint32_t a) { return sub##suffix(width, 0, a); }                            \
  uint32_t __crosswarp_vabs##suffix##lanes(uint32_t a) { return choose(width, a, sub##suffix(width, 0, a), a); }
#define BOTH(SHAPE, name) SHAPE##_IN(2, 16, name) SHAPE##_IN(4, 8, name)

BOTH(UNARY, )
BOTH(UNARY, ss)
BOTH(BINARY, absdiffs)
BOTH(BINARY, absdiffu)
BOTH(BINARY, add)
BOTH(BINARY, addss)
BOTH(BINARY, addus)
BOTH(BINARY, avgs)
BOTH(BINARY, avgu)
BOTH(BINARY, haddu)
BOTH(BINARY, maxs)
BOTH(BINARY, maxu)
BOTH(BINARY, mins)
BOTH(BINARY, minu)
BOTH(BINARY, sads)
BOTH(BINARY, sadu)
BOTH(BINARY, sub)
BOTH(BINARY, subss)
BOTH(BINARY, subus)
BOTH(COMPARISON, eq)
BOTH(COMPARISON, ges)
BOTH(COMPARISON, geu)
BOTH(COMPARISON, gts)
BOTH(COMPARISON, gtu)
BOTH(COMPARISON, les)
BOTH(COMPARISON, leu)
BOTH(COMPARISON, lts)
BOTH(COMPARISON, ltu)
BOTH(COMPARISON, ne)
