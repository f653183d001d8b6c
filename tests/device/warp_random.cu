// Every warp primitive against the scalar model, over random masks, operands, widths and block shapes. Each warp is
// split into up to three groups; one of them may have left. A group takes one branch, or is spread over two.
#include "tests/device/warp_model.h"

const int MOST_THREADS = 160, TRIALS = 60;

struct Input {
  unsigned mask, value;
  int leaves, branch, operand, width, predicate;
};

struct Output {
  unsigned shuffles[SHUFFLES];
  double wide[SHUFFLES];
  unsigned ballot, any, all, uniform, match, wide_match, match_all, sum, min, max, signed_min, signed_max, both, either,
      odd, after_sync;
  int all_equal;
};

__host__ __device__ double widen(unsigned value) { return value * 1e6 + 0.1; }
__host__ __device__ long long wide_key(unsigned value) { return (long long)(value % 2) << 40 | value / 2 % 2; }

__device__ __forceinline__ void run_all(const Input &in, Output &out, volatile unsigned *board) {
#pragma unroll
  for (int shuffle = 0; shuffle < SHUFFLES; shuffle++) {
    out.shuffles[shuffle] = shuffled(shuffle, in.mask, in.value, in.operand, in.width);
    out.wide[shuffle] = shuffled(shuffle, in.mask, widen(in.value), in.operand, in.width);
  }
  out.ballot = __ballot_sync(in.mask, in.predicate);
  out.any = __any_sync(in.mask, in.predicate) != 0;
  out.all = __all_sync(in.mask, in.predicate) != 0;
  out.uniform = __uni_sync(in.mask, in.predicate) != 0;
  out.match = __match_any_sync(in.mask, in.value % 5);
  out.wide_match = __match_any_sync(in.mask, wide_key(in.value));
  out.match_all = __match_all_sync(in.mask, in.predicate, &out.all_equal);
  out.sum = __reduce_add_sync(in.mask, in.value);
  out.min = __reduce_min_sync(in.mask, in.value);
  out.max = __reduce_max_sync(in.mask, in.value);
  out.signed_min = __reduce_min_sync(in.mask, (int)in.value);
  out.signed_max = __reduce_max_sync(in.mask, (int)in.value);
  out.both = __reduce_and_sync(in.mask, in.value | 0xfff00ff);
  out.either = __reduce_or_sync(in.mask, in.value & 0x1010);
  out.odd = __reduce_xor_sync(in.mask, in.value);
  board[flat_thread()] = in.value;
  __syncwarp(in.mask);
  out.after_sync = board[flat_thread() / 32 * 32 + 31 - __clz((int)in.mask)];
}

__global__ void in_one_place(const Input *inputs, Output *outputs) {
  __shared__ unsigned board[MOST_THREADS];
  const Input in = inputs[flat_thread()];
  if (!in.leaves) run_all(in, outputs[flat_thread()], board);
}

__global__ void in_two_places(const Input *inputs, Output *outputs, int *visits) {
  __shared__ unsigned board[MOST_THREADS];
  const Input in = inputs[flat_thread()];
  if (in.leaves) return;
  if (in.branch) {
    atomicAdd(visits, 1);
    run_all(in, outputs[flat_thread()], board);
  } else {
    run_all(in, outputs[flat_thread()], board);
    atomicSub(visits, 1);
  }
}

static void make_inputs(Input *inputs, int threads) {
  for (int first = 0; first < threads; first += 32) {
    const int lanes = threads - first < 32 ? threads - first : 32, groups = 1 + random_word() % 3;
    const int leaving = groups > 1 && random_word() % 2 ? 0 : -1, width = 1 << random_word() % 6;
    const unsigned bias = random_word() % 3;
    int group[32];
    unsigned masks[3] = {0};
    for (int lane = 0; lane < lanes; lane++) masks[group[lane] = random_word() % groups] |= 1U << lane;
    for (int lane = 0; lane < lanes; lane++)
      inputs[first + lane] = {masks[group[lane]],
                              random_word(),
                              group[lane] == leaving,
                              (int)(random_word() % 2),
                              (int)(random_word() % 32),
                              width,
                              bias == 2 ? (int)(random_word() % 2) * 7 : (int)bias};
  }
}

static void check_lane(const Input *warp, int lane, const Output &got) {
  const Input &in = warp[lane];
  for (int shuffle = 0; shuffle < SHUFFLES; shuffle++) {
    const int source = source_lane(shuffle, lane, in.operand, in.width);
    if (!(in.mask >> source & 1)) continue; // Undefined.
    EQ(got.shuffles[shuffle], warp[source].value);
    NEAR(got.wide[shuffle], widen(warp[source].value), 0);
  }
  Output want = {};
  want.min = want.both = FULL;
  int signed_min = INT32_MAX, signed_max = INT32_MIN;
  for (int other = 0; other < 32; other++) {
    if (!(in.mask >> other & 1)) continue;
    const unsigned value = warp[other].value, bit = 1U << other;
    want.ballot |= warp[other].predicate ? bit : 0;
    want.match |= value % 5 == in.value % 5 ? bit : 0;
    want.wide_match |= wide_key(value) == wide_key(in.value) ? bit : 0;
    want.sum += value;
    want.min = value < want.min ? value : want.min;
    want.max = value > want.max ? value : want.max;
    signed_min = (int)value < signed_min ? (int)value : signed_min;
    signed_max = (int)value > signed_max ? (int)value : signed_max;
    want.both &= value | 0xfff00ff;
    want.either |= value & 0x1010;
    want.odd ^= value;
    want.after_sync = value;
  }
  const bool uniform = want.ballot == 0 || want.ballot == in.mask;
  EQ(got.ballot, want.ballot);
  EQ(got.any, want.ballot != 0);
  EQ(got.all, want.ballot == in.mask);
  EQ(got.uniform, uniform);
  EQ(got.match, want.match);
  EQ(got.wide_match, want.wide_match);
  EQ(got.match_all, uniform ? in.mask : 0);
  EQ(got.all_equal != 0, uniform);
  EQ(got.sum, want.sum);
  EQ(got.min, want.min);
  EQ(got.max, want.max);
  EQ((int)got.signed_min, signed_min);
  EQ((int)got.signed_max, signed_max);
  EQ(got.both, want.both);
  EQ(got.either, want.either);
  EQ(got.odd, want.odd);
  EQ(got.after_sync, want.after_sync);
}

int main() {
  Input *inputs = zeroed<Input>(MOST_THREADS);
  Output *outputs = zeroed<Output>(MOST_THREADS);
  int *visits = zeroed<int>(1);
  for (int trial = 0; trial < TRIALS; trial++) {
    const dim3 block = random_block(MOST_THREADS);
    const int threads = block.x * block.y * block.z;
    make_inputs(inputs, threads);
    memset(outputs, 0xcd, MOST_THREADS * sizeof(Output));
    if (trial % 2)
      in_two_places<<<1, block>>>(inputs, outputs, visits);
    else
      in_one_place<<<1, block>>>(inputs, outputs);
    finish();
    for (int t = 0; t < threads; t++)
      if (!inputs[t].leaves) check_lane(inputs + t / 32 * 32, t % 32, outputs[t]);
  }
  return verdict();
}
