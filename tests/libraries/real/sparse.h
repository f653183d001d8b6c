// Sparse matrices on the device, made from the entries of a dense one that are not zero.
#pragma once
#include "harness.h"
#include <cusparse.h>

// A pattern with an uneven number of entries in each row, and a whole diagonal.
template <class T> Matrix random_sparse(int rows, int columns) {
  return random_matrix<T>(rows, columns).map([](int i, int j, Number x) {
    return i == j ? x + 8.0 : (i * 3 + j * j) % 4 < 2 ? x : 0;
  });
}

inline Matrix flattened(const Matrix &a) { return column_of(a.values); }

// By rows of square blocks, each of which is stored by rows. With a side of one it is CSR, and has COO's rows too.
template <class T, class Index = int> struct Compressed {
  int rows, columns, side, base, entries = 0;
  Index *offsets, *indices, *row_indices;
  T *values;

  Compressed(const Matrix &a, int base = 0, int side = 1)
      : rows(a.rows / side), columns(a.columns / side), side(side), base(base), offsets(allocate<Index>(rows + 1)),
        indices(allocate<Index>(a.values.size())), row_indices(allocate<Index>(a.values.size())),
        values(allocate<T>(a.values.size())) {
    offsets[0] = base;
    for (int i = 0; i < rows; offsets[++i] = entries + base)
      for (int j = 0; j < columns; j++) {
        const Matrix block = a.block(i * side, j * side, side, side);
        if (block.norm() == 0) continue;
        for (int k = 0; k < side * side; k++)
          values[entries * side * side + k] = narrowed<T>(block(k / side, k % side));
        row_indices[entries] = i + base, indices[entries++] = j + base;
      }
  }

  Matrix get() const {
    Matrix a = filled(rows * side, columns * side);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < rows; i++)
      for (Index slot = offsets[i] - base; slot < offsets[i + 1] - base; slot++)
        for (int k = 0; k < side * side; k++)
          a(i * side + k / side, (int)(indices[slot] - base) * side + k % side) +=
              widened(values[slot * side * side + k]);
    return a;
  }
  operator Matrix() const { return get(); }

  // Leaves the same matrix, with each row's entries in the opposite order.
  void reverse_rows() {
    for (int i = 0; i < rows; i++) {
      std::reverse(indices + offsets[i] - base, indices + offsets[i + 1] - base);
      std::reverse(values + offsets[i] - base, values + offsets[i + 1] - base);
    }
  }
};

template <class Index> Matrix list_of(const Index *list, int count) {
  OK(cudaDeviceSynchronize());
  return column_of(std::vector<double>(list, list + count));
}
