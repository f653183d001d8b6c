// Pipelines of cp.async, whose stores the plugin moves down towards their waits.
#include "tests/support/check.h"
#include <cuda_pipeline.h>
#include <initializer_list>

enum { THREADS = 128, TILE = 4 * THREADS };

// The last tile is ragged, and a copy is made only while tiles are left.
template <int STAGES> __global__ void sum_tiles(unsigned *out, const unsigned *in, int count) {
  __shared__ __align__(16) unsigned stages[STAGES][TILE];
  const int tiles = (count + TILE - 1) / TILE, own = 4 * (int)threadIdx.x;
  const auto fetch = [&](int tile) {
    const int first = tile * TILE + own, present = max(0, min(4, count - first));
    if (tile < tiles)
      __pipeline_memcpy_async(&stages[tile % STAGES][own], &in[present ? first : 0], 16, 16 - 4 * present);
    __pipeline_commit();
  };
  unsigned hash = 0;
  for (int tile = 0; tile < STAGES - 1; tile++) fetch(tile);
  for (int tile = 0; tile < tiles; tile++) {
    fetch(tile + STAGES - 1);
    __pipeline_wait_prior(STAGES - 1);
    __syncthreads();
    for (int i = 0; i < count % 7 + 20; i++) hash = hash * 31 + stages[tile % STAGES][(own + i * 9) % TILE];
    __syncthreads();
  }
  out[threadIdx.x] = hash;
}

int main() {
  unsigned *out = zeroed<unsigned>(THREADS);
  for (const int count : {3, (int)TILE, 8 * TILE + 41}) {
    unsigned *in = zeroed<unsigned>(count);
    for (int i = 0; i < count; i++) in[i] = i * 2654435761U;
    for (const auto kernel : {sum_tiles<1>, sum_tiles<2>, sum_tiles<3>}) {
      kernel<<<1, THREADS>>>(out, in, count);
      finish();
      for (int thread = 0; thread < THREADS; thread++) {
        unsigned hash = 0;
        for (int first = 0; first < count; first += TILE)
          for (int i = 0; i < count % 7 + 20; i++) {
            const int at = first + (4 * thread + i * 9) % TILE;
            hash = hash * 31 + (at < count ? in[at] : 0);
          }
        EQ(out[thread], hash);
      }
    }
  }
  return verdict();
}
