// Values that LLVM's back end has lost on the way through a branch. The numbers are its reports'.
#include "tests/support/check.h"

// 215745: one comparison of uniform values serves a select and a branch.
template <class T> __global__ void select_and_branch(int *out, T a, T b, int first, int second) {
  const bool is_less = a < b;
  out[0] = is_less ? first : second;
  if (is_less) atomicAdd(out + 1, first);
}

template <class T> static void check_select(T a, T b) {
  int *out = zeroed<int>(2);
  select_and_branch<<<1, 1>>>(out, a, b, 5, 7);
  finish();
  EQ(out[0], a < b ? 5 : 7);
  EQ(out[1], a < b ? 5 : 0);
}

// 183792: a step of an address is all that one of several sides does.
__host__ __device__ __noinline__ int skip_escapes(const char *at, int *marks) {
  const char *start = at;
  while (*at) {
    if (*at != '%') {
      at++;
    } else if (at[1] == '%') {
      marks[0]++, at += 2;
    } else {
      marks[1]++, at += at[1] - '0';
    }
  }
  return (int)(at - start);
}

const int TEXTS = 4, LENGTH = 16;

__global__ void walk(const char *texts, int *out) {
  int *own = out + 3 * threadIdx.x;
  own[2] = skip_escapes(texts + threadIdx.x * LENGTH, own);
}

static void check_walk() {
  static const char SAMPLES[TEXTS][LENGTH] = {"plain", "%%a%%", "%3xa%2", "a%%%4xy%%"};
  char *texts = zeroed<char>(sizeof SAMPLES);
  int *out = zeroed<int>(3 * TEXTS);
  memcpy(texts, SAMPLES, sizeof SAMPLES);
  walk<<<1, TEXTS>>>(texts, out);
  finish();
  for (int i = 0; i < TEXTS; i++) {
    int want[3] = {};
    want[2] = skip_escapes(SAMPLES[i], want);
    for (int j = 0; j < 3; j++) EQ(out[3 * i + j], want[j]);
  }
}

// All lanes take part, and only some use the result.
enum Operation { SHUFFLE, EXCHANGE_HALVES, SUM, PRODUCT };

template <Operation OPERATION> __global__ void use_in_odd_lanes(int *out, const int *in) {
  const int own = in[threadIdx.x];
  int result = 0, rest[3] = {};
  if (OPERATION == SHUFFLE) result = __shfl_sync(FULL, own, 2, 8);
  if (OPERATION == EXCHANGE_HALVES) result = __shfl_xor_sync(FULL, own, 17);
  if (OPERATION == SUM) result = __reduce_add_sync(FULL, own);
  if (OPERATION == PRODUCT)
    asm("mma.sync.aligned.m16n8k16.row.col.s32.s8.s8.s32 {%0,%1,%2,%3}, {%4,%4}, {%5}, {%0,%1,%2,%3};"
        : "+r"(result), "+r"(rest[0]), "+r"(rest[1]), "+r"(rest[2])
        : "r"(own), "r"(1));
  if (own & 1) out[threadIdx.x] = result;
}

template <Operation OPERATION> static void check_odd_lanes(int (*want)(int lane)) {
  int *in = zeroed<int>(32), *out = zeroed<int>(32);
  for (int lane = 0; lane < 32; lane++) in[lane] = lane;
  use_in_odd_lanes<OPERATION><<<1, 32>>>(out, in);
  finish();
  for (int lane = 1; lane < 32; lane += 2) EQ(out[lane], want(lane));
}

// 165427: the address is in shared memory only once its constant is added.
__device__ __noinline__ int read_past(const int *base, int back) { return (base - back)[100]; }

__global__ void flat_offset(int *out, int back) {
  __shared__ int cell;
  cell = 9;
  *out = read_past(&cell, back) + read_past(out + 1, back);
}

__device__ __noinline__ int first_counting_from_one(const int *array) { return array[1]; }

__global__ void counts_from_one(int *out) {
  __shared__ int cell;
  cell = 4;
  *out = first_counting_from_one(&cell - 1) + first_counting_from_one(out);
}

// 203256, at -O1: all lanes share `same`, and each keeps what it took from that in its own last trip.
__global__ void swap_in_loop(const unsigned *trips, float *out) {
  float same[4] = {}, own[4] = {1, 2, (float)threadIdx.x, 4};
  for (unsigned left = trips[threadIdx.x]; left; left--) {
    const float kept = same[0];
    same[0] = own[1], own[1] = kept;
  }
#pragma unroll 1
  for (int i = 0; i < 4; i++) out[64 * i + threadIdx.x] = own[i], out[256 + 64 * i + threadIdx.x] = same[i];
}

static void check_swaps() {
  float *out = zeroed<float>(512);
  unsigned *trips = zeroed<unsigned>(64);
  for (int t = 0; t < 64; t++) trips[t] = t % 3;
  swap_in_loop<<<1, 64>>>(trips, out);
  finish();
  for (int t = 0; t < 64; t++) EQ(out[64 + t], t % 3 == 1 ? 0 : 2);
}

int main() {
  check_swaps();
  check_select(1.0f, 2.0f), check_select(2.0f, 1.0f);
  check_select(1.0, 2.0), check_select(2.0, 1.0);
  check_select(1LL, 2LL), check_select(2LL, 1LL);
  check_walk();
  check_odd_lanes<SHUFFLE>([](int lane) { return lane / 8 * 8 + 2; });
  check_odd_lanes<EXCHANGE_HALVES>([](int lane) { return lane ^ 17; });
  check_odd_lanes<SUM>([](int) { return 496; });
  check_odd_lanes<PRODUCT>([](int lane) { return lane / 4 * 16 + 6; });
  int *out = zeroed<int>(2);
  flat_offset<<<1, 1>>>(out, 100);
  finish();
  EQ(*out, 9);
  counts_from_one<<<1, 1>>>(out);
  finish();
  EQ(*out, 4);
  return verdict();
}
