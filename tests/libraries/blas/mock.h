// What the mocks of hipBLAS and hipBLASLt share. They are written from AMD's numbers, with none of our headers.
// Each call adds a line to mock_log, which the test program defines.
#pragma once
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern char mock_log[4096];
extern int mock_status; // What the next routine returns.
extern int mock_objects;

int hipStreamSynchronize(void *stream);
int hipMemcpy(void *to, const void *from, size_t size, int kind);

#define LOG(...) snprintf(mock_log + strlen(mock_log), sizeof mock_log - strlen(mock_log), __VA_ARGS__)

enum { OP_N = 111, R_32F = 0, R_64F = 1, R_16F = 2, R_16BF = 14, ANY_DIRECTION = 4, INVALID_VALUE = 3 };

static inline int outcome(void) {
  const int status = mock_status;
  mock_status = 0;
  return status;
}

static inline void *make(size_t size) {
  mock_objects++;
  return calloc(1, size);
}

static inline int unmake(void *object) {
  mock_objects--;
  free(object);
  return 0;
}

static inline size_t size_of(int type) { return type == R_64F ? 8 : type == R_32F ? 4 : 2; }

static inline double read_element(const void *array, int type, int64_t index) {
  if (type == R_64F) return ((const double *)array)[index];
  if (type == R_32F) return ((const float *)array)[index];
  if (type == R_16F) return ((const _Float16 *)array)[index];
  const uint32_t bits = (uint32_t)((const uint16_t *)array)[index] << 16;
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline void write_element(void *array, int type, int64_t index, double value) {
  const float single = (float)value;
  uint32_t bits;
  memcpy(&bits, &single, sizeof bits);
  if (type == R_64F) ((double *)array)[index] = value;
  if (type == R_32F) ((float *)array)[index] = single;
  if (type == R_16F) ((_Float16 *)array)[index] = (_Float16)value;
  if (type == R_16BF) ((uint16_t *)array)[index] = (uint16_t)((bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

// A matrix on the device, stored by columns, and its copy on the host.
struct matrix {
  char *device;
  int type;
  int64_t rows, columns, step;
  void *host;
};

static inline size_t bytes_of(const struct matrix *matrix) {
  return (size_t)((matrix->columns - 1) * matrix->step + matrix->rows) * size_of(matrix->type);
}

static inline struct matrix download(const void *device, int64_t offset, int type, int64_t rows, int64_t columns,
                                     int64_t step) {
  struct matrix matrix = {(char *)device + (size_t)offset * size_of(type), type, rows, columns, step, NULL};
  matrix.host = malloc(bytes_of(&matrix));
  if (hipMemcpy(matrix.host, matrix.device, bytes_of(&matrix), ANY_DIRECTION)) abort();
  return matrix;
}

static inline double element(const struct matrix *matrix, int operation, int64_t row, int64_t column) {
  return read_element(matrix->host, matrix->type,
                      operation == OP_N ? row + column * matrix->step : column + row * matrix->step);
}

// D = alpha op(A) op(B) + beta C + bias, but no less than `least`. Frees the copies.
static inline void multiply(double alpha, int transa, struct matrix a, int transb, struct matrix b, double beta,
                            struct matrix c, struct matrix d, const struct matrix *bias, double least) {
  for (int64_t row = 0; row < d.rows; row++) {
    for (int64_t column = 0; column < d.columns; column++) {
      double sum = 0;
      for (int64_t i = 0; i < (transa == OP_N ? a.columns : a.rows); i++)
        sum += element(&a, transa, row, i) * element(&b, transb, i, column);
      sum = alpha * sum + (beta ? beta * element(&c, OP_N, row, column) : 0) + (bias ? element(bias, OP_N, row, 0) : 0);
      write_element(d.host, d.type, row + column * d.step, sum < least ? least : sum);
    }
  }
  if (hipMemcpy(d.device, d.host, bytes_of(&d), ANY_DIRECTION)) abort();
  free(a.host), free(b.host), free(c.host), free(d.host);
}
