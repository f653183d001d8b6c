// The k best experts for each token, as in a mixture-of-experts router: a warp finds the largest score k times.
// group: warp
#include "bench/kernels/support/harness.h"

constexpr int EXPERTS = 128, ITEMS = EXPERTS / WARP;

__global__ void top_k(const float *__restrict__ scores, int *__restrict__ chosen, int tokens, int k) {
  int token = blockIdx.x * blockDim.y + threadIdx.y, lane = threadIdx.x;
  if (token >= tokens) return;
  float items[ITEMS];
  for (int i = 0; i < ITEMS; i++) items[i] = scores[token * EXPERTS + i * WARP + lane];
  for (int rank = 0; rank < k; rank++) {
    float best = items[0];
    int expert = lane;
    for (int i = 1; i < ITEMS; i++)
      if (items[i] > best) {
        best = items[i];
        expert = i * WARP + lane;
      }
#pragma unroll
    for (int offset = WARP / 2; offset > 0; offset /= 2) {
      float other = __shfl_xor_sync(FULL, best, offset);
      int other_expert = __shfl_xor_sync(FULL, expert, offset);
      if (other > best || (other == best && other_expert < expert)) {
        best = other;
        expert = other_expert;
      }
    }
    if (lane == 0) chosen[token * k + rank] = expert;
    for (int i = 0; i < ITEMS; i++)
      if (expert == i * WARP + lane) items[i] = -INFINITY;
  }
}

int main() {
  int tokens = scaled(32), k = 8;
  Array<float> scores = random_floats(tokens * EXPERTS);
  Array<int> chosen(tokens * k);
  return benchmark([&] { top_k<<<tokens / 4, dim3(WARP, 4)>>>(scores.device, chosen.device, tokens, k); },
                   [&] {
                     chosen.fetch();
                     for (int i = 0; i < tokens * k; i++) {
                       float *row = &scores[i / k * EXPERTS];
                       int best = 0;
                       for (int expert = 1; expert < EXPERTS; expert++) best = row[expert] > row[best] ? expert : best;
                       expect(chosen[i], best);
                       row[best] = -INFINITY;
                     }
                   });
}
