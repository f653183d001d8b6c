// A matrix of 4-bit weights times a vector of 8-bit values, both scaled in groups of 32. A warp takes a row.
// group: warp
#include "bench/kernels/support/halves.h"
#include "bench/kernels/support/reductions.h"

struct Weights {
  float scale;
  uint32_t nibbles[4]; // The low nibbles are the first 16 weights. Each is stored plus 8.
};

struct Values {
  __half2 scale_and_sum;
  int bytes[8];
};

__global__ void quantised_matvec(const Weights *__restrict__ matrix, const Values *__restrict__ vector,
                                 float *__restrict__ out, int groups) {
  int row = blockIdx.x * blockDim.y + threadIdx.y, half = threadIdx.x % 2;
  float sum = 0;
  for (int group = threadIdx.x / 2; group < groups; group += WARP / 2) {
    const Weights &weights = matrix[row * groups + group];
    const Values &values = vector[group];
    int dot = 0;
#pragma unroll
    for (int i = 0; i < 2; i++) {
      uint32_t nibbles = weights.nibbles[2 * half + i];
      dot = __dp4a((int)(nibbles & 0x0f0f0f0f), values.bytes[2 * half + i], dot);
      dot = __dp4a((int)(nibbles >> 4 & 0x0f0f0f0f), values.bytes[2 * half + i + 4], dot);
    }
    float2 scale_and_sum = __half22float2(values.scale_and_sum);
    sum += weights.scale * scale_and_sum.x * (dot - 4 * scale_and_sum.y);
  }
  sum = warp_sum(sum);
  if (threadIdx.x == 0) out[row] = sum;
}

static int weight_at(const Weights &weights, int i) {
  return (((const uint8_t *)weights.nibbles)[i % 16] >> i / 16 * 4 & 15) - 8;
}
static int value_at(const Values &values, int i) { return ((const int8_t *)values.bytes)[i]; }

int main() {
  int rows = scaled(64), groups = 4096 / 32;
  Array<Weights> matrix(rows * groups, [](size_t) {
    return Weights{random_float(), {random_bits(), random_bits(), random_bits(), random_bits()}};
  });
  Array<Values> vector(groups, [](size_t) {
    Values values;
    int sum = 0;
    for (int &word : values.bytes) word = (int)random_bits();
    for (int i = 0; i < 32; i++) sum += value_at(values, i);
    values.scale_and_sum = __floats2half2_rn(random_float() / 128, sum);
    return values;
  });
  Array<float> out(rows);
  return benchmark(
      [&] { quantised_matvec<<<rows / 4, dim3(WARP, 4)>>>(matrix.device, vector.device, out.device, groups); },
      [&] {
        out.fetch();
        for (int row = 0; row < rows; row++) {
          double sum = 0;
          for (int i = 0; i < groups * 32; i++) {
            const Weights &weights = matrix[row * groups + i / 32];
            const Values &values = vector[i / 32];
            sum += weights.scale * __low2float(values.scale_and_sum) * weight_at(weights, i % 32) *
                   value_at(values, i % 32);
          }
          expect(out[row], sum, 1e-4);
        }
      });
}
