// Every shuffle with a constant operand and width, and some whose source is computed from the lane, against the scalar
// model. These are the ones that the plugin tunes. Masks and block shapes are random.
#include "tests/device/warp_model.h"
#include <cooperative_groups.h>

const int MOST_THREADS = 100, TRIALS = 12, WIDTHS = 6, FORMULAS = 12, SLOTS = SHUFFLES * WIDTHS * 32 + FORMULAS;

__host__ __device__ __forceinline__ int formula(int which, int lane) {
  switch (which) {
  case 0: return lane + 1;
  case 1: return lane + 27;
  case 2: return 31 - lane;
  case 3: return lane & ~3;
  case 4: return lane | 7;
  case 5: return lane / 2;
  case 6: return lane * 2;
  case 7: return lane % 16;
  case 8: return lane / 8 * 8 + lane * 3 % 8;
  case 9: return lane / 16 * 16 + lane * 5 % 16;
  case 10: return lane % 4 * 8 + lane / 4;
  default: return lane < 20 ? lane + 3 : 4;
  }
}

template <int Kind> __global__ void constants(const unsigned *masks, const unsigned *values, unsigned *out) {
  const int t = flat_thread();
  const unsigned mask = masks[t], value = values[t];
  if (!mask) return;
#pragma unroll
  for (int slot = Kind * WIDTHS * 32; slot < (Kind + 1) * WIDTHS * 32; slot++)
    out[t * SLOTS + slot] = shuffled(Kind, mask, value, slot % 32, 1 << slot / 32 % WIDTHS);
}

__global__ void formulas(const unsigned *masks, const unsigned *values, unsigned *out) {
  namespace cg = cooperative_groups;
  const int t = flat_thread(), lane = cg::tiled_partition<32>(cg::this_thread_block()).thread_rank();
  const unsigned mask = masks[t], value = values[t];
  if (!mask) return;
#pragma unroll
  for (int which = 0; which < FORMULAS; which++)
    out[t * SLOTS + SLOTS - FORMULAS + which] = __shfl_sync(mask, value, formula(which, lane));
}

int main() {
  unsigned *masks = zeroed<unsigned>(128), *values = zeroed<unsigned>(128),
           *out = zeroed<unsigned>(MOST_THREADS * SLOTS);
  for (int trial = 0; trial < TRIALS; trial++) {
    const dim3 block = trial ? random_block(MOST_THREADS) : dim3(96);
    const int threads = block.x * block.y * block.z;
    for (int first = 0; first < threads; first += 32) {
      const unsigned present = threads - first < 32 ? (1U << (threads - first)) - 1 : FULL;
      const unsigned some = random_word(), mask = present & (trial % 3 ? some | random_word() : FULL);
      for (int lane = 0; lane < 32; lane++) {
        masks[first + lane] = mask >> lane & 1 ? mask : 0;
        values[first + lane] = random_word();
      }
    }
    constants<INDEX><<<1, block>>>(masks, values, out);
    constants<UP><<<1, block>>>(masks, values, out);
    constants<DOWN><<<1, block>>>(masks, values, out);
    constants<XOR><<<1, block>>>(masks, values, out);
    formulas<<<1, block>>>(masks, values, out);
    finish();
    for (int t = 0; t < threads; t++)
      for (int slot = 0; slot < SLOTS; slot++) {
        const int lane = t % 32, which = slot - (SLOTS - FORMULAS);
        const int source = which < 0 ? source_lane(slot / 32 / WIDTHS, lane, slot % 32, 1 << slot / 32 % WIDTHS)
                                     : formula(which, lane) % 32;
        if (masks[t] >> source & 1) EQ(out[t * SLOTS + slot], values[t - lane + source]);
      }
  }
  return verdict();
}
