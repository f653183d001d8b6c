// The passes on addresses, loops, ranges and products, at the edges of what each may assume. The host runs the same
// code.
#include "tests/support/check.h"

enum { THREADS = 64, FORMS = 14 };
struct Triple {
  int words[3];
};

struct Bases {
  const int *of[FORMS];
};

__host__ __device__ __forceinline__ const int *element(int form, const int *base, int i, int step, size_t row) {
  unsigned u = i;
  int low = i / 8;
  const int *forms[FORMS] = {&base[i],
                             &base[u],
                             &base[u + 1],
                             &base[u - 5],
                             &base[(int)(u - 7)],
                             &base[low - 3],
                             &base[low * 6 + 2],
                             &base[u * 4 + 1],
                             &base[row + u],
                             &base[row + i - 1],
                             &base[u >> 2],
                             &base[u >> 1],
                             &((const Triple *)base)[i].words[2],
                             &(base + (i & 7))[step]};
  return forms[form];
}

// Each base lies gigabytes off, just so that the right address is that of a real element.
__global__ void load_elements(int *out, Bases bases, const int *index, int step, size_t row) {
#pragma unroll
  for (int form = 0; form < FORMS; form++) out[form] = *element(form, bases.of[form], index[threadIdx.x], step, row);
}

__host__ __device__ __forceinline__ unsigned loops(const int *in, int thread, int n) {
  unsigned hash = 0;
  for (int i = 0; i < n; i++) hash = hash * 31 + in[(i + thread) % THREADS];
  for (int i = n; i > -3; i -= 2) hash = hash * 33 + in[i + 2];
  for (int i = thread; i < 100; i += 24) hash = hash * 35 + in[i / 2];
  for (int i = thread; i < 130 && in[i / 4] != 0; i += 32) hash += i;
  return hash;
}

__global__ void __launch_bounds__(THREADS) run_loops(unsigned *out, const int *in, int n) {
  out[threadIdx.x] = loops(in, threadIdx.x, n);
}

__global__ void multiply(uint4 *out, const int *in) {
  int a = in[threadIdx.x], b = in[THREADS - 1 - threadIdx.x];
  out[threadIdx.x] = make_uint4((unsigned)a * b, __umulhi(a, b), __mulhi(b, -77), (unsigned)b * -77);
}

__global__ void roots(float *x) {
  x[2] = rsqrtf(x[0] * x[0] + 0x1p-140F);
  x[3] = rsqrtf(x[0] * x[0] + 0x1p-126F);
  x[4] = fmaxf(x[1] * x[1] + 4, x[0]) < 2;
}

int main() {
  const int edges[] = {0, 1, -1, 4, INT32_MAX, INT32_MIN, INT32_MAX - 3, 1 << 30, (1 << 30) - 1, -(1 << 29)};
  int *in = zeroed<int>(THREADS);
  for (unsigned i = 0; i < THREADS; i++) in[i] = i < sizeof edges / sizeof *edges ? edges[i] : (int)(i * 2654435761U);

  const size_t row = 5ULL << 32;
  int *loaded = zeroed<int>(FORMS);
  for (int i = 0; i < 16; i++) {
    Bases bases;
    const int *target = &in[20 + i];
    for (int form = 0; form < FORMS; form++) bases.of[form] = target + form - (element(form, in, in[i], -9, row) - in);
    load_elements<<<1, 1>>>(loaded, bases, &in[i], -9, row);
    finish();
    for (int form = 0; form < FORMS; form++) EQ(loaded[form], target[form]);
  }

  unsigned *hashes = zeroed<unsigned>(THREADS);
  for (int n = -3; n < 14; n++) {
    run_loops<<<1, THREADS>>>(hashes, in, n);
    finish();
    for (int i = 0; i < THREADS; i++) EQ(hashes[i], loops(in, i, n));
  }

  uint4 *products = zeroed<uint4>(THREADS);
  multiply<<<1, THREADS>>>(products, in);
  finish();
  for (int i = 0; i < THREADS; i++) {
    int a = in[i], b = in[THREADS - 1 - i];
    EQ((uint64_t)products[i].y << 32 | products[i].x, (uint64_t)(unsigned)a * (unsigned)b);
    EQ((uint64_t)products[i].z << 32 | products[i].w, (int64_t)b * -77);
  }

  float *x = zeroed<float>(5);
  x[1] = NAN;
  roots<<<1, 1>>>(x);
  finish();
  NEAR(x[2], 0x1p70, 0x1p48);
  NEAR(x[3], 0x1p63, 0x1p41);
  EQ(x[4], 1);
  return verdict();
}
