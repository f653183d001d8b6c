// Code that clang takes only after a repair of its tokens means what it means to nvcc.
// Parses only with the plugin.
#include "tests/support/check.h"
#include <cooperative_groups.h>

// The headers keep their own.
constexpr int warpSize = 16;

template <int Width> struct Tile {
  template <int Step> __device__ int at(int i) const { return (i * Step) + Width; }
  template <int Step> static __device__ int scaled(int i) { return i * Step; }
};
#define AT_FOUR(tile, i) (tile).at<4>(i)
template <int Width> __device__ int use_tile(int i) {
  const Tile<Width> tile, *pointer = &tile;
  return AT_FOUR(tile, i) + pointer->at<2>(i) + Tile<Width>::scaled<100>(i);
}

struct Holder {
  struct Item {
    int value;
    __device__ explicit Item(int value) : value(value) {}
  };
};
template <class T> __device__ int use_item(int i) { return T::Item(i).value + T::Item(2 * i).value; }

struct Queue;
template <int Size> __device__ int room(Queue *queue) { return Size - queue->used; }
template <class T> struct Buffer {
  __device__ int left(Queue *queue) { return 10 - queue->used; }
// nvcc takes it only when it compiles for the device alone.
#if defined(__CROSSWARP__) || defined(__CUDA_ARCH__)
  void never_called() { no_such_kernel<<<1, 1>>>(sizeof(T)); }
#endif
};
struct Queue {
  int used;
};

namespace outer {
namespace inner {
template <class T> __device__ T sum(T a);
}
} // namespace outer
template <class T> __device__ T outer::inner::sum(T a, T b) { return a + b; }

enum Colour { RED, GREEN };
constexpr Colour BEYOND = static_cast<Colour>(5);
struct Packed {
  Colour colour : 1;
};

struct Board {
  int slots[4];
};
struct Best {
  int score = 7;
};
extern __shared__ Board board;
namespace {
__shared__ Best bests[2];
}
static __shared__ Best best;

template <int Count> __device__ int unrolled(int n) {
  int total = 0;
#pragma unroll Count
  for (int i = 0; i < n; i++) total += i;
#pragma unroll - 1
  for (int i = 0; i < n; i++) total += i;
  return total;
}

template <class T> __device__ T twice(T value) { return value + value; }
template __host__ __device__ int twice(int);

#ifdef __CUDA_ARCH__
constexpr int depth = 3;
__device__ int deeper(int depth = depth + 1) { return depth; }
template <class T> __device__ int low_bits(T value) { return (int)value; }
#endif

__global__ void on_device(int *out) {
#ifdef __CUDA_ARCH__
  Queue queue = {3};
  unsigned a, b;
  asm("mov.u32 %0, %2; add.u32 %1, %2, %3;" : "=r"(a) "=r"(b) : "r"(5) "r"(6));
  board.slots[1] = 20;
  best.score = bests[1].score = 1;
  const int values[] = {
      use_tile<1>(3) + use_item<Holder>(1000),
      room<8>(&queue) + Buffer<int>().left(&queue),
      outer::inner::sum(1, 2),
      BEYOND + Packed{GREEN}.colour,
      board.slots[1] + best.score + bests[1].score,
      unrolled<-2>(4),
      twice(4),
      deeper(),
      low_bits((char *)0x500000007) + low_bits(-2.5F) + reinterpret_cast<int>((char *)0x10) + int((char *)0x20),
      (out > 0) + (0 < (int *)nullptr),
      int(a * b),
      warpSize + (int)cooperative_groups::tiled_partition<32>(cooperative_groups::this_thread_block()).ballot(1),
  };
  for (int value : values) *out++ = value;
#endif
}

__global__ void count(int *threads) { atomicAdd(threads, 1); }

int main(int count_of_arguments, char **) {
  int *out = zeroed<int>(13);
  const int expected[] = {3320, 12, 3, 6, 22, 12, 8, 4, 53, 1, 55, 15, 36};
  on_device<<<1, 32>>>(out);
  count<<<{2, 3}, {dim3(3, 9).x, 2}>>>(out + 12);
  finish();
  for (int i = 0; i < 13; i++) EQ(out[i], expected[i]);

  const int length = count_of_arguments + 3;
  float zeros[length] = {0.0F}, rows[length][2] = {{0}};
  int first[length] = {4, 5};
  EQ(zeros[3] + rows[3][1], 0);
  EQ((first[0] * 100) + (first[1] * 10) + first[3], 450);
  return verdict();
}
