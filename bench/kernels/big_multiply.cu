// Products of 256-bit integers. CUDA code chains carries in PTX; its port uses 64-bit arithmetic, as AMD's hardware
// does.
#include "bench/kernels/support/harness.h"

constexpr int LIMBS = 8;

// Adds a times b to the number at `sum`, whose top limb is still zero.
__host__ __device__ inline void add_product_in_c(uint32_t *sum, const uint32_t *a, uint32_t b) {
  uint64_t carry = 0;
#pragma unroll
  for (int i = 0; i < LIMBS; i++) {
    carry += (uint64_t)a[i] * b + sum[i];
    sum[i] = (uint32_t)carry;
    carry >>= 32;
  }
  sum[LIMBS] = (uint32_t)carry;
}

__device__ __forceinline__ void add_product(uint32_t *sum, const uint32_t *a, uint32_t b) {
#ifdef BENCH_HIP
  add_product_in_c(sum, a, b);
#else
  asm volatile("mad.lo.cc.u32 %0, %1, %2, %0;" : "+r"(sum[0]) : "r"(a[0]), "r"(b));
#pragma unroll
  for (int i = 1; i < LIMBS; i++) asm volatile("madc.lo.cc.u32 %0, %1, %2, %0;" : "+r"(sum[i]) : "r"(a[i]), "r"(b));
  asm volatile("addc.u32 %0, 0, 0;" : "=r"(sum[LIMBS]));
  asm volatile("mad.hi.cc.u32 %0, %1, %2, %0;" : "+r"(sum[1]) : "r"(a[0]), "r"(b));
#pragma unroll
  for (int i = 1; i < LIMBS; i++) asm volatile("madc.hi.cc.u32 %0, %1, %2, %0;" : "+r"(sum[i + 1]) : "r"(a[i]), "r"(b));
#endif
}

__global__ void big_multiply(const uint32_t *__restrict__ left, const uint32_t *__restrict__ right,
                             uint32_t *__restrict__ products, int n) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= n) return;
  uint32_t a[LIMBS], product[2 * LIMBS] = {};
  for (int i = 0; i < LIMBS; i++) a[i] = left[index * LIMBS + i];
#pragma unroll
  for (int i = 0; i < LIMBS; i++) add_product(product + i, a, right[index * LIMBS + i]);
  for (int i = 0; i < 2 * LIMBS; i++) products[index * 2 * LIMBS + i] = product[i];
}

int main() {
  int n = scaled(1024);
  auto limb = [](size_t) { return random_bits(); };
  Array<uint32_t> left(n * LIMBS, limb), right(n * LIMBS, limb), products(n * 2 * LIMBS);
  return benchmark([&] { big_multiply<<<n / 256, 256>>>(left.device, right.device, products.device, n); },
                   [&] {
                     products.fetch();
                     for (int index = 0; index < n; index++) {
                       uint32_t product[2 * LIMBS] = {};
                       for (int i = 0; i < LIMBS; i++)
                         add_product_in_c(product + i, &left[index * LIMBS], right[index * LIMBS + i]);
                       for (int i = 0; i < 2 * LIMBS; i++) expect(products[index * 2 * LIMBS + i], product[i]);
                     }
                   });
}
