// Chains of products, in the shapes of control flow that decide whether tiles may stay in the matrix unit's layout.
// Each warp multiplies its own 16 by 64 matrix A with its own 64 by 32 matrix B.
#include "tests/device/matrix/numbers.h"
#include <initializer_list>
#include <mma.h>
using namespace nvcuda::wmma;

constexpr int M = 16, N = 32, K = 64, STEP = 16, STEPS = K / STEP, MOST_WARPS = 4;

struct Problem {
  half a[M][K], b[K][N], b_columns[N][K];
};

struct Result {
  float d[M][N];
};

// For each warp, the steps along k that it takes, as a mask.
struct Steps {
  unsigned of[MOST_WARPS];
};

using A = fragment<matrix_a, 16, 16, 16, half, row_major>;
using B = fragment<matrix_b, 16, 16, 16, half, row_major>;
using Sum = fragment<accumulator, 16, 16, 16, float>;

__device__ int warp() { return (int)threadIdx.x / 32; }
__device__ int lane() { return (int)threadIdx.x % 32; }

struct Sums {
  Sum halves[2];

  __device__ Sums() {
    for (Sum &sum : halves) fill_fragment(sum, 0.0f);
  }
  __device__ void add(const Problem &problem, int step) {
    A a;
    B b;
    load_matrix_sync(a, &problem.a[0][step * STEP], K);
    for (int j = 0; j < 2; j++) {
      load_matrix_sync(b, &problem.b[step * STEP][j * 16], N);
      mma_sync(halves[j], a, b, halves[j]);
    }
  }
  __device__ void store(Result &result) const {
    for (int j = 0; j < 2; j++) store_matrix_sync(&result.d[0][j * 16], halves[j], N, mem_row_major);
  }
};

// A condition from before the loop, in which the warps of a wave may or may not agree.
__global__ void guarded(Result *results, const Problem *problems, Steps steps, int count) {
  Sums sums;
  bool works = steps.of[warp()] != 0;
  for (int step = 0; step < count; step++) {
    if (works && step != count + 1) sums.add(problems[warp()], step);
    __syncthreads();
  }
  sums.store(results[warp()]);
}

// The warps of a wave part inside the loop, and one may leave while the other goes on.
__global__ void parting(Result *results, const Problem *problems, Steps steps, int) {
  Sums sums;
  for (unsigned left = steps.of[warp()], step = 0; left; left >>= 1, step++)
    if (left & 1) sums.add(problems[warp()], (int)step);
  sums.store(results[warp()]);
}

// The warps take different sides of a branch, with live sums on both.
__global__ void two_sides(Result *results, const Problem *problems, Steps, int count) {
  Sums sums;
  for (int step = 0; step < count; step += 2) {
    sums.add(problems[warp()], step + warp() % 2);
    if (warp() % 2) {
      sums.add(problems[warp()], step);
      asm volatile("// odd");
    } else {
      asm volatile("// even");
      sums.add(problems[warp()], step + 1);
    }
  }
  sums.store(results[warp()]);
}

// Some lanes clear their elements after the first step: those of the rows 0, 1, 8 and 9.
__global__ void edited(Result *results, const Problem *problems, Steps steps, int count) {
  Sums sums;
  for (int step = 0; step < count; step++) {
    sums.add(problems[warp()], step);
    if (step == 0 && lane() < 8) {
      sums = Sums();
      results[warp()].d[0][lane()] = (float)steps.of[0];
    }
  }
  __syncwarp();
  sums.store(results[warp()]);
}

// The warps wait for each other, so the kernel gets the thread scheduler.
__global__ void in_turns(Result *results, const Problem *problems, Steps, int count) {
  __shared__ volatile int turn;
  turn = 0;
  __syncthreads();
  Sums sums;
  while (lane() == 0 && turn != warp()) {
  }
  for (int step = 0; step < count; step++) sums.add(problems[warp()], step);
  sums.store(results[warp()]);
  if (lane() == 0) turn = warp() + 1;
}

__device__ unsigned shared_address(const void *pointer) { return (unsigned)__cvta_generic_to_shared(pointer); }

__device__ void mma(float (&d)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
}

__device__ const Problem &in_shared_memory(const Problem *problems) {
  __shared__ __align__(16) Problem copies[MOST_WARPS];
  for (size_t i = lane(); i < sizeof(Problem) / sizeof(int4); i += 32)
    reinterpret_cast<int4 *>(&copies[warp()])[i] = reinterpret_cast<const int4 *>(&problems[warp()])[i];
  __syncwarp();
  return copies[warp()];
}

__device__ void store_pieces(Result &result, const float (&d)[4][4]) {
  for (int j = 0; j < 4; j++)
    for (int i = 0; i < 4; i++) result.d[lane() / 4 + i / 2 * 8][j * 8 + lane() % 4 * 2 + i % 2] = d[j][i];
}

// B comes in four pieces of eight columns, each by another route.
struct Factors {
  unsigned a[4], b[4][2];

  __device__ Factors(const Problem &problem, int k) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                 : "=r"(a[0]), "=r"(a[1]), "=r"(a[2]), "=r"(a[3])
                 : "r"(shared_address(&problem.a[lane() % 16][k + lane() / 16 * 8])));
    for (int j = 0; j < 2; j++)
      asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0,%1}, [%2];"
                   : "=r"(b[j][0]), "=r"(b[j][1])
                   : "l"(&problem.b[k + (j ? lane() % 16 : lane() & 15 & ~(lane() / 16 * 15))][j * 8]));
    for (int i = 0; i < 2; i++) {
      asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
                   : "=r"(b[2][i])
                   : "r"(lane() < 8 ? shared_address(&problem.b_columns[16 + lane()][k + i * 8]) : 0xdead0000));
      unsigned rows = *reinterpret_cast<const unsigned *>(&problem.b[k + i * 8 + lane() / 4][24 + lane() % 4 * 2]);
      asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(b[3][i]) : "r"(rows));
    }
  }
};

// The factors of each step are loaded in the step before.
__global__ void pipelined(Result *results, const Problem *problems, Steps, int count) {
  const Problem &problem = in_shared_memory(problems);
  float d[4][4] = {};
  Factors next(problem, 0);
  for (int step = 0; step < count; step++) {
    Factors now = next;
    next = Factors(problem, (step + 1) % STEPS * STEP);
    for (int j : {1, 0, 2, 3}) mma(d[j], now.a, now.b[j][0], now.b[j][1]);
  }
  store_pieces(results[warp()], d);
}

// Each sum is finished before the next begins, and rows are scaled between rounds as in attention.
__global__ void scaled(Result *results, const Problem *problems, Steps, int count) {
  const Problem &problem = in_shared_memory(problems);
  float d[4][4] = {};
  for (int round = 0; round < count / 2; round++) {
    unsigned a[2][4], b[4];
    for (int s = 0; s < 2; s++)
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(a[s][0]), "=r"(a[s][1]), "=r"(a[s][2]), "=r"(a[s][3])
                   : "r"(shared_address(&problem.a[lane() % 16][round * 32 + s * 16 + lane() / 16 * 8])));
#pragma unroll
    for (int j = 0; j < 4; j++) {
      for (int i = 0; i < 4; i++) {
        int row = lane() / 4 + i / 2 * 8;
        d[j][i] *= (float)(row + round);
      }
      asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0,%1,%2,%3}, [%4];"
                   : "=r"(b[0]), "=r"(b[1]), "=r"(b[2]), "=r"(b[3])
                   : "r"(shared_address(&problem.b_columns[j * 8 + lane() % 8][round * 32 + lane() / 8 * 8])));
      for (int s = 0; s < 2; s++) mma(d[j], a[s], b[2 * s], b[2 * s + 1]);
    }
  }
  store_pieces(results[warp()], d);
}

// The same with sums of halves. The factors are small whole numbers, so that each sum is exact.
__global__ void scaled_halves(half2 *out, int count) {
  half2 sums[4] = {};
  const int row = lane() / 4;
  const half2 a = __floats2half2_rn((float)(row + warp()), 0), b = __floats2half2_rn((float)(row % 3), 0);
  for (int round = 0; round < count; round++) {
    for (int i = 0; i < 4; i++) sums[i] *= __floats2half2_rn((float)((lane() / 4 + i) % 2 + round % 2), i % 2 ? 2 : -1);
    for (int j = 0; j < 4; j += 2)
      asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0,%1}, {%2,%2,%4,%4}, {%3,%4}, {%0,%1};"
          : "+r"((unsigned &)sums[j]), "+r"((unsigned &)sums[j + 1])
          : "r"((const unsigned &)a), "r"((const unsigned &)b), "r"(0));
  }
  for (int i = 0; i < 4; i++) out[threadIdx.x * 4 + i] = sums[i];
}

static void check_scaled_halves(int warps) {
  half *out = zeroed<half>((size_t)warps * 32 * 8);
  scaled_halves<<<1, warps * 32>>>((half2 *)out, 3);
  finish();
  for (int place = 0; place < warps * 32 * 8; place++) {
    const int row = place / 32 % 8, word = place / 2 % 4, column = place / 8 % 4 * 2 + place % 2;
    int sum = 0;
    for (int round = 0; round < 3; round++) {
      sum *= place % 2 ? (word % 2 ? 2 : -1) : (row + word) % 2 + round % 2;
      sum += 4 * (row + place / 256) * (column % 3);
    }
    EQ((float)out[place], sum);
  }
}

using Kernel = void (*)(Result *, const Problem *, Steps, int);
// What the sum of a row is multiplied by before a step.
using Scale = double (*)(int row, int step);

static void check(const char *name, Kernel kernel, int warps, Steps steps, Scale scale = nullptr) {
  Problem *problems = zeroed<Problem>(warps);
  Result *results = zeroed<Result>(warps);
  for (Problem *problem = problems; problem < problems + warps; problem++)
    for (int k = 0; k < K; k++) {
      for (auto &row : problem->a) row[k] = (float)value_of(f16, random_code(f16));
      for (int j = 0; j < N; j++) problem->b_columns[j][k] = problem->b[k][j] = (float)value_of(f16, random_code(f16));
    }
  kernel<<<1, warps * 32>>>(results, problems, steps, STEPS);
  finish();
  for (int place = 0; place < warps * M * N; place++) {
    int own = place / (M * N), i = place / N % M, j = place % N;
    double sum = 0;
    for (int k = 0; k < K; k++) {
      if (scale && k % STEP == 0) sum *= scale(i, k / STEP);
      if (steps.of[own] >> k / STEP & 1) sum += (float)problems[own].a[i][k] * (float)problems[own].b[k][j];
    }
    expect_sum(name, f32, results[own].d[i][j], sum);
  }
  OK(cudaFree(problems));
  OK(cudaFree(results));
}

int main() {
  const Steps ALL = {{15, 15, 15, 15}};
  for (int warps : {1, 3, 4}) {
    for (Steps steps : {ALL, Steps{{0, 15, 15, 0}}, Steps{{0, 0, 15, 15}}}) check("guarded", guarded, warps, steps);
    for (Steps steps : {ALL, Steps{{5, 14, 0, 9}}, Steps{{15, 3, 6, 7}}}) check("parting", parting, warps, steps);
    check("two_sides", two_sides, warps, ALL);
    check("edited", edited, warps, ALL, [](int row, int step) { return step == 1 && row % 8 < 2 ? 0.0 : 1.0; });
    check("in_turns", in_turns, warps, ALL);
    check("pipelined", pipelined, warps, ALL);
    check("scaled", scaled, warps, ALL, [](int row, int step) { return step == 2 ? row + 1.0 : 1.0; });
    check_scaled_halves(warps);
  }
  return verdict();
}
