// As with nvcc, a deduction guide may name an execution space. Everything else keeps its own.
// RUN: %cuda --offload-arch=gfx942 -fsyntax-only -Xclang -verify -Xclang -verify-ignore-unexpected=note %s
#ifndef __clang_analyzer__ // clang-tidy can't load the plugin.
template <class T> struct Box {
  __device__ Box(T) {}
};
__host__ Box(char) -> Box<int>;
__device__ explicit Box(short) -> Box<int>;
__host__ __device__ Box(float) -> Box<double>;

template <class T> auto __host__ __device__ size_of(T) -> int { return sizeof(T); }
auto __device__ boxed(int value) -> Box<int> { return Box(value); }

__global__ void kernel() {
  boxed(size_of(1));
  Box box(1.0f);
  static_assert(__is_same(decltype(box), Box<double>));
  [] __host__ __device__(int x) -> int { return x; }(1);
}

void on_host() { Box<int> box(1); } // expected-error {{no matching constructor}}
#endif
