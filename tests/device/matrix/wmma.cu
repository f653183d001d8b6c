// Each shape, type and layout of nvcuda::wmma, and PTX's spelling of it, against a scalar product.
#include "tests/device/matrix/numbers.h"
#include <initializer_list>
#include <mma.h>
#include <type_traits>
using namespace nvcuda::wmma;
namespace small = nvcuda::wmma::experimental::precision;

// Each warp has a square of each matrix, with room to spare in every line.
constexpr int STRIDE = 256, AREA = 32 * STRIDE;

struct Problem {
  const char *name;
  int m, n, k;
  Number factor, c, d;
  bool a_by_column, b_by_column, c_by_column;
};

using Kernel = void (*)(char *d, const char *a, const char *b, const char *c, bool c_by_column);

static size_t place(int warp, bool by_column, int row, int column) {
  return (size_t)warp * AREA + (by_column ? column * STRIDE + row : row * STRIDE + column);
}

static void check(const Problem &problem, Kernel kernel) {
  size_t count = (size_t)WARPS * AREA;
  Packed a(problem.factor, count), b(problem.factor, count), c(problem.c, count), d(problem.d, count);
  push_to_limits(c, count);
  size_t line = problem.c_by_column ? problem.n : problem.m;
  double beside = d[line];
  kernel<<<1, WARPS * 32>>>(d, a, b, c, problem.c_by_column);
  finish();
  NEAR(d[line], beside, 0);
  for (int warp = 0; warp < WARPS; warp++)
    for (int i = 0; i < problem.m; i++)
      for (int j = 0; j < problem.n; j++) {
        double sum = c[place(warp, problem.c_by_column, i, j)];
        for (int k = 0; k < problem.k; k++)
          sum += product_of(problem.name, a[place(warp, problem.a_by_column, i, k)],
                            b[place(warp, problem.b_by_column, k, j)]);
        expect_sum(problem.name, problem.d, d[place(warp, !problem.c_by_column, i, j)], sum);
      }
}

template <class T> __device__ T *own_square(T *matrices, int bits) {
  return matrices + threadIdx.x / 32 * AREA * bits / 8;
}

template <int M, int N, int K, class T, int BITS, class LayoutA, class LayoutB, class C, class D>
__global__ void multiply(char *d_memory, const char *a_memory, const char *b_memory, const char *c_memory,
                         bool c_by_column) {
  fragment<matrix_a, M, N, K, T, LayoutA> a;
  fragment<matrix_b, M, N, K, T, LayoutB> b;
  fragment<accumulator, M, N, K, C> c;
  fragment<accumulator, M, N, K, D> d;
  using Stored = typename decltype(a)::storage_element_type;
  load_matrix_sync(a, reinterpret_cast<const Stored *>(own_square(a_memory, BITS)), STRIDE);
  load_matrix_sync(b, reinterpret_cast<const Stored *>(own_square(b_memory, BITS)), STRIDE);
  load_matrix_sync(c, reinterpret_cast<const C *>(own_square(c_memory, 8 * sizeof(C))), STRIDE,
                   c_by_column ? mem_col_major : mem_row_major);
  if constexpr (BITS == 1)
    bmma_sync(d, a, b, c);
  else if constexpr (std::is_same_v<T, unsigned char>)
    mma_sync(d, a, b, c, true);
  else
    mma_sync(d, a, b, c);
  store_matrix_sync(reinterpret_cast<D *>(own_square(d_memory, 8 * sizeof(D))), d, STRIDE,
                    c_by_column ? mem_row_major : mem_col_major);
}

#define WMMA(note, m, n, k, T, type, a_layout, b_layout, C, c_type, D, d_type)                                         \
  for (bool c_by_column : {false, true})                                                                               \
  check({#m "x" #n "x" #k " " #T " " #a_layout " " #b_layout " " note, m, n, k, type, c_type, d_type,                  \
         std::is_same_v<a_layout, col_major>, std::is_same_v<b_layout, col_major>, c_by_column},                       \
        multiply<m, n, k, T, (type).bits, a_layout, b_layout, C, D>)
#define THREE_SHAPES(note, T, type, one, other, ...)                                                                   \
  WMMA(note, 16, 16, 16, T, type, one, other, __VA_ARGS__);                                                            \
  WMMA(note, 32, 8, 16, T, type, other, other, __VA_ARGS__);                                                           \
  WMMA(note, 8, 32, 16, T, type, one, one, __VA_ARGS__)

// The same in PTX. C is by row and D by column.
#define R1(x) "{" x "0}"
#define R2(x) "{" x "0, " x "1}"
#define R4(x) "{" x "0, " x "1, " x "2, " x "3}"
#define R8(x) "{" x "0, " x "1, " x "2, " x "3, " x "4, " x "5, " x "6, " x "7}"
#define PTX(name, word, shape, factor, sum, a_layout, b_layout, operation, types, A, B, C)                             \
  __global__ void name(char *d, const char *a, const char *b, const char *c, bool) {                                   \
    constexpr int FACTOR_BITS = (factor).bits, SUM_BITS = (sum).bits;                                                  \
    asm volatile("{ .reg ." word " a<8>, b<8>, c<8>;"                                                                  \
                 "wmma.load.a.sync.aligned." a_layout "." shape "." #factor                                            \
                 " " A("a") ", [%1], %4;"                                                                              \
                            "wmma.load.b.sync.aligned." b_layout "." shape ".global." #factor                          \
                            " " B("b") ", [%2], %4;"                                                                   \
                                       "wmma.load.c.sync.aligned.row." shape "." #sum                                  \
                                       " " C("c") ", [%3], %4;"                                                        \
                                                  "wmma.mma" operation ".sync.aligned." a_layout "." b_layout          \
                                                  "." shape "." types " " C("c") ", " A("a") ", " B("b") ", " C(       \
                                                      "c") ";"                                                         \
                                                           "wmma.store.d.sync.aligned.col." shape "." #sum             \
                                                           " [%0], " C("c") ", %4; }"                                  \
                 :                                                                                                     \
                 : "l"(own_square(d, SUM_BITS)), "l"(own_square(a, FACTOR_BITS)), "l"(own_square(b, FACTOR_BITS)),     \
                   "l"(own_square(c, SUM_BITS)), "r"(STRIDE)                                                           \
                 : "memory");                                                                                          \
  }

PTX(ptx_f16, "b32", "m32n8k16", f16, f16, "col", "row", "", "f16.f16", R8, R8, R4)
PTX(ptx_bf16, "b32", "m8n32k16", bf16, f32, "row", "col", "", "f32.bf16.bf16.f32", R2, R8, R8)
PTX(ptx_s8, "b32", "m16n16k16", s8, s32, "row", "row", "", "s32.s8.s8.s32.satfinite", R2, R2, R8)
PTX(ptx_tf32, "b32", "m16n16k8", tf32, f32, "col", "col", "", "f32.tf32.tf32.f32", R4, R4, R8)
PTX(ptx_f64, "f64", "m8n8k4", f64, f64, "row", "col", "", "rn.f64.f64.f64.f64", R1, R1, R2)
PTX(ptx_u4, "b32", "m8n8k32", u4, s32, "row", "col", "", "s32.u4.u4.s32", R1, R1, R2)
PTX(ptx_b1, "b32", "m8n8k128", b1, s32, "row", "col", ".and.popc", "s32.b1.b1.s32", R1, R1, R2)

// Code relies on the sizes of fragments, and on an accumulator being laid out as mma's.
static_assert(fragment<matrix_a, 16, 16, 16, half, row_major>::num_elements == 16);
static_assert(fragment<matrix_b, 32, 8, 16, __nv_bfloat16, row_major>::num_elements == 4);
static_assert(fragment<matrix_a, 8, 8, 32, small::s4, row_major>::num_storage_elements == 1);

__global__ void show_elements(float *shown, const float *matrix) {
  fragment<accumulator, 16, 16, 16, float> c;
  load_matrix_sync(c, matrix, 16, mem_row_major);
  for (int i = 0; i < c.num_elements; i++) shown[threadIdx.x * 8 + i] = c.x[i];
  fragment<matrix_a, 8, 8, 32, small::s4, row_major> nibbles;
  fill_fragment(nibbles, -3);
  shown[256] = nibbles.x[0] == (int)0xdddddddd;
  shown[257] = __float_to_tf32(1 + 0x1p-11f);
}

static void check_elements() {
  float *shown = zeroed<float>(258), *matrix = zeroed<float>(256);
  for (int i = 0; i < 256; i++) matrix[i] = (float)i;
  show_elements<<<1, 32>>>(shown, matrix);
  finish();
  for (int lane = 0; lane < 32; lane++)
    for (int i = 0; i < 8; i++)
      EQ(shown[lane * 8 + i], (lane / 4 + i / 2 % 2 * 8) * 16 + lane % 4 * 2 + i % 2 + i / 4 * 8);
  EQ(shown[256], 1);
  NEAR(shown[257], 1 + 0x1p-10, 0);
}

int main() {
  THREE_SHAPES("", half, f16, row_major, col_major, float, f32, float, f32);
  WMMA("", 16, 16, 16, half, f16, col_major, row_major, half, f16, half, f16);
  WMMA("", 32, 8, 16, half, f16, row_major, row_major, half, f16, float, f32);
  WMMA("", 8, 32, 16, half, f16, col_major, col_major, float, f32, half, f16);
  THREE_SHAPES("", __nv_bfloat16, bf16, col_major, row_major, float, f32, float, f32);
  THREE_SHAPES("", signed char, s8, row_major, col_major, int, s32, int, s32);
  THREE_SHAPES("satfinite", unsigned char, u8, col_major, row_major, int, s32, int, s32);
  WMMA("", 16, 16, 8, precision::tf32, tf32, row_major, row_major, float, f32, float, f32);
  WMMA("", 8, 8, 4, double, f64, col_major, row_major, double, f64, double, f64);
  WMMA("", 8, 8, 32, small::s4, s4, row_major, col_major, int, s32, int, s32);
  WMMA("xor", 8, 8, 128, small::b1, b1, row_major, col_major, int, s32, int, s32);

  check({"PTX f16", 32, 8, 16, f16, f16, f16, true, false, false}, ptx_f16);
  check({"PTX bf16", 8, 32, 16, bf16, f32, f32, false, true, false}, ptx_bf16);
  check({"PTX s8 satfinite", 16, 16, 16, s8, s32, s32, false, false, false}, ptx_s8);
  check({"PTX tf32", 16, 16, 8, tf32, f32, f32, true, true, false}, ptx_tf32);
  check({"PTX f64", 8, 8, 4, f64, f64, f64, false, true, false}, ptx_f64);
  check({"PTX u4", 8, 8, 32, u4, s32, s32, false, true, false}, ptx_u4);
  check({"PTX b1", 8, 8, 128, b1, s32, s32, false, true, false}, ptx_b1);
  check_elements();
  return verdict();
}
