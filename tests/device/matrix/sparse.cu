// Each shape, type and selector of PTX's mma.sp against a scalar product of the elements that A keeps.
#include "tests/device/matrix/registers.h"

constexpr Number nibble = u4;

// Four bits of metadata describe a chunk of a row, of which half is kept.
static int chunk_length(Number type) { return type.bits == 32 ? 2 : type.bits == 4 ? 8 : 4; }

static Place metadata_place(const Form &form, int selector, int row, int chunk) {
  const int holders = form.k / chunk_length(form.a) / 4, first = (row % 8 * 4) + (selector * holders);
  if (form.a.bits >= 16) return {first + (chunk / 4), (row / 8 * 4) + (chunk % 4)};
  return {first + (chunk / 8 * 2) + (row / 8), chunk % 8};
}

static int place_in_chunk(Number type, int metadata, int kept) {
  if (type.bits == 32) return metadata == 0xe;
  if (type.bits == 4) return ((metadata >> (kept / 2 * 2) & 3) * 2) + (kept % 2);
  return metadata >> (kept * 2) & 3;
}

struct Operands {
  Form form;
  int selector;
  Packed d{form.d, elements(form.d)}, a{form.a, elements(form.a)}, b{form.b, elements(form.b)};
  Packed c{form.c, elements(form.c)}, metadata{nibble, elements(nibble)};

  double sum(int warp, int i, int j) const {
    const int length = chunk_length(form.a);
    double sum = at(c, warp, sum_place(i, j));
    for (int kept = 0; kept < form.k / 2; kept++) {
      const int chunk = kept / (length / 2), places = (int)at(metadata, warp, metadata_place(form, selector, i, chunk));
      const int k = (chunk * length) + place_in_chunk(form.a, places, kept % (length / 2));
      sum += at(a, warp, factor_place(form.m, form.a, i, kept)) * at(b, warp, factor_place(form.n, form.b, j, k));
    }
    return sum;
  }
};

using Kernel = void (*)(unsigned *, const unsigned *, const unsigned *, const unsigned *, const unsigned *);

static void run(const Operands &given, Kernel kernel) {
  kernel<<<1, WARPS * 32>>>(given.d, given.a, given.b, given.c, given.metadata);
  finish();
  for (int place = 0; place < WARPS * 128; place++) {
    const int warp = place / 128, i = place / 8 % 16, j = place % 8;
    expect_sum(given.form.name, given.form.d, at(given.d, warp, sum_place(i, j)), given.sum(warp, i, j));
  }
}

// One in 64 elements becomes an infinity, a NaN or a zero.
static void add_special_values(const Packed &factor) {
  const Number type = factor.type;
  const uint64_t infinity = low_bits(type.exponent_bits) << type.mantissa_bits, nan = low_bits(type.bits - 1);
  const uint64_t codes[] = {type.exponent_bits == 4 ? nan : infinity, nan, 0};
  for (size_t i = 0; i < elements(type); i++)
    if (!random_below(64)) factor.set(i, codes[random_below(3)] | uint64_t{random_below(2)} << (type.bits - 1));
}

static void check(const Form &form, int selector, Kernel kernel) {
  const Operands given{form, selector};
  const int patterns[] = {0x4, 0xe, 0x8, 0x9, 0xc, 0xd, /* unordered: */ 0x1, 0x2, 0x3, 0x6, 0x7, 0xb};
  const int choices = form.a.bits == 32 ? 2 : strstr(form.name, "ordered") ? 6 : 12;
  for (size_t i = 0; i < elements(nibble); i++) given.metadata.set(i, patterns[random_below(choices)]);
  push_to_limits(given.c, elements(form.c));
  run(given, kernel);
  if (!form.a.exponent_bits) return;
  // An element of B that A leaves out must not reach the sum.
  add_special_values(given.a);
  add_special_values(given.b);
  run(given, kernel);
}

#define TEXT(order, k, saturation, d, a, b)                                                                            \
  "mma.sp" order ".sync.aligned.m16n8k" #k ".row.col" saturation "." #d "." #a "." #b "." #d
#define SPARSE(order, k, saturation, D_TYPE, A_TYPE, B_TYPE, selector, D, A, B, C)                                     \
  __global__ void KERNEL_NAME(__LINE__)(unsigned *d, const unsigned *a, const unsigned *b, const unsigned *c,          \
                                        const unsigned *metadata) {                                                    \
    d += threadIdx.x * 8, a += threadIdx.x * 8, b += threadIdx.x * 8, c += threadIdx.x * 8;                            \
    asm(TEXT(order, k, saturation, D_TYPE, A_TYPE, B_TYPE) " " D ", " A ", " B ", " C ", %28, " #selector ";"          \
        : EIGHT("+r", d)                                                                                               \
        : EIGHT("r", a), FOUR("r", b, 0), EIGHT("r", c), "r"(metadata[threadIdx.x * 8]));                              \
  }                                                                                                                    \
  CHECK_LATER(check({TEXT(order, k, saturation, D_TYPE, A_TYPE, B_TYPE), 16, 8, k, D_TYPE, A_TYPE, B_TYPE, D_TYPE},    \
                    selector, KERNEL_NAME(__LINE__)))
#define ORDERED "::ordered_metadata"

SPARSE("", 16, "", f32, f16, f16, 0, D4, A2, B2, C4)
SPARSE(ORDERED, 16, "", f16, f16, f16, 3, D2, A2, B2, C2)
SPARSE(ORDERED, 32, "", f32, f16, f16, 1, D4, A4, B4, C4)
SPARSE("", 32, "", f16, f16, f16, 0, D2, A4, B4, C2)
SPARSE(ORDERED, 32, "", f32, bf16, bf16, 0, D4, A4, B4, C4)
SPARSE("", 8, "", f32, tf32, tf32, 2, D4, A2, B2, C4)
SPARSE(ORDERED, 16, "", f32, tf32, tf32, 1, D4, A4, B4, C4)
SPARSE(ORDERED, 64, "", f32, e4m3, e5m2, 0, D4, A4, B4, C4)
SPARSE("", 64, "", f32, e5m2, e4m3, 0, D4, A4, B4, C4)
SPARSE("", 32, "", s32, s8, u8, 1, D4, A2, B2, C4)
SPARSE(ORDERED, 64, ".satfinite", s32, s8, s8, 0, D4, A4, B4, C4)
SPARSE(ORDERED, 64, ".satfinite", s32, u4, s4, 1, D4, A2, B2, C4)
SPARSE("", 128, "", s32, s4, s4, 0, D4, A4, B4, C4)

int main() {
  for (int i = 0; i < check_count; i++) checks[i]();
  EQ(check_count, 13);
  return verdict();
}
