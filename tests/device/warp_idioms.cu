// The reductions and scans that the plugin rewrites, to the bit, in blocks of whole warps and in blocks where
// threadIdx.x is not the lane.
#include "tests/device/warp_model.h"
#include <math.h>

const int MOST_THREADS = 192;

struct Out {
  float first_lane_sum, first_thread_sum, fifth_lane_sum, largest, float_scan;
  int scan, exclusive, doubled, narrow_scan, rotated, from_block, row_sum;
};

__global__ void idioms(const float *floats, const int *words, Out *outs, int *total, int pick) {
  const int t = flat_thread(), column = threadIdx.x % 32;
  Out &out = outs[t];
  float sum = floats[t], other = floats[t] * 3, fifth = floats[t] * 5, largest = floats[t + 1], float_scan = floats[t];
  int scan = words[t], before = words[t] + 1, doubled = words[t], narrow = words[t];
  for (int distance = 16; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(FULL, sum, distance);
    other += __shfl_down_sync(FULL, other, distance);
    fifth += __shfl_down_sync(FULL, fifth, distance);
    largest = fmaxf(largest, __shfl_xor_sync(FULL, largest, distance));
  }
  for (int distance = 1; distance < 32; distance *= 2) {
    const int up = __shfl_up_sync(FULL, scan, distance), up_before = __shfl_up_sync(FULL, before, distance);
    const int up_narrow = __shfl_up_sync(FULL, narrow, distance, 16);
    const float up_float = __shfl_up_sync(FULL, float_scan, distance);
    doubled += __shfl_up_sync(FULL, doubled, distance); // Not a scan: the first lanes add themselves.
    if (column >= distance) scan += up, before += up_before, float_scan += up_float;
    if (column % 16 >= distance) narrow += up_narrow;
  }
  out.rotated = __shfl_sync(FULL, words[t], threadIdx.x + 3);
  out.from_block = __shfl_sync(FULL, words[t], pick);
  for (int i = 0; i <= threadIdx.x / 32 + threadIdx.y; i++) out.row_sum += words[i];
  out.largest = largest;
  out.float_scan = float_scan;
  out.scan = scan;
  out.exclusive = before - (words[t] + 1);
  out.doubled = doubled;
  out.narrow_scan = narrow;
  if (column == 0) out.first_lane_sum = sum;
  if (threadIdx.x == 0) out.first_thread_sum = other;
  if (column == 5) out.fifth_lane_sum = fifth;
  if (column == 31) atomicAdd(total, scan);
}

// One step for a whole warp. Only the lanes for which `takes` holds add.
template <class T, class Takes> void add_shuffled(T *warp, int shuffle, int operand, int width, Takes takes) {
  T before[32];
  memcpy(before, warp, sizeof before);
  for (int lane = 0; lane < 32; lane++)
    if (takes(lane)) warp[lane] += before[source_lane(shuffle, lane, operand, width)];
}

static int check_warp(dim3 block, int first, const float *floats, const int *words, const Out *outs, int pick) {
  float sum[32], other[32], fifth[32], float_scan[32], largest = NAN;
  int scan[32], before[32], doubled[32], narrow[32], total = 0;
  const auto column = [&](int lane) { return (int)((first + lane) % block.x % 32); };
  for (int lane = 0; lane < 32; lane++) {
    sum[lane] = float_scan[lane] = floats[first + lane];
    other[lane] = sum[lane] * 3, fifth[lane] = sum[lane] * 5;
    if (!(floats[first + lane + 1] <= largest) && !isnan(floats[first + lane + 1])) largest = floats[first + lane + 1];
    before[lane] = (scan[lane] = doubled[lane] = narrow[lane] = words[first + lane]) + 1;
  }
  const auto always = [](int) { return true; };
  for (int distance = 1; distance < 32; distance *= 2) {
    const auto far_enough = [&](int lane) { return column(lane) >= distance; };
    for (float *values : {sum, other, fifth}) add_shuffled(values, DOWN, 16 / distance, 32, always);
    for (int *values : {scan, before}) add_shuffled(values, UP, distance, 32, far_enough);
    add_shuffled(float_scan, UP, distance, 32, far_enough);
    add_shuffled(doubled, UP, distance, 32, always);
    add_shuffled(narrow, UP, distance, 16, [&](int lane) { return column(lane) % 16 >= distance; });
  }
  for (int lane = 0; lane < 32; lane++) {
    const Out &out = outs[first + lane];
    const int x = (first + lane) % block.x, y = (first + lane) / block.x;
    int row_sum = 0;
    for (int i = 0; i <= x / 32 + y; i++) row_sum += words[i];
    NEAR(out.first_lane_sum, column(lane) == 0 ? sum[lane] : 0, 0);
    NEAR(out.first_thread_sum, x == 0 ? other[lane] : 0, 0);
    NEAR(out.fifth_lane_sum, column(lane) == 5 ? fifth[lane] : 0, 0);
    NEAR(out.largest, largest, 0);
    NEAR(out.float_scan, float_scan[lane], 0);
    EQ(out.scan, scan[lane]);
    EQ(out.exclusive, before[lane] - words[first + lane] - 1);
    EQ(out.doubled, doubled[lane]);
    EQ(out.narrow_scan, narrow[lane]);
    EQ(out.rotated, words[first + (x + 3) % 32]);
    EQ(out.from_block, words[first + pick % 32]);
    EQ(out.row_sum, row_sum);
    total += column(lane) == 31 ? scan[lane] : 0;
  }
  return total;
}

int main() {
  float *floats = zeroed<float>(MOST_THREADS + 1);
  int *words = zeroed<int>(MOST_THREADS), *total = zeroed<int>(1);
  Out *outs = zeroed<Out>(MOST_THREADS);
  for (const dim3 block : {dim3(32), dim3(160), dim3(64, 3), dim3(32, 5), dim3(48, 4), dim3(8, 12), dim3(40, 4)}) {
    const int threads = block.x * block.y, pick = random_word() % 100;
    // Twenty bits leave the products exact, so that no compiler's fusing matters, and the sums inexact.
    for (int t = 0; t < threads; t++)
      floats[t] = ldexpf(random_word() >> 12, -(int)(random_word() % 12)), words[t] = random_word() >> 16;
    const unsigned signalling_nan = 0x7fa00000;
    memcpy(&floats[threads], &signalling_nan, sizeof(float));
    memset(outs, 0, MOST_THREADS * sizeof(Out));
    int expected = *total = 0;
    idioms<<<1, block>>>(floats, words, outs, total, pick);
    finish();
    for (int first = 0; first < threads; first += 32) expected += check_warp(block, first, floats, words, outs, pick);
    EQ(*total, expected);
  }
  return verdict();
}
