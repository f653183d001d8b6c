// Prices of European options: logarithms, exponentials, square roots, divisions and the error function.
#include "bench/kernels/support/harness.h"

template <class Real> __host__ __device__ Real normal_cdf(Real x) { return Real(0.5) * erfc(x * Real(-M_SQRT1_2)); }

template <class Real>
__host__ __device__ Real call_price(Real spot, Real strike, Real years, Real rate, Real volatility) {
  Real spread = volatility * sqrt(years);
  Real d = (log(spot / strike) + (rate + Real(0.5) * volatility * volatility) * years) / spread;
  return spot * normal_cdf(d) - strike * exp(-rate * years) * normal_cdf(d - spread);
}

__global__ void black_scholes(const float *spots, const float *strikes, const float *years, float *prices, float rate,
                              float volatility, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) prices[i] = call_price(spots[i], strikes[i], years[i], rate, volatility);
}

int main() {
  int n = scaled(4096);
  auto positive = [](size_t) { return 3 + 2 * random_float(); };
  Array<float> spots(n, positive), strikes(n, positive), years(n, positive), prices(n);
  return benchmark(
      [&] {
        black_scholes<<<n / 256, 256>>>(spots.device, strikes.device, years.device, prices.device, 0.02f, 0.3f, n);
      },
      [&] {
        prices.fetch();
        for (int i = 0; i < n; i++)
          expect(prices[i], call_price<double>(spots[i], strikes[i], years[i], 0.02, 0.3), 1e-5);
      });
}
