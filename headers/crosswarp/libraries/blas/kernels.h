// The helper kernels that scale, add and copy the matrices of a staged call.
#pragma once
#include <crosswarp/libraries/blas/library.h>
#include <crosswarp/libraries/common/helpers.h>

// `__crosswarp_matrices` is a batch by columns. They lie `stride` elements apart, or where an array of pointers says.
// With a negative step, only the triangle that is written is stored, packed.
//
// A sum is to = alpha from + beta to. With no `from` that term is zero, no alpha stands for one, and no beta for zero.
// Only the part `fill` is written. A mirrored sum adds the first term's transpose too. In a Hermitian one that is
// conjugated, and the diagonal is real. An adjoint one takes the conjugate transpose of `from`.
// clang-format off
#define __CROSSWARP_BLAS_SUM \
  typedef struct { \
    __crosswarp_address at; \
    int64_t step, stride; \
    int type, is_array; \
  } __crosswarp_matrices; \
  struct __crosswarp_blas_sum { \
    __crosswarp_matrices from, to; \
    int64_t rows, columns, count; \
    __crosswarp_address alpha, beta; \
    int alpha_type, beta_type, fill, is_mirrored, is_hermitian, is_adjoint; \
  };
__CROSSWARP_BLAS_SUM

// A term whose scalar is zero is not read, since it may hold NaNs.
__CROSSWARP_HELPER(blas_adder, __CROSSWARP_SOURCE_OF(__CROSSWARP_BLAS_SUM),
  typedef struct __crosswarp_blas_sum task;
  typedef __crosswarp_matrices matrices;
  enum { LOWER, UPPER };
  static unsigned long find(matrices m, long batch) { return m.is_array ? ((global unsigned long *)m.at)[batch] : m.at; }
  static long place(task s, matrices m, long row, long column, long batch) {
    if (m.step >= 0) return row + column * m.step + batch * m.stride;
    return row + column * (s.fill == UPPER ? column + 1 : 2 * s.rows - column - 1) / 2;
  }
  static number term(task s, number scalar, matrices m, int is_adjoint, long row, long column, long batch) {
    if (!m.at || is_zero(scalar)) return 0;
    const long i = is_adjoint ? place(s, m, column, row, batch) : place(s, m, row, column, batch);
    return times(scalar, conjugate_if(is_adjoint, load(find(m, batch), m.type, i)));
  }
  static void run(task s, long i) {
    const number alpha = s.alpha ? load(s.alpha, s.alpha_type, 0) : (number)(1, 0);
    const number beta = s.beta ? load(s.beta, s.beta_type, 0) : (number)(0, 0);
    const long row = i % s.rows, column = i / s.rows % s.columns, batch = i / s.rows / s.columns;
    if ((s.fill == LOWER && row < column) || (s.fill == UPPER && row > column)) return;
    number x = term(s, alpha, s.from, s.is_adjoint, row, column, batch);
    if (!is_zero(beta)) x += term(s, beta, s.to, 0, row, column, batch);
    if (s.is_mirrored) x += conjugate_if(s.is_hermitian, term(s, alpha, s.from, 0, column, row, batch));
    if (s.is_hermitian && row == column) x.y = 0;
    store(find(s.to, batch), s.to.type, place(s, s.to, row, column, batch), x);
  })

// Fills an array of 64-bit numbers with a progression.
#define __CROSSWARP_BLAS_PROGRESSION struct __crosswarp_progression { __crosswarp_address list; int64_t first, step; };
__CROSSWARP_BLAS_PROGRESSION
__CROSSWARP_HELPER(blas_lister, __CROSSWARP_SOURCE_OF(__CROSSWARP_BLAS_PROGRESSION),
  typedef struct __crosswarp_progression task;
  static void run(task t, long i) { ((global long *)t.list)[i] = t.first + i * t.step; })
// clang-format on
