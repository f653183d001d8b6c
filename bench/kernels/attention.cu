// Attention for one query of each head, with an online softmax. A warp takes a head, and its lanes share a row.
// group: warp
#include "bench/kernels/support/reductions.h"

constexpr int DIMENSION = 128, ITEMS = DIMENSION / WARP;

__global__ void attention(const float *__restrict__ queries, const float *__restrict__ keys,
                          const float *__restrict__ values, float *__restrict__ out, int length, float scale) {
  int head = (blockIdx.x * blockDim.x + threadIdx.x) / WARP, first = threadIdx.x % WARP * ITEMS;
  float query[ITEMS], result[ITEMS] = {}, largest = -INFINITY, total = 0;
  for (int i = 0; i < ITEMS; i++) query[i] = queries[head * DIMENSION + first + i] * scale;
  for (int token = 0; token < length; token++) {
    int row = (head * length + token) * DIMENSION + first;
    float score = 0;
    for (int i = 0; i < ITEMS; i++) score += query[i] * keys[row + i];
    score = warp_sum(score);
    float new_largest = fmaxf(largest, score), decay = __expf(largest - new_largest),
          weight = __expf(score - new_largest);
    for (int i = 0; i < ITEMS; i++) result[i] = result[i] * decay + weight * values[row + i];
    total = total * decay + weight;
    largest = new_largest;
  }
  for (int i = 0; i < ITEMS; i++) out[head * DIMENSION + first + i] = result[i] / total;
}

int main() {
  int heads = scaled(8), length = 64;
  float scale = 1 / sqrtf(DIMENSION);
  Array<float> queries = random_floats(heads * DIMENSION), out(heads * DIMENSION);
  Array<float> keys = random_floats(heads * length * DIMENSION), values = random_floats(heads * length * DIMENSION);
  return benchmark(
      [&] {
        attention<<<heads * WARP / 128, 128>>>(queries.device, keys.device, values.device, out.device, length, scale);
      },
      [&] {
        out.fetch();
        for (int head = 0; head < heads; head++) {
          double result[DIMENSION] = {}, total = 0;
          for (int row = head * length; row < (head + 1) * length; row++) {
            double score = 0;
            for (int i = 0; i < DIMENSION; i++) score += queries[head * DIMENSION + i] * keys[row * DIMENSION + i];
            double weight = exp(score * scale);
            for (int i = 0; i < DIMENSION; i++) result[i] += weight * values[row * DIMENSION + i];
            total += weight;
          }
          for (int i = 0; i < DIMENSION; i++) expect(out[head * DIMENSION + i], result[i] / total, 1e-5);
        }
      });
}
