// The default argument names the class's constant, which has the parameter's own name. Only nvcc's device pass takes
// it.
// Parses only with the plugin.
#ifdef __CUDA_ARCH__
struct Big {
  static const int n = 8;
  static __device__ int twice(int n = n) { return 2 * n; }
};
#endif
__global__ void k(int *o) {
#ifdef __CUDA_ARCH__
  *o = Big::twice();
#endif
}
