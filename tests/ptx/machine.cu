// Special registers, address spaces, the stack and polling.
#include "tests/support/check.h"

enum { SLOTS = 32, DYNAMIC_BYTES = 400, THREADS = 8 * 3 * 2 };
typedef unsigned long long u64;

#define READ(name) asm volatile("mov.u32 %0, %%" name ";" : "=r"(*out++))

__global__ void registers(unsigned *all) {
  __shared__ unsigned fixed[64];
  unsigned t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z), *out = all + t * SLOTS;
  if (blockIdx.x != 1 || blockIdx.y != 2 || blockIdx.z != 3) return;
  asm("mov.v4.u32 {%0, %1, %2, _}, %%tid;" : "=r"(out[0]), "=r"(out[1]), "=r"(out[2]));
  out += 3;
  READ("ntid.x");
  READ("ntid.y");
  READ("ntid.z");
  READ("ctaid.x");
  READ("ctaid.y");
  READ("ctaid.z");
  READ("nctaid.x");
  READ("nctaid.y");
  READ("nctaid.z");
  READ("laneid");
  READ("warpid");
  READ("nwarpid");
  READ("lanemask_eq");
  READ("lanemask_lt");
  READ("lanemask_le");
  READ("lanemask_gt");
  READ("lanemask_ge");
  READ("dynamic_smem_size");
  READ("total_smem_size");
  READ("smid");
  READ("nsmid");
  fixed[t] = t;
  __syncthreads();
  *out = fixed[THREADS - 1 - t];
}

__global__ void clocks(u64 *out) {
  unsigned low, high;
  asm volatile("mov.u64 %0, %%clock64; mov.u64 %1, %%globaltimer; mov.u64 %2, %%gridid;"
               : "=l"(out[0]), "=l"(out[1]), "=l"(out[2]));
  asm volatile("nanosleep.u32 2000;");
  asm volatile("mov.u32 %0, %%clock; mov.u32 %1, %%clock_hi;" : "=r"(low), "=r"(high));
  out[3] = (u64)high << 32 | low;
  asm volatile("mov.u32 %0, %%globaltimer_lo; mov.u32 %1, %%globaltimer_hi;" : "=r"(low), "=r"(high));
  out[4] = (u64)high << 32 | low;
}

__constant__ unsigned constant_word = 40;

__device__ unsigned spaces_of(const void *address) {
  unsigned spaces = 0;
  asm("{ .reg .pred p;\n"
      "  isspacep.global p, %1; @p or.b32 %0, %0, 1; isspacep.shared p, %1; @p or.b32 %0, %0, 2;\n"
      "  isspacep.local p, %1;  @p or.b32 %0, %0, 4; isspacep.const p, %1;  @p or.b32 %0, %0, 8; }"
      : "+r"(spaces)
      : "l"(address));
  return spaces;
}

// Reads through the address in its own space, and again through the generic address that comes back.
#define ROUND_TRIP(out, space, address)                                                                                \
  asm volatile("{ .reg .u64 own, generic; .reg .u32 x; cvta.to." space ".u64 own, %1; ld." space ".u32 x, [own];"      \
               "  cvta." space ".u64 generic, own; ld.u32 %0, [generic]; add.u32 %0, %0, x; }"                         \
               : "=r"(out)                                                                                             \
               : "l"(address)                                                                                          \
               : "memory")

__global__ void addresses(unsigned *out) {
  __shared__ unsigned shared_word;
  unsigned local_word = 30;
  shared_word = 20;
  out[8] = 10;
  out[0] = spaces_of(out), out[1] = spaces_of(&shared_word), out[2] = spaces_of(&local_word),
  out[3] = spaces_of(&constant_word);
  ROUND_TRIP(out[4], "global", out + 8);
  ROUND_TRIP(out[5], "shared", &shared_word);
  ROUND_TRIP(out[6], "local", &local_word);
  ROUND_TRIP(out[7], "const", &constant_word);
  // As libraries make a shared address.
  asm("{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }" : "=r"(out[9]) : "l"(&shared_word));
  out[10] = (unsigned)__cvta_generic_to_shared(&shared_word);
}

__global__ void stack(unsigned *out, unsigned words) {
  asm volatile("{ .reg .u64 mark, base, at; stacksave.u64 mark; alloca.u64 base, %1, 16;\n"
               "  add.u64 at, base, %1; st.local.u32 [at+-4], %2; st.local.u32 [base], 1;\n"
               "  ld.local.u32 %0, [at+-4]; stackrestore.u64 mark; }"
               : "=r"(out[threadIdx.x])
               : "l"(4ULL * words), "r"(threadIdx.x)
               : "memory");
}

// NOLINTBEGIN(bugprone-infinite-loop): clang-tidy does not see that asm writes its outputs.
// Each block waits for the one before, which publishes a flag and a value with one wide store.
__global__ void chain(ulonglong2 *links) {
  u64 flag = 1, value = 0;
  if (blockIdx.x) do
      asm volatile("ld.acquire.gpu.v2.u64 {%0, %1}, [%2];" : "=l"(flag), "=l"(value) : "l"(links + blockIdx.x - 1));
    while (!flag);
  asm volatile("st.release.gpu.v2.u64 [%0], {1, %1};" ::"l"(links + blockIdx.x), "l"(value + blockIdx.x));
}

// A load that skips the cache must not be hoisted out of its loop.
__global__ void poll(unsigned *flag) {
  unsigned seen;
  if (threadIdx.x == 0) {
    do asm volatile("ld.global.cg.u32 %0, [%1];" : "=r"(seen) : "l"(flag));
    while (!seen);
    flag[1] = seen;
  } else if (threadIdx.x == 64) {
    asm volatile("nanosleep.u32 500; st.global.cg.u32 [%0], 77;" ::"l"(flag));
  }
}
// NOLINTEND(bugprone-infinite-loop)

static void check_registers() {
  unsigned *all = zeroed<unsigned>(THREADS * SLOTS);
  registers<<<dim3(2, 3, 4), dim3(8, 3, 2), DYNAMIC_BYTES>>>(all);
  finish();
  for (unsigned t = 0; t < THREADS; t++) {
    const unsigned *got = all + t * SLOTS, own = 1U << t % 32;
    const unsigned want[] = {t % 8,
                             t / 8 % 3,
                             t / 24,
                             8,
                             3,
                             2,
                             1,
                             2,
                             3,
                             2,
                             3,
                             4,
                             t % 32,
                             t / 32,
                             32,
                             own,
                             own - 1,
                             own | (own - 1),
                             ~(own | (own - 1)),
                             ~(own - 1),
                             DYNAMIC_BYTES,
                             256 + DYNAMIC_BYTES};
    for (int i = 0; i < 22; i++) EQ(got[i], want[i]);
    EQ(got[22] < got[23], true);
    EQ(got[22], all[22]);
  }
  u64 *times = zeroed<u64>(10);
  clocks<<<1, 1>>>(times);
  clocks<<<1, 1>>>(times + 5);
  finish();
  EQ(times[3] > times[0], true);
  EQ(times[4] >= times[1] && times[9] > times[1], true);
  EQ(times[7] != times[2], true);
}

int main() {
  check_registers();
  unsigned *out = zeroed<unsigned>(64);
  addresses<<<1, 1>>>(out);
  finish();
  for (int i = 0; i < 4; i++) {
    EQ(out[i], 1 << i);
    EQ(out[4 + i], 20 * (i + 1));
  }
  EQ(out[9], out[10]);
  stack<<<1, 64>>>(out, 9);
  finish();
  for (int t = 0; t < 64; t++) EQ(out[t], t);
  ulonglong2 *links = zeroed<ulonglong2>(8);
  chain<<<8, 1>>>(links);
  unsigned *flag = zeroed<unsigned>(2);
  poll<<<1, 96>>>(flag);
  finish();
  EQ(links[7].y, 28);
  EQ(flag[1], 77);
  return verdict();
}
