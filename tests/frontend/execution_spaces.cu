// Declarations of one function that name different execution spaces.
// Parses only with the plugin.
#include "tests/support/check.h"

struct Members {
  __device__ int bare_definition();
  int bare_declaration();
  __host__ __device__ int narrower_definition();
  __host__ __device__ static int both(int x);
  template <class T> __device__ T of_template(T x);
};
int Members::bare_definition() { return __popc(7); }
__device__ int Members::bare_declaration() { return __popc(15); }
__device__ int Members::narrower_definition() { return 5; }
int Members::both(int x) { return x + 1; }
template <class T> T Members::of_template(T x) { return x + __popc(1); }

template <class T> struct Box {
  __host__ __device__ explicit Box(T value);
  __host__ __device__ ~Box();
  __device__ T get() const;
  T value;
};
template <class T> Box<T>::Box(T value) : value(value) {}
template <class T> Box<T>::~Box() {}
template <class T> T Box<T>::get() const { return value; }

int widened_later(int x);
static int host_use_before() { return widened_later(1); }
__host__ __device__ int widened_later(int x) { return x + 10; }

__host__ __device__ int wide_at_first(int x);
int wide_at_first(int x) { return x + 20; }

class Secret {
  int value = 6;
  friend int on_both(const Secret &secret);
  friend int on_device(const Secret &secret);
};
__host__ __device__ int on_both(const Secret &secret) { return secret.value; }
__device__ int on_device(const Secret &secret) { return secret.value + 1; }

template <class T> __device__ T of_device(T x) { return x; }
template <> int of_device<int>(int x) { return 2 * x; }
template <class T> __host__ __device__ T of_both(T x) { return x; }
template <> __device__ int of_both<int>(int x) { return 3 * x; }
template <> long of_both<long>(long x) { return 4 * x; }
template short of_both<short>(short);
template __device__ char of_both<char>(char);
template __host__ __device__ float of_both<float>(float);
template <class T> __host__ __device__ int operator-(const Box<T> &box) { return -box.value; }
template int operator-(const Box<int> &);

struct Defaulted {
  __device__ Defaulted() = default;
  __host__ Defaulted(const Defaulted &) = default;
  int value = 8;
};

__global__ void call_all(int *out) {
  Members members;
  Defaulted defaulted, copy = defaulted;
  const int results[] = {members.bare_definition(),
                         members.bare_declaration(),
                         members.narrower_definition(),
                         Members::both(1),
                         members.of_template(8),
                         Box<int>(9).get(),
                         widened_later(1),
                         wide_at_first(1),
                         on_both(Secret()),
                         on_device(Secret()),
                         of_device(5),
                         of_both(5),
                         (int)of_both(5L),
                         of_both((short)5),
                         -Box<int>(2),
                         copy.value};
  memcpy(out, results, sizeof results);
}

int main() {
  const int expected[] = {3, 4, 5, 2, 9, 9, 11, 21, 6, 7, 10, 15, 20, 5, -2, 8};
  int *out = zeroed<int>(16);
  call_all<<<1, 1>>>(out);
  finish();
  for (int i = 0; i < 16; i++) EQ(out[i], expected[i]);
  EQ(Members::both(1), 2);
  EQ(host_use_before(), 11);
  EQ(wide_at_first(1), 21);
  EQ(on_both(Secret()), 6);
  EQ(of_both(5L), 20);
  EQ(-Box<int>(2), -2);
  EQ(Defaulted().value, 8);
  return verdict();
}
