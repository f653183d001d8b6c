// A prefix sum of the columns of a table in one pass. Each block publishes its sums, and waits for those before it.
// group: idiom
#include "bench/kernels/support/harness.h"

constexpr int COLUMNS = 256, ROWS = 32;
constexpr unsigned OWN = 1u << 30, RUNNING = 1u << 31;

__global__ void look_back(unsigned *out, const unsigned *in, volatile unsigned *states, unsigned *tickets) {
  __shared__ int ticket;
  if (threadIdx.x == 0) ticket = atomicAdd(tickets, 1);
  __syncthreads();
  int block = ticket, column = threadIdx.x;
  unsigned sums[ROWS], total = 0, before = 0;
  for (int row = 0; row < ROWS; row++) sums[row] = total += in[(block * ROWS + row) * COLUMNS + column];
  states[block * COLUMNS + column] = total | OWN;
  for (int earlier = block - 1; earlier >= 0;) {
    unsigned state = states[earlier * COLUMNS + column];
    before += state & (OWN - 1);
    earlier = state & RUNNING ? -1 : earlier - (state != 0);
  }
  states[block * COLUMNS + column] = (before + total) | RUNNING;
  __syncthreads();
  for (int row = 0; row < ROWS; row++) out[(block * ROWS + row) * COLUMNS + column] = before + sums[row];
}

int main() {
  int blocks = scaled(16), n = blocks * ROWS * COLUMNS, launches = 0;
  Array<unsigned> in(n, [](size_t) { return random_bits() % 16; }), out(n), tickets(MAX_LAUNCHES);
  Array<unsigned> states((size_t)MAX_LAUNCHES * blocks * COLUMNS);
  return benchmark(
      [&] {
        unsigned *fresh = states.device + (size_t)launches * blocks * COLUMNS;
        look_back<<<blocks, COLUMNS>>>(out.device, in.device, fresh, tickets.device + launches++);
      },
      [&] {
        out.fetch();
        for (int i = 0; i < n; i++) expect(out[i], in[i] + (i < COLUMNS ? 0 : out[i - COLUMNS]));
      });
}
