// With CROSSWARP_FTZ=1, PTX without .ftz and bfloat16 keep their subnormals, while C++'s floats beside them flush.
#include "tests/support/check.h"
#include <cuda_bf16.h>

typedef __nv_bfloat16 Bf16;

#define PTX1(text)                                                                                                     \
  [](float a, float, float) {                                                                                          \
    float d;                                                                                                           \
    asm(text " %0, %1;" : "=f"(d) : "f"(a));                                                                           \
    return d;                                                                                                          \
  }
#define PTX2(text)                                                                                                     \
  [](float a, float b, float) {                                                                                        \
    float d;                                                                                                           \
    asm(text " %0, %1, %2;" : "=f"(d) : "f"(a), "f"(b));                                                               \
    return d;                                                                                                          \
  }
#define PTX3(text)                                                                                                     \
  [](float a, float b, float c) {                                                                                      \
    float d;                                                                                                           \
    asm(text " %0, %1, %2, %3;" : "=f"(d) : "f"(a), "f"(b), "f"(c));                                                   \
    return d;                                                                                                          \
  }
#define BLOCK(text)                                                                                                    \
  [](float a, float b, float) {                                                                                        \
    float d;                                                                                                           \
    asm("{" text "}" : "=f"(d) : "f"(a), "f"(b));                                                                      \
    return d;                                                                                                          \
  }
#define BF16(formula)                                                                                                  \
  [](float x, float y, float z) {                                                                                      \
    [[maybe_unused]] const Bf16 a = __float2bfloat16(x), b = __float2bfloat16(y), c = __float2bfloat16(z);             \
    return __bfloat162float(formula);                                                                                  \
  }
#define TRUTH(condition) __ushort_as_bfloat16((condition) ? 0x3f80 : 0)

constexpr float S = 0x1p-130f, N = 0x1p-126f;

// The operation, its three operands, and its result.
#define CASES(X)                                                                                                       \
  X(PTX2("add.f32"), S, S, 0, 0x1p-129f)                                                                               \
  X(PTX2("add.rz.f32"), S, N, 0, 0x1.1p-126f)                                                                          \
  X(PTX2("add.ftz.f32"), S, S, 0, 0)                                                                                   \
  X(PTX2("sub.rn.f32"), 0x1.8p-126f, N, 0, 0x1p-127f)                                                                  \
  X(PTX2("mul.f32"), 0x1p-70f, -0x1p-70f, 0, -0x1p-140f)                                                               \
  X(PTX2("mul.rp.f32"), 0x1p-100f, 0x1p-100f, 0, 0x1p-149f)                                                            \
  X(PTX2("mul.f32"), 3, 5, 0, 15)                                                                                      \
  X(PTX3("fma.rn.f32"), S, 0x1p30f, 0x1p-100f, 0x1p-99f)                                                               \
  X(PTX3("fma.rm.f32"), 0, 1, S, S)                                                                                    \
  X(PTX2("div.rn.f32"), 0x1p-20f, 0x1p120f, 0, 0x1p-140f)                                                              \
  X(PTX2("div.rz.f32"), S, 0x1p-132f, 0, 4)                                                                            \
  X(PTX2("div.full.f32"), 1, 0x1p127f, 0, 0x1p-127f)                                                                   \
  X(PTX2("div.approx.f32"), S, 2, 0, 0x1p-131f)                                                                        \
  X(PTX1("rcp.approx.f32"), 0x1p127f, 0, 0, 0x1p-127f)                                                                 \
  X(PTX1("rcp.rn.f32"), 0x1p-127f, 0, 0, 0x1p127f)                                                                     \
  X(PTX1("sqrt.rn.f32"), S, 0, 0, 0x1p-65f)                                                                            \
  X(PTX1("sqrt.approx.f32"), S, 0, 0, 0x1p-65f)                                                                        \
  X(PTX1("rsqrt.approx.f32"), S, 0, 0, 0x1p65f)                                                                        \
  X(PTX1("lg2.approx.f32"), S, 0, 0, -130)                                                                             \
  X(PTX1("ex2.approx.f32"), -140, 0, 0, 0x1p-140f)                                                                     \
  X(PTX1("ex2.approx.ftz.f32"), -140, 0, 0, 0)                                                                         \
  X(PTX1("tanh.approx.f32"), S, 0, 0, S)                                                                               \
  X(PTX1("neg.f32"), S, 0, 0, -S)                                                                                      \
  X(PTX2("max.f32"), S, 0, 0, S)                                                                                       \
  X(PTX2("min.NaN.f32"), -S, 0, 0, -S)                                                                                 \
  X(PTX2("set.gt.f32.f32"), S, 0, 0, 1)                                                                                \
  X(PTX1("cvt.rpi.f32.f32"), S, 0, 0, 1)                                                                               \
  X(PTX1("cvt.sat.f32.f32"), S, 0, 0, S)                                                                               \
  X(BLOCK(".reg .s32 i; cvt.rmi.s32.f32 i, %1; cvt.rn.f32.s32 %0, i;"), -S, 0, 0, -1)                                  \
  X(BLOCK(".reg .f64 w; cvt.f64.f32 w, %1; cvt.rn.f32.f64 %0, w;"), S, 0, 0, S)                                        \
  X(BLOCK(".reg .f64 w; cvt.f64.f32 w, %1; cvt.rz.f32.f64 %0, w;"), S, 0, 0, S)                                        \
  X(BLOCK(".reg .b32 p; .reg .b16 h; cvt.rn.bf16x2.f32 p, %1, %2; max.bf16x2 p, p, p; fma.rn.bf16x2 p, p, p, p;"       \
          "mov.b32 {h, _}, p; cvt.f32.bf16 %0, h;"),                                                                   \
    1, S, 0, S)                                                                                                        \
  X(BF16(a + b), S, S, 0, 0x1p-129f)                                                                                   \
  X(BF16(__hsub2({a, a}, {b, b}).y), 0x1.8p-126f, N, 0, 0x1p-127f)                                                     \
  X(BF16(__hmul_rn(a, b)), 0x1p-65f, 0x1p-65f, 0, S)                                                                   \
  X(BF16(__hfma(a, b, c)), S, 2, S, 0x1.8p-129f)                                                                       \
  X(BF16(a / b), S, 2, 0, 0x1p-131f)                                                                                   \
  X(BF16(__hmax(a, b)), S, 0, 0, S)                                                                                    \
  X(BF16(TRUTH(a > b && a != b && !(a == b) && __hne(a, b) && !__hleu(a, b))), S, 0, 0, 1)                             \
  X(BF16(hceil(a)), S, 0, 0, 1)                                                                                        \
  X(BF16(hlog2(a)), S, 0, 0, -130)                                                                                     \
  X(BF16(hsqrt(a)), S, 0, 0, 0x1p-65f)                                                                                 \
  X(BF16(hrcp(a)), 0x1p127f, 0, 0, 0x1p-127f)                                                                          \
  X(BF16(__int2bfloat16_rn(__bfloat162int_ru(a))), S, 0, 0, 1)                                                         \
  X(BF16(__double2bfloat16((double)x *y)), 0x1p-65f, 0x1p-65f, 0, S)

struct Case {
  float a, b, c, result, beside;
};

// Odd threads have ordinary operands, so the wave parts.
__global__ void run(Case *cases) {
  Case *at = cases + threadIdx.x;
#define RUN(operation, ...) at->result = (operation)(at->a, at->b, at->c), at->beside = at->beside * 0.5f, at += 2;
  CASES(RUN)
}

__global__ void add_atomically(Bf16 *sum, __nv_bfloat162 *sums) {
  atomicAdd(sum, __ushort_as_bfloat16(threadIdx.x % 2));
  atomicAdd(sums, {__ushort_as_bfloat16(0), __ushort_as_bfloat16(3)});
}

static unsigned bits(float x) { return __builtin_bit_cast(unsigned, x); }

int main() {
#define ROW(operation, a, b, c, result) {a, b, c, result, N},
  const Case wanted[] = {CASES(ROW)};
  const int count = sizeof wanted / sizeof *wanted;
  Case *cases = zeroed<Case>(2 * count);
  for (int i = 0; i < count; i++)
    cases[2 * i] = {wanted[i].a, wanted[i].b, wanted[i].c, 9, N}, cases[2 * i + 1] = {1, 1, 1, 9, N};
  run<<<1, 2>>>(cases);
  finish();
  for (int i = 0; i < count; i++) {
    EQ((long long)i << 32 | bits(cases[2 * i].result), (long long)i << 32 | bits(wanted[i].result));
    EQ(bits(cases[2 * i].beside) | bits(cases[2 * i + 1].beside), 0);
  }
  unsigned short *sums = zeroed<unsigned short>(4);
  sums[2] = 5;
  add_atomically<<<1, 8>>>((Bf16 *)sums, (__nv_bfloat162 *)(sums + 2));
  finish();
  EQ(sums[0], 4);
  EQ(sums[2], 5);
  EQ(sums[3], 24);
  return verdict();
}
