// The values that the instructions are tried on.
#include "tests/ptx/model/run.h"
#include <math.h>

enum { EDGES = 24, PAIRED = EDGES * 32 };

static uint64_t mix(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

static uint64_t integer_edge(int bits, unsigned index) {
  uint64_t top = UINT64_C(1) << (bits - 1), half = UINT64_C(1) << bits / 2;
  const uint64_t edges[EDGES] = {0,   1,       2,       7,    8,        15,         16,         31,
                                 32,  33,      63,      64,   255,      256,        -1,         -2,
                                 top, top - 1, top + 1, half, half - 1, 0x00800000, 0x7f80ff01, 0x80007fff};
  return edges[index];
}

// With few bits set at the low end, a conversion meets ties.
static uint64_t random_integer(int bits, uint64_t seed) {
  uint64_t x = low_bits(mix(seed), bits), shift = (seed >> 8) % (unsigned)bits;
  const uint64_t choices[] = {x, x >> shift, -(x >> shift), x >> shift << shift, x % 70, x};
  return choices[seed % 6];
}

static uint64_t float_edge(Type type, unsigned index) {
  uint64_t one = encode(1, type, 'n'), infinity = encode(INFINITY, type, 'n'),
           normal = UINT64_C(1) << type.fraction_bits;
  const uint64_t edges[EDGES / 2] = {0,
                                     1,
                                     normal - 1,
                                     normal,
                                     one - 1,
                                     one,
                                     one + 1,
                                     one - normal,
                                     encode(2.5L, type, 'n'),
                                     infinity - 1,
                                     infinity,
                                     infinity | normal / 2};
  return edges[index / 2] | (uint64_t)(index % 2) << (type.bits - 1);
}

// Where conversions round, overflow or underflow.
static const Real LANDMARKS[] = {
    1.5L,      127.5L,   128.5L,   255.5L,     32767.5L,   32768.5L,  65535.5L,  65504,        65519,       65520,
    0x1p31L,   0x1p32L,  0x1p63L,  0x1p64L,    448,        464,       480,       57344,        61440,       0x1p-9L,
    0x1p-10L,  0x1p-14L, 0x1p-16L, 0x1p-17L,   0x1p-24L,   0x1p-25L,  0x1p-126L, 0x1p-133L,    0x1p-134L,   0x1p-149L,
    0x1p-150L, 0x1p128L, 0x1p127L, 0x1.002p0L, 0x1.006p0L, 0x1.01p0L, 0x1.03p0L, 0x1.ffep127L, 0x1.ffp127L, 130,
};
enum { LANDMARK_COUNT = sizeof LANDMARKS / sizeof *LANDMARKS };

static uint64_t random_float(Type type, uint64_t seed) {
  uint64_t x = mix(seed), sign = (seed >> 40 & 1) << (type.bits - 1);
  if (seed % 5 == 0) return x;
  if (seed % 5 == 1) return (encode(LANDMARKS[x % LANDMARK_COUNT], type, 'n') + (x >> 20) % 3 - 1) ^ sign;
  unsigned dropped = seed % 5 == 2 ? (unsigned)(seed >> 16) % (unsigned)type.fraction_bits : 0;
  return encode(ldexpl(1, (int)((seed >> 8) % 13) - 6), type, 'n') |
         low_bits(x, type.fraction_bits) >> dropped << dropped | sign;
}

static uint64_t scalar_input(Type type, unsigned position, unsigned thread) {
  uint64_t seed = mix(position * THREADS + thread + 1);
  bool is_float = type.kind == 'f';
  unsigned edge = position == 0 ? thread / 32 : position == 1 ? thread % 32 : (unsigned)(seed >> 32) % (2 * EDGES);
  if (thread < PAIRED && edge < EDGES) return is_float ? float_edge(type, edge) : integer_edge(type.bits, edge);
  unsigned landmark = (thread - PAIRED) / 2;
  if (is_float && position == 0 && landmark < LANDMARK_COUNT)
    return encode(thread % 2 ? -LANDMARKS[landmark] : LANDMARKS[landmark], type, 'n');
  return is_float ? random_float(type, seed) : random_integer(type.bits, seed);
}

uint64_t model_input(const char *name, unsigned position, unsigned thread) {
  Type type = type_named(name);
  if (type.kind == 'p') return thread < 64 ? thread / 32 : mix(position * THREADS + thread) & 1;
  if (type.bits == 8 && type.lanes == 2) return thread % 256 | (mix(thread) & 0xff00); // every fp8
  uint64_t value = low_bits(scalar_input(type, position, thread), type.bits);
  if (type.lanes == 2) value |= low_bits(scalar_input(type, position, THREADS - 1 - thread), type.bits) << type.bits;
  return value;
}
