// Small matrices on the host, in complex doubles: the reference for every library.
#pragma once
#include <algorithm>
#include <complex>
#include <functional>
#include <vector>

using Number = std::complex<double>;

struct Matrix {
  int rows, columns;
  std::vector<Number> values;

  Matrix(int rows, int columns, const std::function<Number(int, int)> &element) : rows(rows), columns(columns) {
    for (int column = 0; column < columns; column++)
      for (int row = 0; row < rows; row++) values.push_back(element(row, column));
  }
  Matrix(Number x) : rows(1), columns(1), values{x} {}
  Matrix(double x) : Matrix(Number(x)) {}

  Number &operator()(int row, int column = 0) { return values.at(row + (size_t)column * rows); }
  Number operator()(int row, int column = 0) const { return values.at(row + (size_t)column * rows); }

  Matrix map(const std::function<Number(int, int, Number)> &change) const {
    return {rows, columns, [&](int i, int j) { return change(i, j, (*this)(i, j)); }};
  }
  Matrix block(int row, int column, int height, int width) const {
    return {height, width, [&](int i, int j) { return (*this)(row + i, column + j); }};
  }
  Matrix first(int width) const { return block(0, 0, rows, width); }
  Matrix transposed() const {
    return {columns, rows, [&](int i, int j) { return (*this)(j, i); }};
  }
  Matrix conjugated() const {
    return map([](int, int, Number x) { return std::conj(x); });
  }
  Matrix adjoint() const { return transposed().conjugated(); }
  // The numbers are those of cuBLAS and cuSPARSE.
  Matrix after(int operation) const { return operation == 0 ? *this : operation == 1 ? transposed() : adjoint(); }
  Matrix band(int below, int above) const {
    return map([=](int i, int j, Number x) { return i - j <= below && j - i <= above ? x : 0; });
  }
  Matrix lower() const { return band(rows, 0); }
  Matrix upper() const { return band(0, columns); }
  Matrix with_unit_diagonal() const {
    return map([](int i, int j, Number x) { return i == j ? 1 : x; });
  }
  double norm() const {
    double sum = 0;
    for (const Number x : values) sum += std::norm(x);
    return std::sqrt(sum);
  }
};

inline Matrix operator+(const Matrix &a, const Matrix &b) {
  return a.map([&](int i, int j, Number x) { return x + b(i, j); });
}

inline Matrix operator*(Number factor, const Matrix &a) {
  return a.map([=](int, int, Number x) { return factor * x; });
}

inline Matrix operator*(double factor, const Matrix &a) { return Number(factor) * a; }
inline Matrix operator-(const Matrix &a, const Matrix &b) { return a + -1.0 * b; }

inline Matrix operator*(const Matrix &a, const Matrix &b) {
  return {a.rows, b.columns, [&](int i, int j) {
            Number sum = 0;
            for (int k = 0; k < std::max(a.columns, b.rows); k++) sum += a(i, k) * b(k, j);
            return sum;
          }};
}

inline Matrix filled(int rows, int columns, Number x = 0) {
  return {rows, columns, [=](int, int) { return x; }};
}

inline Matrix identity(int order) { return filled(order, order).with_unit_diagonal(); }

inline Matrix diagonal(const Matrix &vector) {
  return {vector.rows, vector.rows, [&](int i, int j) { return i == j ? vector(i) : 0; }};
}

inline Matrix side_by_side(const Matrix &a, const Matrix &b) {
  return {a.rows, a.columns + b.columns, [&](int i, int j) { return j < a.columns ? a(i, j) : b(i, j - a.columns); }};
}

// A list of numbers, as a column.
template <class T> Matrix column_of(const std::vector<T> &list) {
  return {(int)list.size(), 1, [&](int i, int) { return Number(list[i]); }};
}

// The product of LAPACK's reflections, which lie under the diagonal.
inline Matrix reflections(const Matrix &factors, const Matrix &tau) {
  Matrix q = identity(factors.rows);
  for (int i = 0; i < tau.rows; i++) {
    const Matrix v = factors.lower().with_unit_diagonal().block(0, i, factors.rows, 1);
    q = q - tau(i) * (q * v * v.adjoint());
  }
  return q;
}

// Exchanges rows by LAPACK's pivots.
inline Matrix exchanged(Matrix a, const Matrix &pivots) {
  for (int i = 0; i < pivots.rows; i++)
    for (int j = 0; j < a.columns; j++) std::swap(a(i, j), a((int)pivots(i).real() - 1, j));
  return a;
}

inline Matrix product_of_lu(const Matrix &factors) { return factors.lower().with_unit_diagonal() * factors.upper(); }
