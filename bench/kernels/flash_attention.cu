// Attention with a running softmax, on mma.sync. Its peer has the same tiling, in AMD's built-ins.
// group: matrix
// gpus: gfx90a gfx942 gfx1100 gfx1151 gfx1201
#include "bench/kernels/support/matrix.h"

// Each 32 threads have 16 queries, and the block takes 64 keys at a time.
constexpr int HEAD = 64, THREADS = 128, QUERIES = THREADS / 2, KEYS = 64;
constexpr float SCALE = 1.44269504f / 8; // For powers of two, and by the root of HEAD.
using Tile = SharedTile<KEYS, HEAD, THREADS>;

template <class Attend> __device__ void for_each_tile(const __half *k, const __half *v, int length, Attend attend) {
  __shared__ Tile keys, values;
  for (int start = 0; start < length; start += KEYS) {
    keys.fill(k + start * HEAD, HEAD);
    values.fill(v + start * HEAD, HEAD);
    __syncthreads();
    attend(keys, values);
    __syncthreads();
  }
}

#ifdef BENCH_HIP
constexpr int TILES = WARP / 32;

// A lane's sums are of one query, so they are the second factor of the next product much as they stand.
__device__ Factor as_factor(Sums weights) {
  Factor factor;
#pragma unroll
  for (int i = 0; i < SUMS; i++) {
    if (FACTORS == SUMS) {
      factor[i] = (_Float16)weights[i];
      continue;
    }
    float other = __shfl_xor(weights[i], 16);
    factor[2 * i % FACTORS] = (_Float16)(own_group() ? other : weights[i]);
    factor[(2 * i + 1) % FACTORS] = (_Float16)(own_group() ? weights[i] : other);
  }
  return factor;
}

__global__ void __launch_bounds__(THREADS)
    attention(const __half *q, const __half *k, const __half *v, float *out, int length) {
  unsigned query = blockIdx.x * QUERIES + threadIdx.x / WARP * TILES * 16 + own_line();
  Factor queries[TILES][HEAD / 16];
  Sums sums[TILES][HEAD / 16] = {};
  float largest[TILES], total[TILES] = {};
  for (int t = 0; t < TILES; t++) {
    largest[t] = -INFINITY;
    for (int d = 0; d < HEAD / 16; d++) queries[t][d] = load_factor(&q[(query + t * 16) * HEAD + d * 16 + own_depth()]);
  }
  for_each_tile(k, v, length, [&](const Tile &keys, const Tile &values) {
#pragma unroll
    for (int t = 0; t < TILES; t++) {
      Sums scores[KEYS / 16] = {};
      float top = largest[t];
#pragma unroll
      for (int j = 0; j < KEYS / 16; j++) {
#pragma unroll
        for (int d = 0; d < HEAD / 16; d++)
          scores[j] =
              MULTIPLY(load_factor(&keys.at[j * 16 + own_line()][d * 16 + own_depth()]), queries[t][d], scores[j]);
        for (int i = 0; i < SUMS; i++) top = fmaxf(top, scores[j][i]);
      }
      for (int apart = 16; apart < WARP; apart *= 2) top = fmaxf(top, __shfl_xor(top, apart));
      float fade = exp2f((largest[t] - top) * SCALE);
      largest[t] = top, total[t] *= fade;
      for (Sums &sum : sums[t]) sum *= fade;
#pragma unroll
      for (int j = 0; j < KEYS / 16; j++) {
        for (int i = 0; i < SUMS; i++) total[t] += scores[j][i] = exp2f((scores[j][i] - top) * SCALE);
        Factor weights = as_factor(scores[j]), column;
#pragma unroll
        for (int d = 0; d < HEAD / 16; d++) {
          for (int i = 0; i < FACTORS; i++)
            column[i] = *(const _Float16 *)&values.at[j * 16 + own_depth() + i][d * 16 + own_line()];
          sums[t][d] = MULTIPLY(column, weights, sums[t][d]);
        }
      }
    }
  });
  for (int t = 0; t < TILES; t++) {
    for (int apart = 16; apart < WARP; apart *= 2) total[t] += __shfl_xor(total[t], apart);
    for (int d = 0; d < HEAD / 16; d++)
      for (int i = 0; i < SUMS; i++)
        out[(query + t * 16) * HEAD + d * 16 + line_of_sum(i)] = sums[t][d][i] * (1 / total[t]);
  }
}
#else
__device__ unsigned pack(const float *two) {
  __half2 halves = __floats2half2_rn(two[0], two[1]);
  return *(unsigned *)&halves;
}

__global__ void __launch_bounds__(THREADS)
    attention(const __half *q, const __half *k, const __half *v, float *out, int length) {
  unsigned lane = threadIdx.x % WARP,
           corner = (blockIdx.x * QUERIES + threadIdx.x / WARP * 16 + lane / 4) * HEAD + lane % 4 * 2;
  unsigned queries[HEAD / 16][4], words[4];
  float sums[HEAD / 8][4] = {}, largest[2] = {-INFINITY, -INFINITY}, total[2] = {};
  for (int d = 0; d < HEAD / 16; d++)
    for (int i = 0; i < 4; i++) queries[d][i] = *(const unsigned *)&q[corner + i % 2 * 8 * HEAD + d * 16 + i / 2 * 8];
  for_each_tile(k, v, length, [&](const Tile &keys, const Tile &values) {
    float scores[KEYS / 8][4] = {};
#pragma unroll
    for (int j = 0; j < KEYS / 8; j += 2)
#pragma unroll
      for (int d = 0; d < HEAD / 16; d++) {
        load_matrices<false>(words, &keys.at[j * 8 + lane / 16 * 8 + lane % 8][d * 16 + lane / 8 % 2 * 8]);
        mma(scores[j], queries[d], &words[0]);
        mma(scores[j + 1], queries[d], &words[2]);
      }
#pragma unroll
    for (int row = 0; row < 2; row++) {
      float top = largest[row];
      for (auto &score : scores) top = fmaxf(top, fmaxf(score[2 * row], score[2 * row + 1]));
      for (int apart = 1; apart < 4; apart *= 2) top = fmaxf(top, __shfl_xor_sync(FULL, top, apart));
      float fade = exp2f((largest[row] - top) * SCALE);
      largest[row] = top, total[row] *= fade;
#pragma unroll
      for (int i = 2 * row; i < 2 * row + 2; i++) {
        for (auto &sum : sums) sum[i] *= fade;
#pragma unroll
        for (auto &score : scores) total[row] += score[i] = exp2f((score[i] - top) * SCALE);
      }
    }
#pragma unroll
    for (int j = 0; j < KEYS / 8; j += 2) {
      unsigned weights[4] = {pack(&scores[j][0]), pack(&scores[j][2]), pack(&scores[j + 1][0]),
                             pack(&scores[j + 1][2])};
#pragma unroll
      for (int d = 0; d < HEAD / 8; d += 2) {
        load_matrices<true>(words, &values.at[j * 8 + lane % 16][d * 8 + lane / 16 * 8]);
        mma(sums[d], weights, &words[0]);
        mma(sums[d + 1], weights, &words[2]);
      }
    }
  });
  for (int row = 0; row < 2; row++) {
    for (int apart = 1; apart < 4; apart *= 2) total[row] += __shfl_xor_sync(FULL, total[row], apart);
    for (int d = 0; d < HEAD / 8; d++)
      for (int i = 0; i < 2; i++) out[corner + row * 8 * HEAD + d * 8 + i] = sums[d][2 * row + i] * (1 / total[row]);
  }
}
#endif

int main() {
  int count = scaled(QUERIES), length = 512;
  Array<__half> q = random_halves(count * HEAD), k = random_halves(length * HEAD), v = random_halves(length * HEAD);
  Array<float> out(count * HEAD);
  return benchmark([&] { attention<<<count / QUERIES, THREADS>>>(q.device, k.device, v.device, out.device, length); },
                   [&] {
                     out.fetch();
                     for (int i = 0; i < count; i += count / QUERIES) {
                       double sums[HEAD] = {}, total = 0;
                       for (int j = 0; j < length; j++) {
                         double score = 0;
                         for (int d = 0; d < HEAD; d++)
                           score += __half2float(q[i * HEAD + d]) * __half2float(k[j * HEAD + d]);
                         total += exp2(score * SCALE);
                         for (int d = 0; d < HEAD; d++) sums[d] += exp2(score * SCALE) * __half2float(v[j * HEAD + d]);
                       }
                       for (int d = 0; d < HEAD; d++) expect(out[i * HEAD + d], sums[d] / total, 2e-4);
                     }
                   });
}
