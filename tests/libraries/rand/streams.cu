// A device generator works in its stream, never waits for it, can be captured, and gives a host generator's numbers.
// An argument sets the number of random calls.
#include "tests/support/check.h"
#include <curand.h>
#include <math.h>
#include <vector>

constexpr size_t LANES = 4096, ROOM = 3 * LANES; // XORWOW's lanes.
static unsigned *out;
static cudaStream_t stream;

struct Pair {
  curandGenerator_t device, host;
  std::vector<unsigned> wanted = std::vector<unsigned>(2 * ROOM);

  explicit Pair(curandRngType_t type = CURAND_RNG_PSEUDO_XORWOW) {
    EQ(curandCreateGenerator(&device, type) || curandCreateGeneratorHost(&host, type), 0);
    EQ(curandSetStream(device, stream), 0);
  }
  Pair(const Pair &) = delete;
  ~Pair() { EQ(curandDestroyGenerator(device) || curandDestroyGenerator(host), 0); }

  template <class Call> void both(Call call) { EQ(call(device, out) || call(host, wanted.data()), 0); }

  void seed(unsigned long long seed) {
    both([=](curandGenerator_t g, void *) { return curandSetPseudoRandomGeneratorSeed(g, seed); });
  }

  template <class T = unsigned> void compare(size_t count, double tolerance = 0) {
    finish();
    for (size_t i = 0; i < count; i++) NEAR(((T *)out)[i], ((T *)wanted.data())[i], tolerance);
  }
};

__global__ void hold(volatile int *go) {
  while (!*go) {
  }
}

// Even the first use, a new seed and a new lambda return while the stream is held.
static void check_no_wait() {
  Pair pair;
  int *go;
  OK(cudaMallocHost(&go, sizeof *go));
  *go = 0;
  hold<<<1, 1, 0, stream>>>(go);
  pair.both([](curandGenerator_t g, unsigned *to) { return curandGenerate(g, to, 64); });
  pair.seed(7);
  pair.both([](curandGenerator_t g, unsigned *) { return curandGenerateSeeds(g); });
  pair.both([](curandGenerator_t g, unsigned *to) { return curandGeneratePoisson(g, to + 64, 64, 1999); });
  pair.both([](curandGenerator_t g, unsigned *to) { return curandGeneratePoisson(g, to + 128, 64, 3); });
  EQ(cudaStreamQuery(stream), cudaErrorNotReady);
  *(volatile int *)go = 1;
  pair.compare(192);
  OK(cudaFreeHost(go));
}

// The capture is the generator's first use. Each launch goes on where the lanes are, and follows a later seed.
static void check_graph() {
  Pair pair;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  const auto draw = [](curandGenerator_t g, unsigned *to) {
    return curandGeneratePoisson(g, to, LANES, 20) || curandGenerate(g, to + LANES, LANES);
  };
  const auto launch = [&] {
    OK(cudaGraphLaunch(executable, stream));
    EQ(draw(pair.host, pair.wanted.data()), 0);
    pair.compare(2 * LANES);
  };
  out[0] = 1234;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  EQ(draw(pair.device, out), 0);
  OK(cudaStreamEndCapture(stream, &graph));
  finish();
  EQ(out[0], 1234);
  OK(cudaGraphInstantiate(&executable, graph));
  launch();
  for (int i = 0; i < 2; i++) {
    pair.both([](curandGenerator_t g, unsigned *to) { return curandGeneratePoisson(g, to, LANES, 500); });
    pair.compare(LANES);
    launch();
  }
  pair.seed(9);
  pair.both([](curandGenerator_t g, unsigned *) { return curandSetGeneratorOffset(g, 0) || curandGenerateSeeds(g); });
  launch();
  OK(cudaGraphExecDestroy(executable));
  OK(cudaGraphDestroy(graph));
}

// The device's logarithms and sines have other last bits, which can move a large Poisson number by one.
static void random_call(Pair &pair, unsigned kind, size_t n, double lambda) {
  pair.both([=](curandGenerator_t g, void *to) {
    switch (kind) {
    case 0: return curandGenerate(g, (unsigned *)to, n);
    case 1: return curandGenerateUniform(g, (float *)to, n);
    case 2: return curandGenerateUniformDouble(g, (double *)to, n / 2);
    case 3: return curandGeneratePoisson(g, (unsigned *)to, n, lambda);
    case 4: return curandGeneratePoisson(g, (unsigned *)to, n, 2000 + lambda);
    case 5: return curandGenerateNormal(g, (float *)to, n / 2 * 2, 1, 0.5f);
    case 6: return curandGenerateLogNormalDouble(g, (double *)to, n / 2 * 2, 0, 0.25);
    default: return curandSetGeneratorOffset(g, n * n * n);
    }
  });
  if (kind <= 4) pair.compare(kind == 2 ? n / 2 * 2 : n, kind == 4);
  if (kind == 5) pair.compare<float>(n / 2 * 2, 1e-6);
  if (kind == 6) pair.compare<double>(n / 2 * 2, 1e-14);
}

static void check_random_calls(curandRngType_t type, int count) {
  Pair pair(type);
  for (int i = 0; i < count; i++)
    random_call(pair, rand() % 8, 1 + rand() % (i % 8 ? 70 : ROOM), (1 + rand() % 19999) / 10.);
}

static void check_other_device() {
  Pair pair;
  EQ(curandSetStream(pair.device, 0) || curandGenerate(pair.device, out, 1), 0);
  OK(cudaSetDevice(1));
  EQ(curandGenerate(pair.device, out, 1), CURAND_STATUS_LAUNCH_FAILURE);
  OK(cudaSetDevice(0));
}

// Destroying a generator after a reset must not free what now has its old address.
static void check_reset() {
  {
    Pair pair;
    EQ(curandGenerate(pair.device, out, 1), 0);
    OK(cudaDeviceReset());
    OK(cudaStreamCreate(&stream));
    out = zeroed<unsigned>(2 * ROOM);
  }
  check_random_calls(CURAND_RNG_PSEUDO_XORWOW, 2);
}

int main(int argc, char **argv) {
  int devices = 0;
  OK(cudaGetDeviceCount(&devices));
  out = zeroed<unsigned>(2 * ROOM);
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  srand(argc);
  const int first = rand();
  srand(argc);
  check_no_wait();
  EQ(rand(), first); // Compiling the kernels has left the program's generator alone.
  check_graph();
  for (curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_PHILOX4_32_10, CURAND_RNG_PSEUDO_MRG32K3A})
    check_random_calls(type, argc > 1 ? atoi(argv[1]) : 40);
  if (devices > 1) check_other_device();
  check_reset();
  return verdict();
}
