// Holds each thing that the plugin reads from the source text. encodings.sh saves it in other ways.
// Parses only with the plugin.
#include "tests/support/check.h"

// clang-format off
#define LANE(into) \
  asm("mov.u32 %0, " \
      "%laneid;" : "=r"(into))

__global__ void lanes(int *out) {
  extern __shared__ int sized[32]; // COMMENT
  __device__ __shared__ int both[32];
  int lane, twice;
  LANE(lane);
  asm(R"({
    .reg .b32 t;
    add.s32 t, %1, %1;
    mov.b32 %0, t;
  })" : "=r"(twice) : "r"(lane));
  sized[lane] = both[lane] = twice;
  out[lane] = sized[lane] + both[lane];
}

int main() {
  int *out = zeroed<int>(32);
  lanes << <1, 32 >>
    > (out); /* COMMENT */
  finish();
  for (int i = 0; i < 32; i++) EQ(out[i], 4 * i);
  return verdict();
}
// clang-format on
