#include "kernels/softmax.h"
#include <cmath>
#include <cstdio>

int main() {
  float values[] = {1000, 1000 + std::log(3.0F)};
  const char *error = softmax(values, 2);
  std::printf("%s: %g %g\n", error ? error : "done", values[0], values[1]);
  return error || !(std::fabs(values[0] - 0.25F) < 1e-4F && std::fabs(values[1] - 0.75F) < 1e-4F);
}
