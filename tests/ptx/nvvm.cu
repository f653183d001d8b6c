// The __nvvm_* built-ins give what their CUDA counterparts give.
#include "tests/support/check.h"

// As CUTLASS declares it.
extern "C" __device__ uint32_t __nvvm_get_smem_pointer(void *);

#define SAME(builtin, counterpart)                                                                                     \
  if ((builtin) != (counterpart)) atomicMax(wrong_line, __LINE__)
#define CLOSE(builtin, counterpart) SAME(fabs((builtin) - (counterpart)) <= 1e-5 * fmax(1.0, fabs(counterpart)), true)

__device__ void threads(int *wrong_line, int t) {
  SAME(__nvvm_read_ptx_sreg_tid_x(), t);
  SAME(__nvvm_read_ptx_sreg_ntid_x(), 64);
  SAME(__nvvm_read_ptx_sreg_ctaid_y(), (int)blockIdx.y);
  SAME(__nvvm_read_ptx_sreg_nctaid_y(), 2);
  SAME(__nvvm_read_ptx_sreg_laneid(), t % __nvvm_read_ptx_sreg_warpsize());
  SAME((unsigned)__nvvm_read_ptx_sreg_lanemask_lt(), (1U << t % 32) - 1);
  SAME(__nvvm_shfl_sync_up_i32(FULL, t, 3, 0), __shfl_up_sync(FULL, t, 3));
  SAME(__nvvm_shfl_sync_down_f32(FULL, t, 3, 31), __shfl_down_sync(FULL, (float)t, 3));
  SAME(__nvvm_shfl_sync_bfly_i32(FULL, t, 5, 31), t ^ 5);
  SAME(__nvvm_shfl_sync_idx_i32(FULL, t, 5, 31), t / 32 * 32 + 5);
  SAME(__nvvm_vote_all_sync(FULL, t < 40), t < 32);
  SAME(__nvvm_vote_any_sync(FULL, t > 40), t >= 32);
  SAME(__nvvm_vote_uni_sync(FULL, t > 40), t < 32);
  SAME(__nvvm_vote_ballot_sync(FULL, t & 1), 0xaaaaaaaa);
  SAME(__nvvm_match_any_sync_i32(FULL, t / 8), 0xffU << (t % 32 / 8 * 8));
  SAME(__nvvm_match_any_sync_i64(FULL, (long long)t << 40), 1U << t % 32);
  SAME(__nvvm_redux_sync_add(t % 32, FULL), 496);
  SAME(__nvvm_redux_sync_min(t % 32 - 3, FULL), -3);
  SAME(__nvvm_redux_sync_umax(t % 32 - 3, FULL), FULL);
  SAME(__nvvm_bar0_popc(t < 50), 50);
  SAME(__nvvm_bar0_and(t < 50), 0);
  SAME(__nvvm_bar0_or(t < 50), 1);
}

__device__ void numbers(int *wrong_line, int t) {
  float x = 0.37f + t / 64.0f, y = 1 / 3.0f;
  SAME(__nvvm_add_rm_f(x, y), __fadd_rd(x, y));
  SAME(__nvvm_mul_rp_d(x, 0.1), __dmul_ru(x, 0.1));
  SAME(__nvvm_div_rz_ftz_f(x, y), __fdiv_rz(x, y));
  SAME(__nvvm_fma_rn_f(x, y, x), fmaf(x, y, x));
  SAME(__nvvm_rcp_rn_f(x), 1 / x);
  SAME(__nvvm_sqrt_rp_f(x), __fsqrt_ru(x));
  SAME(__nvvm_fmin_f(x, 1), fminf(x, 1));
  SAME(__nvvm_saturate_f(x), fminf(x, 1));
  CLOSE(__nvvm_ex2_approx_ftz_f(x), exp2f(x));
  CLOSE(__nvvm_lg2_approx_f(x), log2f(x));
  CLOSE(__nvvm_sin_approx_f(x), sinf(x));
  CLOSE(__nvvm_rsqrt_approx_f(x), rsqrtf(x));
  CLOSE(__nvvm_rcp_approx_ftz_d(x), 1.0 / x);
  SAME(__nvvm_mulhi_i(-t, 1 << 30), __mulhi(-t, 1 << 30));
  SAME(__nvvm_mulhi_ull(t, 1ULL << 62), t / 4ULL);
  SAME(__nvvm_sad_i(t, 9, 1), abs(t - 9) + 1);
  SAME(__nvvm_prmt(t, 0x100, 0x5011), 0x01000000U | t << 16);
  SAME(__nvvm_f2tf32_rna(1 + 0x1p-11f), 0x3f802000);
}

__device__ void memory(int *wrong_line, int t) {
  __shared__ int cells[64];
  __shared__ long barrier;
  SAME(__nvvm_isspacep_shared(cells) && __nvvm_isspacep_global(wrong_line) && !__nvvm_isspacep_local(cells), true);
  SAME(__nv_cvta_shared_to_generic_impl(__nvvm_get_smem_pointer(cells + t)), cells + t);
  if (t == 0) __nvvm_mbarrier_init(&barrier, 64);
  cells[t] = t;
  __nvvm_membar_cta();
  __nvvm_barrier_sync_cnt(1, 64);
  SAME(cells[63 - t], 63 - t);
  __nvvm_bar_sync(0);
  cells[t] = -t;
  for (long state = __nvvm_mbarrier_arrive(&barrier); !__nvvm_mbarrier_test_wait(&barrier, state);) {
  }
  SAME(cells[63 - t], t - 63);
}

__global__ void builtins(int *wrong_line, int *finished) {
  threads(wrong_line, threadIdx.x);
  numbers(wrong_line, threadIdx.x);
  memory(wrong_line, threadIdx.x);
  if (threadIdx.x % 2) __nvvm_exit();
  atomicAdd(finished, 1);
}

int main() {
  int *out = zeroed<int>(2);
  builtins<<<dim3(1, 2), 64>>>(out, out + 1);
  finish();
  EQ(out[0], 0);
  EQ(out[1], 64);
  return verdict();
}
