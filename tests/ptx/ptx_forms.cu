// Inline PTX as libraries write it: carries across statements, scopes, predicates, labels and shared addresses.
#include "tests/support/check.h"

__global__ void forms(const unsigned *in, unsigned *out) {
  __shared__ unsigned cells[64];
  unsigned t = threadIdx.x, ones = in[0], forty = in[1], *mine = out + t * 8;

  asm("mov.u32 %0, %laneid;" : "=r"(mine[0]));

  unsigned low, high;
  asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(low) : "r"(ones), "r"(t));
  asm volatile("addc.u32 %0, %1, 0;" : "=r"(high) : "r"(forty));
  mine[1] = low;
  mine[2] = high;

  asm("shl.b32 %0, %1, %2;" : "=r"(mine[3]) : "r"(ones), "r"(t));
  asm("lop3.b32 %0, %1, %2, %3, 0x96;" : "=r"(mine[4]) : "r"(ones), "r"(forty), "r"(t));

  asm volatile("{ .reg .u32 other; .reg .pred valid;\n"
               "  shfl.sync.up.b32 other|valid, %1, 1, 0, 0xffffffff;\n"
               "  mov.u32 %0, %1;\n"
               "  @valid add.u32 %0, other, %0; }"
               : "=r"(mine[5])
               : "r"(t));

  asm("{ .reg .pred more; .reg .u32 n;\n"
      "  mov.u32 n, %1; mov.u32 %0, 0;\n"
      "AGAIN: add.u32 %0, %0, n; sub.u32 n, n, 1; setp.ne.u32 more, n, 0; @more bra AGAIN; }"
      : "=r"(mine[6])
      : "r"(t + 1));

  unsigned base = (unsigned)__cvta_generic_to_shared(cells);
  asm volatile("st.shared.u32 [%0], %1;" ::"r"(base + 4 * t), "r"(t * t) : "memory");
  asm volatile("bar.sync 1, 64;" ::: "memory");
  asm volatile("ld.shared.u32 %0, [%1+4];" : "=r"(mine[7]) : "r"(base + 4 * (t % 63)) : "memory");
}

int main() {
  unsigned *in = zeroed<unsigned>(2), *out = zeroed<unsigned>(64 * 8);
  in[0] = FULL;
  in[1] = 40;
  forms<<<1, 64>>>(in, out);
  finish();
  for (unsigned t = 0; t < 64; t++) {
    const unsigned *mine = out + t * 8;
    EQ(mine[0], t % 32);
    EQ(mine[1], t - 1);
    EQ(mine[2], t ? 41 : 40);
    EQ(mine[3], t < 32 ? FULL << t : 0);
    EQ(mine[4], FULL ^ 40 ^ t);
    EQ(mine[5], t % 32 ? 2 * t - 1 : t);
    EQ(mine[6], (t + 1) * (t + 2) / 2);
    EQ(mine[7], (t % 63 + 1) * (t % 63 + 1));
  }
  return verdict();
}
