// The integer and SIMD-in-a-word intrinsics agree with plain models that work a bit or a lane at a time.
#include "tests/device/math/compare.h"
#include <algorithm>
#include <limits>

// No header of CUDA declares libdevice.
extern "C" {
__device__ int __nv_min(int, int), __nv_max(int, int);
__device__ unsigned __nv_umin(unsigned, unsigned), __nv_umax(unsigned, unsigned);
__device__ long long __nv_llmin(long long, long long), __nv_llmax(long long, long long);
__device__ uint64_t __nv_ullmin(uint64_t, uint64_t), __nv_ullmax(uint64_t, uint64_t);
}

template <class Lane> static long lane(uint32_t word, int index) { return (Lane)(word >> 8 * sizeof(Lane) * index); }

template <class Lane> static long saturated(long x) {
  return std::clamp<long>(x, std::numeric_limits<Lane>::min(), std::numeric_limits<Lane>::max());
}

template <class Lane, class Model> static uint32_t each_lane(uint32_t a, uint32_t b, uint32_t c, Model model) {
  uint32_t word = 0;
  for (int i = 0; i < int(4 / sizeof(Lane)); i++)
    word |= uint32_t(std::make_unsigned_t<Lane>(model(lane<Lane>(a, i), lane<Lane>(b, i), lane<Lane>(c, i))))
            << 8 * sizeof(Lane) * i;
  return word;
}

template <class Lane> static long distances(uint32_t a, uint32_t b) {
  long sum = 0;
  for (int i = 0; i < int(4 / sizeof(Lane)); i++) sum += labs(lane<Lane>(a, i) - lane<Lane>(b, i));
  return sum;
}

template <class Left, class Right> static long dot(uint32_t a, uint32_t b, long sum) {
  for (int i = 0; i < int(4 / sizeof(Left)); i++) sum += lane<Left>(a, i) * lane<Right>(b, i);
  return sum;
}

[[maybe_unused]] static uint64_t reversed(uint64_t x, int width) {
  uint64_t result = 0;
  for (int i = 0; i < width; i++) result = result << 1 | (x >> i & 1);
  return result;
}

// Counts from 1, and gives 0 if there are too few.
[[maybe_unused]] static int place_of_set_bit(uint64_t x, int wanted) {
  for (int i = 0; i < 64; i++)
    if ((x >> i & 1) && --wanted == 0) return i + 1;
  return 0;
}

[[maybe_unused]] static uint32_t nth_set(uint32_t mask, int base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0U;
  const int distance = place_of_set_bit(offset > 0 ? mask >> base : reversed(mask, base + 1), abs(offset)) - 1;
  return distance < 0 ? ~0U : base + (offset > 0 ? distance : -distance);
}

[[maybe_unused]] static uint32_t permuted(uint64_t bytes, uint32_t selectors) {
  uint32_t word = 0;
  for (int i = 0; i < 4; i++) word |= uint32_t(uint8_t(bytes >> 8 * (selectors >> 4 * i & 7))) << 8 * i;
  return word;
}

// `formula` is in the lanes x, y and z.
#define LANES(Lane, formula)                                                                                           \
  each_lane<Lane>(u, v, w, [](long x, [[maybe_unused]] long y, [[maybe_unused]] long z) -> long {                      \
    using L [[maybe_unused]] = Lane;                                                                                   \
    return formula;                                                                                                    \
  })
#define SIMD(name, sign, operands, formula)                                                                            \
  CHECK(name##2 operands, LANES(sign short, formula));                                                                 \
  CHECK(name##4 operands, LANES(sign char, formula))
#define SIMD_SIGNS(name, formula)                                                                                      \
  SIMD(name##s, signed, (u, v), formula);                                                                              \
  SIMD(name##u, unsigned, (u, v), formula)
#define COMPARISON(name, operation)                                                                                    \
  SIMD_SIGNS(__vcmp##name, -(x operation y));                                                                          \
  SIMD_SIGNS(__vset##name, x operation y)
#define DPX(name, suffix, operands, formula)                                                                           \
  CHECK_BOTH(uint32_t(name##_s32##suffix operands), LANES(int, formula));                                              \
  CHECK_BOTH(name##_s16x2##suffix operands, LANES(short, formula))
#define DPX_ALL(name, formula)                                                                                         \
  DPX(name, , (u, v, w), formula);                                                                                     \
  DPX(name, _relu, (u, v, w), std::max<long>(formula, 0));                                                             \
  CHECK_BOTH(name##_u32(u, v, w), LANES(unsigned, formula));                                                           \
  CHECK_BOTH(name##_u16x2(u, v, w), LANES(unsigned short, formula))
#define DPX_ORDER(order, operation)                                                                                    \
  DPX_ALL(__vi##order##3, std::order({x, y, z}));                                                                      \
  DPX_ALL(__viadd##order, std::order<long>(L(x + y), z));                                                              \
  DPX(__vi##order, _relu, (u, v), std::max(std::order(x, y), 0L));                                                     \
  CHECK_BOTH(__vib##order##_s32(i, j, &low), std::order(i, j));                                                        \
  CHECK_BOTH(low, i operation j);                                                                                      \
  CHECK_BOTH(__vib##order##_u16x2(u, v, &high, &low), LANES(unsigned short, std::order(x, y)));                        \
  CHECK_BOTH(high << 16 | low, LANES(unsigned short, x operation y))

__host__ __device__ static void simd_cases(Case &c) {
  const uint32_t u = c.a, v = c.b, w = c.c;
  SIMD(__vabs, signed, (u), labs(x));
  SIMD(__vabsss, signed, (u), saturated<L>(labs(x)));
  SIMD(__vneg, signed, (u), -x);
  SIMD(__vnegss, signed, (u), saturated<L>(-x));
  SIMD(__vadd, signed, (u, v), x + y);
  SIMD(__vaddss, signed, (u, v), saturated<L>(x + y));
  SIMD(__vaddus, unsigned, (u, v), saturated<L>(x + y));
  SIMD(__vsub, signed, (u, v), x - y);
  SIMD(__vsubss, signed, (u, v), saturated<L>(x - y));
  SIMD(__vsubus, unsigned, (u, v), saturated<L>(x - y));
  SIMD(__vhaddu, unsigned, (u, v), (x + y) / 2);
  SIMD(__vcmpeq, signed, (u, v), -(x == y));
  SIMD(__vcmpne, signed, (u, v), -(x != y));
  SIMD(__vseteq, signed, (u, v), x == y);
  SIMD(__vsetne, signed, (u, v), x != y);
  SIMD_SIGNS(__vabsdiff, labs(x - y));
  SIMD_SIGNS(__vavg, lround((x + y) / 2.0));
  SIMD_SIGNS(__vmax, std::max(x, y));
  SIMD_SIGNS(__vmin, std::min(x, y));
  COMPARISON(ge, >=);
  COMPARISON(gt, >);
  COMPARISON(le, <=);
  COMPARISON(lt, <);
  CHECK(__vsads2(u, v), distances<short>(u, v));
  CHECK(__vsads4(u, v), distances<signed char>(u, v));
  CHECK(__vsadu2(u, v), distances<unsigned short>(u, v));
  CHECK(__vsadu4(u, v), distances<unsigned char>(u, v));

  const int i = u, j = v, k = w;
  CHECK(__dp4a(i, j, k), int(dot<int8_t, int8_t>(u, v, k)));
  CHECK(__dp4a(u, v, w), uint32_t(dot<uint8_t, uint8_t>(u, v, w)));
  CHECK(__dp4a(as<char4>(u), as<char4>(v), k), int(dot<int8_t, int8_t>(u, v, k)));
  CHECK(__dp2a_lo(i, j, k), int(dot<int16_t, int8_t>(u, v, k)));
  CHECK(__dp2a_hi(i, j, k), int(dot<int16_t, int8_t>(u, v >> 16, k)));
  CHECK(__dp2a_lo(u, v, w), uint32_t(dot<uint16_t, uint8_t>(u, v, w)));
  CHECK(__dp2a_hi(as<ushort2>(u), as<uchar4>(v), w), uint32_t(dot<uint16_t, uint8_t>(u, v >> 16, w)));

  bool high, low;
  DPX_ORDER(max, >=);
  DPX_ORDER(min, <=);
}

__host__ __device__ static void cases(Case &c) {
  const uint32_t u = c.a, v = c.b, w = c.c;
  const int i = u, j = v;
  const long long p = c.a, q = c.b;
  [[maybe_unused]] const uint64_t joined = uint64_t(v) << 32 | u;
  const unsigned count = w % 70;
  CHECK(__brev(u), reversed(u, 32));
  CHECK(__brevll(c.a), reversed(c.a, 64));
  CHECK(__ffs(i), place_of_set_bit(u, 1));
  CHECK(__ffsll(p), place_of_set_bit(c.a, 1));
  CHECK(__clz(i), u ? place_of_set_bit(reversed(u, 32), 1) - 1 : 32);
  CHECK(__clzll(p), p ? place_of_set_bit(reversed(c.a, 64), 1) - 1 : 64);
  CHECK(__popc(u), __builtin_popcount(u));
  CHECK(__popcll(c.a), __builtin_popcountll(c.a));
  CHECK(__fns(u, v % 32, int(count) / 2 - 17), nth_set(u, v % 32, int(count) / 2 - 17));
  CHECK(__byte_perm(u, v, w), permuted(joined, w));
  CHECK(__byte_perm(u, v, 0x5410), permuted(joined, 0x5410));
  CHECK(__funnelshift_l(u, v, count), joined << count % 32 >> 32);
  CHECK(__funnelshift_lc(u, v, count), joined << std::min(count, 32U) >> 32);
  CHECK(__funnelshift_r(u, v, count), uint32_t(joined >> count % 32));
  CHECK(__funnelshift_rc(u, v, count), uint32_t(joined >> std::min(count, 32U)));
  CHECK(__hadd(i, j), (long(i) + j) >> 1);
  CHECK(__rhadd(i, j), (long(i) + j + 1) >> 1);
  CHECK(__uhadd(u, v), (long(u) + v) / 2);
  CHECK(__urhadd(u, v), (long(u) + v + 1) / 2);
  CHECK(__mul24(i, j), int(long(int(u << 8) / 256) * (int(v << 8) / 256)));
  CHECK(__umul24(u, v), (u % (1 << 24)) * (v % (1 << 24)));
  CHECK(__mulhi(i, j), long(i) * j >> 32);
  CHECK(__umulhi(u, v), uint64_t(u) * v >> 32);
  CHECK(__mul64hi(p, q), long(__int128(p) * q >> 64));
  CHECK(__umul64hi(c.a, c.b), uint64_t(__uint128_t(c.a) * c.b >> 64));
  CHECK(__sad(i, j, w), uint32_t(labs(long(i) - j) + w));
  CHECK(__usad(u, v, w), uint32_t(labs(long(u) - v) + w));
  CHECK(abs(i), int(labs(i)));
  CHECK(llabs(p), p < 0 ? -c.a : c.a);
  CHECK(std::abs(long(i)), labs(i));
  CHECK_BOTH(min(i, j), std::min(i, j));
  CHECK_BOTH(max(i, v), std::max(u, v));
  CHECK_BOTH(min(u, j), std::min(u, v));
  CHECK_BOTH(max(p, q), std::max(p, q));
  CHECK_BOTH(min(long(p), c.b), std::min(c.a, c.b));
  CHECK_BOTH(umax(i, j), std::max(u, v));
  CHECK_BOTH(llmin(c.a, c.b), std::min(p, q));
  CHECK_BOTH(ullmax(p, q), std::max(c.a, c.b));
  CHECK(__nv_min(i, j) ^ __nv_max(i, w), std::min(i, j) ^ std::max(i, int(w)));
  CHECK(__nv_umin(u, v) ^ __nv_umax(u, w), std::min(u, v) ^ std::max(u, w));
  CHECK(__nv_llmin(p, q) ^ __nv_llmax(p, c.c), std::min(p, q) ^ std::max<long long>(p, c.c));
  CHECK(__nv_ullmin(c.a, c.b) ^ __nv_ullmax(c.a, c.c), std::min(c.a, c.b) ^ std::max(c.a, c.c));
  simd_cases(c);
}

int main() {
  compare_cases(2048, [](std::mt19937_64 &random) {
    static const uint8_t EDGES[] = {0, 0, 1, 0x7f, 0x80, 0x81, 0xfe, 0xff};
    uint64_t word = 0;
    const int random_bytes = random() % 4;
    for (int i = 0; i < 8; i++)
      word = word << 8 | (int(random() % 3) < random_bytes ? random() % 256 : EDGES[random() % 8]);
    return random() % 8 ? word : word << random() % 64 << 1;
  });
  return verdict();
}
