// Kernels that begin in lockstep. Each runs with inputs that keep it there, and with some that park its lanes.
#include "tests/support/check.h"
#include <initializer_list>

enum { THREADS = 128, TRIPS = 6 };

static __host__ __device__ unsigned mix(unsigned total, unsigned value) { return total * 31 + value; }

// Every thread makes TRIPS calls, but how many of them in the first loop is its own affair.
__global__ void ragged_shuffles(unsigned *out, const int *first_trips) {
  const unsigned t = threadIdx.x;
  unsigned total = t;
  int trip = 0;
  for (; trip < first_trips[t]; trip++) total = mix(total, __shfl_xor_sync(FULL, t + trip, 1));
  for (; trip < TRIPS; trip++) total = mix(total + 1, __shfl_xor_sync(FULL, t + trip, 1));
  out[t] = total;
}

__global__ void ragged_barriers(unsigned *out, const int *first_trips) {
  __shared__ unsigned board[TRIPS][THREADS];
  const unsigned t = threadIdx.x;
  unsigned total = t;
  int trip = 0;
  for (; trip < first_trips[t]; trip++) {
    board[trip][t] = t + trip;
    __barrier_sync(0);
    total = mix(total, board[trip][t ^ 65]);
  }
  for (; trip < TRIPS; trip++) {
    board[trip][t] = t + trip;
    __barrier_sync(0);
    total = mix(total + 1, board[trip][t ^ 65]);
  }
  out[t] = total;
}

static void check_ragged(void (*kernel)(unsigned *, const int *), unsigned partner, int (*trips_of)(int)) {
  unsigned *out = zeroed<unsigned>(THREADS);
  int *first_trips = zeroed<int>(THREADS);
  for (int t = 0; t < THREADS; t++) first_trips[t] = trips_of(t);
  kernel<<<1, THREADS>>>(out, first_trips);
  finish();
  for (int t = 0; t < THREADS; t++) {
    unsigned total = t;
    for (int trip = 0; trip < TRIPS; trip++) total = mix(total + (trip >= first_trips[t]), (t ^ partner) + trip);
    EQ(out[t], total);
  }
}

// In each round the waiters spin for a thread that gives its flag last of all, and all go on together after a barrier.
// A waiter holds WORDS values while it spins: few enough for registers, or so many that they are parked in memory.
template <int WORDS>
__global__ void hand_over(unsigned *out, const unsigned *in, unsigned *flags, unsigned giver, int rounds) {
  const unsigned t = threadIdx.x;
  unsigned total = 0;
  for (int round = 0; round < rounds; round++) {
    __syncthreads();
    if (t != giver) {
      unsigned held[WORDS];
#pragma unroll
      for (int i = 0; i < WORDS; i++) held[i] = ((const volatile unsigned *)in)[i] + t;
      unsigned seen;
      while (!(seen = atomicAdd(&flags[round], 0))) {
      }
#pragma unroll
      for (int i = 0; i < WORDS; i++) total = mix(total, held[i] ^ seen);
    } else {
      atomicExch(&flags[round], round + 1);
    }
    __syncthreads();
    total += __shfl_xor_sync(FULL, round + t, 2);
  }
  out[t] = total;
}

template <int WORDS> static void check_hand_over(unsigned giver) {
  unsigned *out = zeroed<unsigned>(THREADS), *in = zeroed<unsigned>(WORDS), *flags = zeroed<unsigned>(TRIPS);
  for (int i = 0; i < WORDS; i++) in[i] = i * i;
  for (int round = 0; round < TRIPS && giver >= THREADS; round++) flags[round] = round + 1;
  hand_over<WORDS><<<1, THREADS>>>(out, in, flags, giver, TRIPS);
  finish();
  for (unsigned t = 0; t < THREADS; t++) {
    unsigned total = 0;
    for (unsigned round = 0; round < TRIPS; round++) {
      for (int i = 0; i < WORDS && t != giver; i++) total = mix(total, (in[i] + t) ^ (round + 1));
      total += round + (t ^ 2);
    }
    EQ(out[t], total);
  }
}

// The thread that is waited for has nothing to wait for itself, so it is never parked.
__global__ void last_write(unsigned *out, unsigned *flag) {
  const unsigned t = threadIdx.x;
  if (t % 2)
    while (!atomicAdd(&flag[t / 2], 0)) {
    }
  out[t] = t + 1;
  if (t % 2 == 0) atomicExch(&flag[t / 2], 1);
}

int main() {
  int (*const patterns[])(int) = {[](int) { return 4; }, [](int t) { return 1 + t / 32; }, [](int t) { return t % 7; },
                                  [](int t) { return t == 70 ? 5 : 3; }};
  for (const auto trips_of : patterns) {
    check_ragged(ragged_shuffles, 1, trips_of);
    check_ragged(ragged_barriers, 65, trips_of);
  }
  for (const unsigned giver : {0U, 37U, 127U, (unsigned)THREADS}) {
    check_hand_over<3>(giver);
    check_hand_over<40>(giver);
  }
  unsigned *out = zeroed<unsigned>(THREADS);
  last_write<<<1, THREADS>>>(out, zeroed<unsigned>(THREADS));
  finish();
  for (int t = 0; t < THREADS; t++) EQ(out[t], t + 1);
  return verdict();
}
