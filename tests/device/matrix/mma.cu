// Each shape and type of PTX's mma against a scalar product.
#include "tests/device/matrix/registers.h"

static void compare(const Form &form, const Packed &d, const Packed &a, const Packed &b, const Packed &c) {
  for (int warp = 0; warp < WARPS; warp++)
    for (int i = 0; i < form.m; i++)
      for (int j = 0; j < form.n; j++) {
        double sum = at(c, warp, sum_place(i, j));
        for (int k = 0; k < form.k; k++)
          sum += product_of(form.name, at(a, warp, factor_place(form.m, form.a, i, k)),
                            at(b, warp, factor_place(form.n, form.b, j, k)));
        expect_sum(form.name, form.d, at(d, warp, sum_place(i, j)), sum);
      }
}

template <class Word> using Kernel = void (*)(Word *, const Word *, const Word *, const Word *);

template <class Word> static void check(const Form &form, Kernel<Word> kernel) {
  Packed d(form.d, elements(form.d)), a(form.a, elements(form.a)), b(form.b, elements(form.b)),
      c(form.c, elements(form.c));
  push_to_limits(c, elements(form.c));
  kernel<<<1, WARPS * 32>>>(d, a, b, c);
  finish();
  compare(form, d, a, b, c);
  if (form.a.bits != 8 || !form.a.exponent_bits || form.d.bits != 32) return;
  // Every code of an 8-bit float, each alone in its row. NaN in one warp must not reach another.
  for (int code = 0; code < 256; code += 32) {
    memset(a.words, 0, elements(form.a));
    memset(c.words, 0, elements(form.c) * 4);
    for (int i = 0; i < 32; i++) a.set((i / 16 * 32 + i % 8 * 4) * 32 + i / 8 % 2 * 4, code + i);
    kernel<<<1, WARPS * 32>>>(d, a, b, c);
    finish();
    compare(form, d, a, b, c);
  }
}

#define KERNEL(Word, constraint, text, D, A, B, C)                                                                     \
  __global__ void KERNEL_NAME(__LINE__)(Word * d, const Word *a, const Word *b, const Word *c) {                       \
    d += threadIdx.x * 8, a += threadIdx.x * 8, b += threadIdx.x * 8, c += threadIdx.x * 8;                            \
    asm("mma.sync.aligned." text " " D ", " A ", " B ", " C ";"                                                        \
        : EIGHT("+" constraint, d)                                                                                     \
        : EIGHT(constraint, a), FOUR(constraint, b, 0), EIGHT(constraint, c));                                         \
  }

#define TEXT(m, n, k, before, d, a, b, c, after)                                                                       \
  "m" #m "n" #n "k" #k ".row.col" before "." #d "." #a "." #b "." #c after
#define FORM(Word, constraint, m, n, k, before, d, a, b, c, after, ...)                                                \
  KERNEL(Word, constraint, TEXT(m, n, k, before, d, a, b, c, after), __VA_ARGS__)                                      \
  CHECK_LATER(check<Word>({TEXT(m, n, k, before, d, a, b, c, after), m, n, k, d, a, b, c}, KERNEL_NAME(__LINE__)))
#define MMA(m, n, k, d, a, b, ...) FORM(unsigned, "r", m, n, k, "", d, a, b, d, "", __VA_ARGS__)
#define SATURATING(m, n, k, a, b, ...) FORM(unsigned, "r", m, n, k, ".satfinite", s32, a, b, s32, "", __VA_ARGS__)
#define BITS(m, n, k, operation, ...) FORM(unsigned, "r", m, n, k, "", s32, b1, b1, s32, operation ".popc", __VA_ARGS__)
#define DOUBLES(m, n, k, ...) FORM(double, "d", m, n, k, "", f64, f64, f64, f64, "", __VA_ARGS__)

MMA(16, 8, 8, f32, f16, f16, D4, A2, B1, C4)
MMA(16, 8, 16, f32, f16, f16, D4, A4, B2, C4)
MMA(16, 8, 8, f16, f16, f16, D2, A2, B1, C2)
MMA(16, 8, 16, f16, f16, f16, D2, A4, B2, C2)
MMA(16, 8, 8, f32, bf16, bf16, D4, A2, B1, C4)
MMA(16, 8, 16, f32, bf16, bf16, D4, A4, B2, C4)
MMA(16, 8, 4, f32, tf32, tf32, D4, A2, B1, C4)
MMA(16, 8, 8, f32, tf32, tf32, D4, A4, B2, C4)
MMA(16, 8, 32, f32, e4m3, e4m3, D4, A4, B2, C4)
MMA(16, 8, 32, f32, e5m2, e4m3, D4, A4, B2, C4)
MMA(16, 8, 16, f32, e4m3, e5m2, D4, A2, B1, C4)
MMA(16, 8, 16, f16, e5m2, e5m2, D2, A2, B1, C2)
MMA(8, 8, 16, s32, s8, s8, D2, A1, B1, C2)
MMA(16, 8, 16, s32, u8, s8, D4, A2, B1, C4)
MMA(16, 8, 32, s32, u8, u8, D4, A4, B2, C4)
SATURATING(16, 8, 32, s8, s8, D4, A4, B2, C4)
SATURATING(8, 8, 16, s8, u8, D2, A1, B1, C2)
MMA(8, 8, 32, s32, s4, u4, D2, A1, B1, C2)
MMA(16, 8, 32, s32, u4, u4, D4, A2, B1, C4)
SATURATING(16, 8, 64, s4, s4, D4, A4, B2, C4)
BITS(8, 8, 128, ".xor", D2, A1, B1, C2)
BITS(16, 8, 128, ".and", D4, A2, B1, C4)
BITS(16, 8, 256, ".xor", D4, A4, B2, C4)
DOUBLES(8, 8, 4, D2, A1, B1, C2)
DOUBLES(16, 8, 4, D4, A2, B1, C4)
DOUBLES(16, 8, 8, D4, A4, B2, C4)
DOUBLES(16, 8, 16, D4, A8, B4, C4)

// m8n8k4 for halves: four products in a warp, each in two quads.
static Place quad_place(int product, int holder, int item) {
  return {product * 4 + holder / 4 * 16 + holder % 4, item};
}

static Place quad_factor_place(int product, bool holds_line, int line, int k) {
  return holds_line ? quad_place(product, line, k) : quad_place(product, line / 4 * 4 + k, line % 4);
}

static Place quad_sum_place(int product, Number type, int row, int column) {
  if (type.bits == 16) return quad_place(product, row, column);
  return quad_place(product, (row & 5) | (column & 2), (column & 5) | (row & 2));
}

static void check_quads(const char *name, Number d_type, Number c_type, Kernel<unsigned> kernel) {
  Packed d(d_type, elements(d_type)), a(f16, elements(f16)), b(f16, elements(f16)), c(c_type, elements(c_type));
  kernel<<<1, WARPS * 32>>>(d, a, b, c);
  finish();
  for (int place = 0; place < WARPS * 4 * 64; place++) {
    int warp = place / 256, product = place / 64 % 4, i = place / 8 % 8, j = place % 8;
    double sum = at(c, warp, quad_sum_place(product, c_type, i, j));
    for (int k = 0; k < 4; k++)
      sum += at(a, warp, quad_factor_place(product, name[0] == 'r', i, k)) *
             at(b, warp, quad_factor_place(product, name[4] == 'c', j, k));
    expect_sum(name, d_type, at(d, warp, quad_sum_place(product, d_type, i, j)), sum);
  }
}

#define QUADS(layouts, d, c, D, C)                                                                                     \
  KERNEL(unsigned, "r", "m8n8k4." layouts "." #d ".f16.f16." #c, D, A2, B2, C)                                         \
  CHECK_LATER(check_quads(layouts, d, c, KERNEL_NAME(__LINE__)))

QUADS("row.col", f16, f16, D4, C4)
QUADS("col.row", f32, f32, D8, C8)
QUADS("row.row", f32, f16, D8, C4)

int main() {
  for (int i = 0; i < check_count; i++) checks[i]();
  EQ(check_count, 30);
  return verdict();
}
