// Instructions that are wrong on hardware, in ways that the simulator can't show. The numbers are LLVM's reports.
// RUN: %device -O2 --offload-arch=gfx942 %s | FileCheck --check-prefixes=CHECK,CDNA %s
// RUN: %device -O2 --offload-arch=gfx1100 %s | FileCheck --implicit-check-not=v_dual_ --implicit-check-not=dpp8 %s
// RUN: %device -O2 --offload-arch=gfx1201 %s | FileCheck --check-prefixes=CHECK,PAIRS --implicit-check-not=dpp8 %s
const unsigned FULL = 0xffffffffU;

// 220348 concerns RDNA 3 alone.
// CHECK-LABEL: {{^}}dual_issue:
// PAIRS: v_dual_
extern "C" __global__ void dual_issue(float4 *cells) {
  const float4 a = cells[threadIdx.x], b = cells[threadIdx.x + 64];
  cells[threadIdx.x] = {a.x * b.y, a.y + b.x, a.z * b.w, a.w + b.z};
}

// 216835
// CHECK-LABEL: {{^}}reversed_operands:
// CHECK-NOT: rev{{.*}}_dpp
// CHECK: s_endpgm
extern "C" __global__ void reversed_operands(unsigned *cells) {
  const unsigned a = cells[threadIdx.x], b = cells[threadIdx.x + 64];
  cells[threadIdx.x] = b - __shfl_xor_sync(FULL, a, 1);
  cells[threadIdx.x + 64] = b << (__shfl_xor_sync(FULL, a, 2) & 31);
}

// CHECK-LABEL: {{^}}groups_of_eight:
extern "C" __global__ void groups_of_eight(int *cells) {
  cells[threadIdx.x] = __shfl_sync(FULL, cells[threadIdx.x], 3, 8);
}

// 220357: what is pending comes round the back edge.
// CHECK-LABEL: {{^}}barrier_heads_loop:
// CHECK: {{^}}.LBB{{.*}}Loop Header
// CHECK: {{s_waitcnt.*lgkmcnt\(0\)|s_wait.*dscnt 0x0}}
// CHECK: s_barrier
extern "C" __global__ void barrier_heads_loop(int *cells, int rounds) {
  extern __shared__ int board[];
#pragma unroll 1
  do {
    __syncthreads();
    board[threadIdx.x] = rounds;
  } while (--rounds);
}

__device__ inline void multiply_halves(float *d, unsigned a, unsigned b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4,%4,%4}, {%5,%5}, {%0,%1,%2,%3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(a), "r"(b));
}

__device__ inline void multiply_brain_floats(float *d, unsigned a, unsigned b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.bf16.bf16.f32 {%0,%1,%2,%3}, {%4,%4,%4,%4}, {%5,%5}, {%0,%1,%2,%3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(a), "r"(b));
}

// 218363
// CHECK-LABEL: {{^}}two_kinds_of_product:
// CDNA: v_mfma{{.*}}_f16
// CDNA: s_nop 15
// CDNA: v_mfma{{.*}}_bf16
extern "C" __global__ void two_kinds_of_product(float4 *out, const uint2 *in) {
  float d[4] = {};
  const uint2 factors = in[threadIdx.x];
  multiply_halves(d, factors.x, factors.y);
  multiply_brain_floats(d, factors.x, factors.y);
  out[threadIdx.x] = {d[0], d[1], d[2], d[3]};
}

// Each of these is one access on NVIDIA, and programs pass a flag and its value in one.
// CHECK-LABEL: {{^}}whole_accesses:
// CHECK-COUNT-6: {{(global|flat|buffer)_load_(dwordx4|b128)}}
// CHECK-NOT: {{(global|flat|buffer)_load}}
// CHECK-COUNT-4: {{(global|flat|buffer)_store_(dwordx4|b128)}}
// CHECK-NOT: {{(global|flat|buffer)_store}}
// CHECK: s_endpgm
extern "C" __global__ void whole_accesses(uint4 *cells) {
  cells += threadIdx.x;
  const uint4 a = __ldcg(cells), b = __ldca(cells + 64), c = __ldcs(cells + 128), d = __ldcv(cells + 192);
  const uint4 e = __ldlu(cells + 256), f = __ldg(cells + 320);
  const uint4 sum = {a.x + b.x + c.x + d.x + e.x + f.x, a.y + b.y + c.y + d.y + e.y + f.y,
                     a.z + b.z + c.z + d.z + e.z + f.z, a.w + b.w + c.w + d.w + e.w + f.w};
  __stcg(cells + 400, sum);
  __stcs(cells + 500, sum);
  __stwb(cells + 600, sum);
  __stwt(cells + 700, sum);
}
