// Barriers on the sides of a branch, with values that must get past them.
#include "tests/support/check.h"

enum { THREADS = 96, ROUNDS = 3 };

// Leaders gather what the others leave, and then all read the leaders' results.
__global__ void leaders_and_others(int *out, int rounds) {
  __shared__ int board[THREADS];
  const int t = threadIdx.y * 32 + threadIdx.x;
  int total = 0;
  for (int round = 0; round < rounds; round++) {
    if (threadIdx.y % 2 == 0) {
      const int kept = __shfl_xor_sync(FULL, t + round, 1);
      __syncthreads();
      board[t] = kept + board[32 + threadIdx.x];
    } else {
      board[t] = 100 * t + round;
      __syncthreads();
    }
    __syncthreads();
    total += board[THREADS - 1 - t];
    __syncthreads();
  }
  out[t] = total;
}

__global__ void three_ways_twice(int *out, const int *in) {
  __shared__ int first[THREADS], second[THREADS];
  const int t = threadIdx.x, next = (t + 1) % THREADS;
  if (t % 3 == 0) {
    const float kept = in[t] * 0.5f;
    first[t] = 1;
    __syncthreads();
    second[t] = first[next];
    __syncthreads();
    out[t] = (int)(kept * 4) + second[next];
  } else if (t % 3 == 1) {
    first[t] = t;
    __syncthreads();
    int sum = 0;
    for (int i = 0; i < t; i++) sum += first[i];
    second[t] = sum;
    __syncthreads();
    out[t] = sum - second[next];
  } else {
    const long long kept = (long long)in[next] << 32;
    first[t] = 2;
    __syncthreads();
    second[t] = -t;
    __syncthreads();
    out[t] = (int)((kept * second[next]) >> 32);
  }
}

// The barrier that all threads share is the odd ones' second and the even ones' first.
__global__ void out_of_step(int *out) {
  __shared__ int board[THREADS];
  const int t = threadIdx.x;
  board[t] = t;
  if (t % 2) {
    __syncthreads();
    board[t] += board[t - 1];
  }
  __syncthreads();
  if (t % 2 == 0) __syncthreads();
  out[t] = board[t | 1];
}

static int on_board(int t, int round) {
  return t / 32 % 2 ? 100 * t + round : (t ^ 1) + 2 * round + 100 * (32 + t % 32);
}

static int first_of(int t) { return t % 3 == 0 ? 1 : t % 3 == 1 ? t : 2; }

static int second_of(int t) {
  int sum = 0;
  for (int i = 0; i < t; i++) sum += first_of(i);
  return t % 3 == 0 ? first_of((t + 1) % THREADS) : t % 3 == 1 ? sum : -t;
}

int main() {
  int *out = zeroed<int>(THREADS), *in = zeroed<int>(THREADS);
  for (int t = 0; t < THREADS; t++) in[t] = 7 * t + 3;

  leaders_and_others<<<1, dim3(32, THREADS / 32)>>>(out, ROUNDS);
  finish();
  for (int t = 0; t < THREADS; t++) {
    int total = 0;
    for (int round = 0; round < ROUNDS; round++) total += on_board(THREADS - 1 - t, round);
    EQ(out[t], total);
  }

  three_ways_twice<<<1, THREADS>>>(out, in);
  finish();
  for (int t = 0; t < THREADS; t++) {
    const int next = (t + 1) % THREADS, seen = second_of(next);
    EQ(out[t], t % 3 == 0 ? 2 * in[t] + seen : t % 3 == 1 ? second_of(t) - seen : in[next] * seen);
  }

  out_of_step<<<1, THREADS>>>(out);
  finish();
  for (int t = 0; t < THREADS; t++) EQ(out[t], 2 * (t | 1) - 1);
  return verdict();
}
