// The device API gives cuRAND's numbers. The known answers are what cuRAND 10.4's own header gives when it is
// compiled for the host, except for Philox's block, which is a published vector of Random123.
#include "tests/support/check.h"
#include <curand_kernel.h>

static_assert(sizeof(curandState) == 48 && sizeof(curandStateMRG32k3a) == 48, "");
static_assert(sizeof(curandStatePhilox4_32_10_t) == 64 && alignof(curandStatePhilox4_32_10_t) == 16, "");

// The device's sine and cosine of a float are the fast ones.
constexpr double EXACT = 0, FLOAT = 1e-5, DOUBLE = 1e-14;

struct Results {
  int generator, count;
  struct {
    double got, tolerance, want;
    int line;
  } rows[40];

  __device__ void add(double got, double tolerance, double want, int line = __builtin_LINE()) {
    rows[count++] = {got, tolerance, want, line};
  }
  __device__ void add(double got, double tolerance, const double (&wants)[3], int line = __builtin_LINE()) {
    add(got, tolerance, wants[generator], line);
  }
};

template <class Vector> __device__ double weigh(Vector v) { return v.x + 0.5 * v.y + 0.25 * v.z + 0.125 * v.w; }

__device__ void own_forms(curandState &, Results *) {}

__device__ void own_forms(curandStatePhilox4_32_10_t &state, Results *results) {
  results->add(weigh(curand4(&state)), EXACT, 3328387726);
  results->add(weigh(curand4((curand(&state), &state))), EXACT, 4307728459.75);
  results->add(weigh(curand4((curand(&state), &state))), EXACT, 3598067297.5);
  results->add(weigh(curand4((curand(&state), &state))), EXACT, 5291715513.75);
  results->add(weigh(curand_uniform4(&state)), EXACT, 0.9137285985052586);
  results->add(curand_uniform2_double(&state).y, EXACT, 0.8625858582345629);
  results->add(weigh(curand_uniform4_double(&state)), DOUBLE, 0.7722712644201429);
  results->add(weigh(curand_normal4(&state)), FLOAT, 0.6376212);
  results->add(weigh(curand_normal4_double(&state)), DOUBLE, -1.6427869508353983);
  results->add(weigh(curand_log_normal4(&state, 0.5, 0.25)), FLOAT, 3.444863);
  results->add(weigh(curand_log_normal4_double(&state, 0.5, 0.25)), DOUBLE, 3.4196555928747423);
  results->add(weigh(curand_poisson4(&state, 7)), EXACT, 15.875);
  results->add(weigh(curand_poisson4(&state, 7000)), EXACT, 13148.75);
  const uint4 block = curand_Philox4x32_10({0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344}, {0xa4093822, 0x299f31d0});
  results->add(weigh(block), EXACT, weigh(uint4{0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}));
}

__device__ void own_forms(curandStateMRG32k3a_t &state, Results *results) {
  results->add((skipahead_subsequence(123456789, &state), curand(&state)), EXACT, 645906399);
}

template <class State> __global__ void draw(Results *results) {
  State state;
  curand_init(0x0123456789abcdef, 1000003, 777, &state);
  results->add(curand(&state), EXACT, {3577414006, 430511320, 4140929782});
  results->add(curand_uniform(&state), EXACT, {0.8649601936340332, 0.2669534981250763, 0.5713162422180176});
  results->add(curand_uniform_double(&state), EXACT, {0.8922395185421774, 0.09777958202175796, 0.8460287320939837});
  results->add(curand_normal(&state), FLOAT, {-0.9677647, -0.9504234, 0.9930422});
  results->add(curand_normal_double(&state), DOUBLE, {-1.054474313765375, 1.6380224130623833, -0.40517555176017844});
  results->add(curand_normal(&state), FLOAT, {-0.881097, 1.478548, 0.6781322});
  results->add(curand_normal_double(&state), DOUBLE, {0.6847852609385909, 1.0269396253388603, -1.1040971241475876});
  results->add(curand_normal2(&state).y, FLOAT, {0.6010295, 1.268211, -0.964923});
  results->add(curand_normal2_double(&state).y, DOUBLE,
               {-0.18619563776778228, -0.4899726749847954, -0.8901273306376752});
  results->add(curand_normal(&state), FLOAT, {0.2966666, -0.9308826, 0.4695392});
  results->add(curand_log_normal(&state, 0.5, 0.25), FLOAT, {1.894828, 1.810001, 1.708092});
  results->add(curand_log_normal(&state, 0.5, 0.25), FLOAT, {2.096162, 1.385107, 0.9269827});
  results->add(curand_log_normal_double(&state, 0.5, 0.25), DOUBLE,
               {2.1595125721973893, 1.487620436681758, 1.1926260607019135});
  results->add(curand_log_normal2(&state, 0.5, 0.25).y, FLOAT, {1.439596, 2.557741, 1.543718});
  results->add(curand_log_normal2_double(&state, 0.5, 0.25).x, DOUBLE,
               {1.9700074540919357, 1.6050754214908434, 1.7167558481171674});
  results->add(curand_poisson(&state, 20), EXACT, {18, 16, 17});
  results->add(curand_poisson(&state, 5000), EXACT, {4988, 4974, 4952});
  results->add((skipahead(~0ull, &state), curand(&state)), EXACT, {2518616523, 330552736, 855948727});
  results->add((skipahead_sequence(~0ull, &state), curand(&state)), EXACT, {1770280062, 2378010303, 3245384947});
  own_forms(state, results);
}

// The lanes of a warp jump by different amounts.
template <class State> __global__ void start(State *states) {
  const unsigned long long i = threadIdx.x;
  curand_init(i, 0x1234567 * i * i * i * i, i % 3 ? i * 0xfedcba9876543 : i, &states[i]);
}

template <class State> __global__ void first_words(State *states, unsigned *words) {
  words[threadIdx.x] = curand(&states[threadIdx.x]);
}

template <class State> static void check(int generator, unsigned want_hash) {
  Results *results = zeroed<Results>(1);
  State *states = zeroed<State>(64);
  unsigned *words = zeroed<unsigned>(64), hash = 0;
  results->generator = generator;
  draw<State><<<1, 1>>>(results);
  start<<<1, 64>>>(states);
  first_words<<<1, 64>>>(states, words);
  finish();
  for (int i = 0; i < 64; i++) hash = hash * 31 + words[i];
  EQ(hash, want_hash);
  EQ(results->count > 0, true);
  for (int i = 0; i < results->count; i++) {
    const auto &row = results->rows[i];
    if (fabs(row.got - row.want) <= row.tolerance) continue;
    printf("line %d: generator %d gives %.17g, not %.17g\n", row.line, generator, row.got, row.want);
    failures++;
  }
}

// The last word shows that the rejections have used as many words as cuRAND's.
template <class State> __global__ void reject(unsigned *hash) {
  State state;
  curand_init(1234, 5, 0, &state);
  for (int i = 0; i < 150; i++) *hash = *hash * 31 + curand_poisson(&state, i < 50 ? 64 : i < 100 ? 300.5 : 4000);
  *hash = *hash * 31 + curand(&state);
}

struct Counts {
  unsigned hashes[3], first[3], by_normal[2];
  uint4 rejected, looked_up, by_normals[2];
};

__global__ void count(curandDiscreteDistribution_t small, curandDiscreteDistribution_t large, Counts *counts) {
  curandState xorwow;
  curandStateMRG32k3a_t mrg;
  curandStatePhilox4_32_10_t philox;
  curand_init(0, 0, 0, &xorwow), curand_init(0, 0, 0, &mrg), curand_init(0, 0, 0, &philox);
  curandStatePhilox4_32_10_t twin = philox;
  counts->first[0] = curand_discrete(&xorwow, small);
  counts->first[1] = curand_discrete(&philox, small);
  counts->first[2] = curand_discrete(&mrg, small);
  counts->looked_up = curand_discrete4(&twin, small);
  twin = philox;
  counts->by_normal[0] = curand_discrete(&philox, large), counts->by_normals[0] = curand_discrete4(&philox, large);
  counts->by_normal[1] = curand_poisson(&twin, 5000), counts->by_normals[1] = curand_poisson4(&twin, 5000);
  curand_init(1234, 5, 0, &philox);
  counts->rejected = curand_poisson4(&philox, 300);
}

// The known answers of curand_discrete are what cuRAND's host generator makes of the same words.
static void check_poisson() {
  curandDiscreteDistribution_t small = nullptr, large = nullptr;
  Counts *counts = zeroed<Counts>(1);
  EQ(curandCreatePoissonDistribution(100, &small) || curandCreatePoissonDistribution(5000, &large), 0);
  reject<curandState><<<1, 1>>>(&counts->hashes[0]);
  reject<curandStatePhilox4_32_10_t><<<1, 1>>>(&counts->hashes[1]);
  reject<curandStateMRG32k3a_t><<<1, 1>>>(&counts->hashes[2]);
  count<<<1, 1>>>(small, large, counts);
  finish();
  const unsigned hashes[] = {1853957899u, 592318346u, 3540664664u}, first[] = {95, 104, 82};
  const uint4 rejected = {300, 293, 285, 270}, looked_up = {104, 90, 95, 98};
  for (int i = 0; i < 3; i++) {
    EQ(counts->hashes[i], hashes[i]);
    EQ(counts->first[i], first[i]);
  }
  EQ(memcmp(&counts->rejected, &rejected, sizeof rejected), 0);
  EQ(memcmp(&counts->looked_up, &looked_up, sizeof looked_up), 0);
  EQ(counts->by_normal[0], counts->by_normal[1]);
  EQ(memcmp(&counts->by_normals[0], &counts->by_normals[1], sizeof(uint4)), 0);
  EQ(curandDestroyDistribution(small) || curandDestroyDistribution(large), 0);
}

int main() {
  check<curandState>(0, 1753200592u);
  check<curandStatePhilox4_32_10_t>(1, 1711287483u);
  check<curandStateMRG32k3a_t>(2, 1103663772u);
  check_poisson();
  return verdict();
}
