// A qualified definition of a function template has one more parameter than its declaration.
// Parses only with the plugin.
namespace n {
template <class T> __device__ T f(T a);
}
template <class T> __device__ T n::f(T a, T b) { return a + b; }
__global__ void k(int *o) { *o = n::f(1, 2); }
