// One type, defined per side. Host code puts it in a std::vector.
// Parses only with the plugin.
#include <vector>
#ifdef __CUDA_ARCH__
struct Field {
  unsigned v;
  __device__ Field() {}
};
#else
struct Field {
  unsigned v;
  Field() {}
};
#endif
int main() {
  std::vector<Field> a(4);
  return a.size() != 4;
}
