// Fragments that CUDA does not have are refused with a reason.
// RUN: not %cuda -fsyntax-only --cuda-device-only --offload-arch=gfx942 %s 2>&1 | FileCheck %s
#include <mma.h>
using namespace nvcuda::wmma;

__global__ void refused(const half *memory) {
  // CHECK: wmma has no fragment of this shape and type
  fragment<matrix_a, 16, 16, 8, half, row_major> too_shallow;
  // CHECK: matrix_a and matrix_b are row_major or col_major
  fragment<matrix_b, 16, 16, 16, half> no_layout;

  fragment<matrix_a, 16, 16, 16, signed char, row_major> a;
  fragment<matrix_b, 16, 16, 16, signed char, row_major> b;
  fragment<accumulator, 16, 16, 16, half> c;
  // CHECK-DAG: to load an accumulator, pass mem_row_major or mem_col_major
  load_matrix_sync(c, memory, 16);
  // CHECK-DAG: these factors can't add up in this type of accumulator
  mma_sync(c, a, b, c);
}
