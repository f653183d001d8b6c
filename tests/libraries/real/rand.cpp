// cuRAND's host API over every generator. The known answers are those of cuRAND 10.4's generators for the host.
#include "harness.h"
#include <curand.h>

constexpr int COUNT = 600;

// Each call, in turn, on the device and on the host.
template <class T> static void alike(const curandGenerator_t (&generators)[2], auto generate, auto... parameters) {
  const Array<T> on_device(COUNT), on_host(COUNT);
  OK(generate(generators[0], on_device, COUNT, parameters...) ||
     generate(generators[1], on_host, COUNT, parameters...));
  expect_near(on_device, on_host, std::is_integral_v<T> ? 0 : 1e-5, __LINE__);
}

static void device_and_host(curandRngType_t type) {
  subject = "generator " + std::to_string(type);
  const bool is_sobol = type > CURAND_RNG_QUASI_DEFAULT;
  curandGenerator_t generators[2] = {};
  OK(curandCreateGenerator(generators, type) || curandCreateGeneratorHost(generators + 1, type) ||
     curandSetStream(generators[0], cudaStreamPerThread));
  for (curandGenerator_t generator : generators) {
    OK(is_sobol ? curandSetQuasiRandomGeneratorDimensions(generator, 3)
                : curandSetPseudoRandomGeneratorSeed(generator, 1234));
    OK(curandSetGeneratorOrdering(generator,
                                  is_sobol ? CURAND_ORDERING_QUASI_DEFAULT : CURAND_ORDERING_PSEUDO_LEGACY) ||
       curandGenerateSeeds(generator));
  }
  if (type >= CURAND_RNG_QUASI_SOBOL64)
    alike<unsigned long long>(generators, curandGenerateLongLong);
  else
    alike<unsigned>(generators, curandGenerate);
  alike<float>(generators, curandGenerateUniform), alike<double>(generators, curandGenerateUniformDouble);
  alike<float>(generators, curandGenerateNormal, 1, 2), alike<double>(generators, curandGenerateNormalDouble, 1, 2);
  alike<float>(generators, curandGenerateLogNormal, 0, 1),
      alike<double>(generators, curandGenerateLogNormalDouble, 0, 1);
  alike<unsigned>(generators, curandGeneratePoisson, 5), alike<unsigned>(generators, curandGeneratePoisson, 300);
  OK(curandDestroyGenerator(generators[0]) || curandDestroyGenerator(generators[1]));
}

// Any 2^k points in a row put one into each of as many equal intervals, however they are scrambled.
static void sobol(curandRngType_t type) {
  subject = "Sobol " + std::to_string(type);
  const Array<double> points(16, 3);
  curandGenerator_t generator = nullptr;
  OK(curandCreateGenerator(&generator, type) || curandSetQuasiRandomGeneratorDimensions(generator, 3) ||
     curandSetGeneratorOffset(generator, 992));
  EQ(curandGenerateUniformDouble(generator, points, 47), CURAND_STATUS_LENGTH_NOT_MULTIPLE);
  OK(curandGenerateUniformDouble(generator, points, 48) || curandDestroyGenerator(generator));
  for (int dimension = 0; dimension < 3; dimension++) {
    unsigned intervals = 0;
    for (int i = 0; i < 16; i++) intervals |= 1U << (int)(points.get()(i, dimension).real() * 16);
    EQ(intervals, 0xffff);
  }
  if (type == CURAND_RNG_QUASI_SOBOL32 || type == CURAND_RNG_QUASI_SOBOL64)
    SAME(float, points.get().block(8, 0, 1, 3).transposed(),
         std::ldexp(1, -32) * column_of<double>({943718400, 415236096, 2227175424}));
}

static void tables() {
  subject = "tables";
  curandDirectionVectors32_t *narrow = nullptr;
  curandDirectionVectors64_t *wide = nullptr;
  unsigned *narrow_constants = nullptr;
  unsigned long long *wide_constants = nullptr;
  curandDiscreteDistribution_t poisson = nullptr;
  double lambda = 0;
  int version = 0, major = 0;
  OK(curandGetDirectionVectors32(&narrow, CURAND_DIRECTION_VECTORS_32_JOEKUO6) || narrow[1][2] != 0xa0000000);
  OK(curandGetDirectionVectors64(&wide, CURAND_DIRECTION_VECTORS_64_JOEKUO6) ||
     wide[19999][31] >> 32 != narrow[19999][31]);
  OK(curandGetScrambleConstants32(&narrow_constants) || curandGetScrambleConstants64(&wide_constants));
  EQ(narrow_constants[0] != narrow_constants[1] && wide_constants[0] != wide_constants[1], true);
  OK(curandCreatePoissonDistribution(7, &poisson) || cudaMemcpy(&lambda, poisson, sizeof lambda, cudaMemcpyDefault) ||
     lambda != 7 || curandDestroyDistribution(poisson));
  OK(curandGetVersion(&version) || curandGetProperty(MAJOR_VERSION, &major) || version / 1000 != major);
}

int main() {
  for (const curandRngType_t type : {CURAND_RNG_PSEUDO_XORWOW, CURAND_RNG_PSEUDO_MTGP32}) device_and_host(type);
  for (int type = CURAND_RNG_QUASI_SOBOL32; type <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64; type++)
    device_and_host((curandRngType_t)type), sobol((curandRngType_t)type);
  tables();
  return verdict();
}
