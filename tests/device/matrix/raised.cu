// A loop of products holds matrix instructions and wide loads, and nothing that moves data across lanes.
// RUN: %device -O2 --offload-arch=gfx942 -Rpass=crosswarp %s 2>%t | FileCheck --check-prefixes=CHECK,CDNA %s
// RUN: FileCheck --check-prefix=NATIVE %s <%t
// RUN: %device -O2 --offload-arch=gfx1100 -Rpass-missed=crosswarp %s 2>%t | FileCheck --check-prefixes=CHECK,RDNA %s
// RUN: FileCheck --check-prefix=PLAIN %s <%t
#include <mma.h>
using namespace nvcuda::wmma;

extern __shared__ __align__(32) half tiles[];

// NATIVE: remark: {{.*}}product of f16 and f16 runs on the matrix unit, as mfma.f32.16x16x16f16
// CHECK-LABEL: {{^}}by_wmma:
// CDNA: ds_read{{2?}}_b64
// RDNA: ds_load_b128
// CHECK-NOT: {{ds_bpermute|v_cndmask|s_swappc|s_cbranch}}
// CDNA-COUNT-2: v_mfma_f32_16x16x16_f16
// RDNA: v_wmma_f32_16x16x16_f16
// CHECK-NOT: {{ds_bpermute|v_cndmask|s_swappc}}
// CHECK: s_cbranch_scc
extern "C" __global__ void by_wmma(float *out, int depth) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.0f);
#pragma unroll 1
  for (int k = 0; k < depth; k += 16) {
    load_matrix_sync(a, &tiles[threadIdx.y * 4096 + k], 256);
    load_matrix_sync(b, &tiles[k], 256);
    mma_sync(sum, a, b, sum);
  }
  store_matrix_sync(out + threadIdx.y * 256, sum, 16, mem_row_major);
}

// Two products of 16 by 8 make one instruction. Their sums are copied about in pairs, as CUTLASS's are.
// CHECK-LABEL: {{^}}by_ptx:
// CDNA: ds_read{{2?}}_b64
// RDNA: ds_load_b128
// CHECK-NOT: {{ds_bpermute|v_cndmask|s_swappc|s_cbranch}}
// CDNA-COUNT-2: v_mfma_f32_16x16x16_f16
// RDNA: v_wmma_f32_16x16x16_f16
// CHECK-NOT: {{ds_bpermute|v_cndmask|s_swappc|v_mfma|v_wmma}}
// CHECK: s_cbranch_scc
extern "C" __global__ void by_ptx(unsigned long long *out, unsigned *offsets, int depth) {
  unsigned long long pairs[4] = {};
  unsigned address = offsets[threadIdx.y], words[2][4];
#pragma unroll 1
  for (int k = 0; k < depth; k++, address ^= 32) {
    for (int i = 0; i < 2; i++)
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(words[i][0]), "=r"(words[i][1]), "=r"(words[i][2]), "=r"(words[i][3])
                   : "r"(address + i * 4096));
    for (int j = 0; j < 4; j += 2) {
      float d[4];
      memcpy(d, &pairs[j], sizeof d);
      asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
          : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
          : "r"(words[0][0]), "r"(words[0][1]), "r"(words[0][2]), "r"(words[0][3]), "r"(words[1][j]),
            "r"(words[1][j + 1]));
      memcpy(&pairs[j], d, sizeof d);
    }
  }
  for (int j = 0; j < 4; j++) out[threadIdx.y * 4 + j] = pairs[j];
}

// The last trip's sums are used as vectors, with no phi to take them out of the loop.
// CHECK-LABEL: {{^}}at_least_once:
// CHECK: {{v_mfma|v_wmma}}
// CHECK-NOT: ds_bpermute
// CHECK: s_cbranch_scc
extern "C" __global__ void at_least_once(float2 *out, int depth) {
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.0f);
#pragma unroll 1
  do {
    load_matrix_sync(a, &tiles[threadIdx.y * 4096 + depth], 256);
    load_matrix_sync(b, &tiles[depth], 256);
    mma_sync(sum, a, b, sum);
  } while (depth -= 16);
  typedef float Pair __attribute__((vector_size(8)));
  for (int i = 0; i < 4; i++) ((Pair *)out)[threadIdx.x + i * 64] = Pair{sum.x[2 * i], sum.x[2 * i + 1]};
}

// PLAIN: remark: {{.*}}gfx1100 has no matrix instruction for f64 and f64, so this product runs as exact plain arithmetic
// CHECK-LABEL: {{^}}of_doubles:
// CDNA: v_mfma_f64_16x16x4_f64
extern "C" __global__ void of_doubles(double *x) {
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%3}, {%0,%1};"
      : "+d"(x[0]), "+d"(x[1])
      : "d"(x[2]), "d"(x[3]));
}

// Rows of halves are scaled on each trip, as attention does with its output. Each half of a sum takes one instruction.
// CHECK-LABEL: {{^}}scaled_halves:
// CDNA: ds_read{{2?}}_b64
// RDNA: ds_load_b128
// CHECK-NOT: ds_bpermute
// CHECK: {{v_mfma|v_wmma}}
// CHECK-NOT: {{ds_bpermute|v_cvt_f}}
// CHECK-COUNT-8: v_fma_mix{{lo|hi}}_f16
// CHECK-NOT: {{ds_bpermute|v_cvt_f}}
// CHECK: s_cbranch_scc
extern "C" __global__ void scaled_halves(half2 *out, int depth) {
  half2 sums[4] = {};
#pragma unroll 1
  for (int k = 0; k < depth; k++) {
    unsigned words[4], d[4];
    for (int i = 0; i < 4; i++) sums[i] *= i % 2 ? __floats2half2_rn(2, 2) : __floats2half2_rn(3, 3);
    memcpy(d, sums, sizeof d);
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(words[0]), "=r"(words[1]), "=r"(words[2]), "=r"(words[3])
                 : "r"(threadIdx.x * 16 + k * 512));
    for (int j = 0; j < 4; j += 2)
      asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%3,%4,%5}, {%6,%7}, {%0,%1};"
          : "+r"(d[j]), "+r"(d[j + 1])
          : "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3]), "r"(words[j]), "r"(words[j + 1]));
    memcpy((void *)sums, d, sizeof d);
  }
  for (int i = 0; i < 4; i++) out[threadIdx.x * 4 + i] = sums[i];
}
