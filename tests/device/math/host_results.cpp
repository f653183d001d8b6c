// Prints results of the standard library, which must not depend on whether this file is compiled as CUDA.
#include <algorithm>
#include <cerrno>
#include <cmath>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <limits>
#include <math.h>

template <class T> static void show(T x) { printf("%zu %La\n", sizeof x, (long double)x); }

template <class T> static void show(std::complex<T> z) {
  show(z.real());
  show(z.imag());
}

template <class T> static void show_all(T one) {
  const T infinity = std::numeric_limits<T>::infinity();
  for (const T x : {one / 3, -one * 700, std::numeric_limits<T>::max() / 2, -T(0) * one, infinity}) {
    show(sin(x)), show(std::exp(x)), show(abs(x)), show(std::pow(x, 3)), show(std::erf(x)), show(fmod(x, 7));
    show(std::max(x, T(NAN))), show(x * x + one / 7);
    const std::complex<T> z(x, one / 7), w(-one, x);
    show(sqrt(w)), show(exp(z)), show(log(z)), show(tan(w)), show(pow(z, w)), show(abs(w)), show(z / w), show(z * w);
  }
}

int main(int argc, char **) {
  show_all(float(argc));
  show_all(double(argc));
  show_all((long double)argc);
  errno = 0;
  show(std::isnan(log(-argc)));
  show(errno);
}
