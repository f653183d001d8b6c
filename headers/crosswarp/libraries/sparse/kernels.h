// The helper kernels of cuSPARSE, for the formats and types that rocSPARSE lacks.
#pragma once
#include <crosswarp/libraries/common/helpers.h>
#include <crosswarp/libraries/sparse/descriptors.h>

// clang-format off
// Each kernel says below which fields it reads. `rows`, `columns` and `slots` are arrays of int.
#define __CROSSWARP_SPARSE_TASK \
  typedef struct { \
    __crosswarp_sparse m, other; \
    __crosswarp_dense x, y; \
    __crosswarp_scalar alpha, beta; \
    __crosswarp_address rows, columns, slots, from, to; \
    int x_operation, y_operation; \
  } __crosswarp_sparse_task;
__CROSSWARP_SPARSE_TASK

// The numbers are those of cusparseFormat_t, cusparseOrder_t and cusparseIndexType_t.
__CROSSWARP_API const char *__crosswarp_sparse_source(void) {
  return __CROSSWARP_SOURCE_OF(__CROSSWARP_SPARSE_VIEWS __CROSSWARP_SPARSE_TASK) __CROSSWARP_SOURCE(
    typedef __crosswarp_sparse_task task;
    typedef __crosswarp_sparse sparse;
    typedef __crosswarp_dense dense;
    enum { CSR = 1, CSC, COO, BLOCKED = 5, BSR, SLICED, BY_COLUMNS = 1, WIDE = 3 };
    static long index_in(unsigned long at, int type, long i) { return type == WIDE ? ((global long *)at)[i] : ((global int *)at)[i]; }
    static long offset_at(sparse m, long batch, long i) { return index_in(m.offsets, m.offset_type, batch * m.offsets_stride + i) - m.base; }
    static long index_at(sparse m, long batch, long i) { return index_in(m.indices, m.index_type, batch * m.indices_stride + i) - m.base; }
    static long line_of(sparse m, long batch, long lines, long slot) {
      long low = 0;
      while (lines - low > 1) {
        const long middle = (low + lines) / 2;
        if (offset_at(m, batch, middle) <= slot) low = middle; else lines = middle;
      }
      return low;
    }
    static long row_of(sparse m, long batch, long slot) {
      const long area = m.block_rows * m.block_columns;
      if (m.format == COO) return offset_at(m, batch, slot);
      if (m.format == CSC) return index_at(m, batch, slot);
      if (m.format == BLOCKED) return slot / m.width;
      if (m.format == SLICED) {
        const long slice = line_of(m, batch, (m.rows + m.width - 1) / m.width, slot);
        return slice * m.width + (slot - offset_at(m, batch, slice)) % m.width;
      }
      return line_of(m, batch, m.rows / m.block_rows, slot / area) * m.block_rows +
             (m.order == BY_COLUMNS ? slot % m.block_rows : slot % area / m.block_columns);
    }
    // Negative for padding.
    static long column_of(sparse m, long batch, long slot) {
      const long side = m.block_columns, area = m.block_rows * side;
      if (m.format == CSC) return line_of(m, batch, m.columns, slot);
      if (m.format == BLOCKED) return index_at(m, batch, slot / m.width / side * (m.width / side) + slot % m.width / side) * side + slot % side;
      if (m.format != BSR) return index_at(m, batch, slot);
      return index_at(m, batch, slot / area) * side + (m.order == BY_COLUMNS ? slot % area / m.block_rows : slot % side);
    }
    static long place(dense d, long batch, long row, long column) {
      return batch * d.stride + (d.order == BY_COLUMNS ? row + column * d.step : row * d.step + column);
    }
    static number element(dense d, int operation, long batch, long row, long column) {
      return conjugate_if(operation == 2, load(d.values, d.type, operation ? place(d, batch, column, row) : place(d, batch, row, column)));
    }
    static void accumulate(task t, unsigned long at, int type, long i, number sum) {
      const number beta = value_of(t.beta, 0);
      store(at, type, i, times(value_of(t.alpha, 0), sum) + (is_zero(beta) ? beta : times(beta, load(at, type, i))));
    });
}

#define __CROSSWARP_SPARSE_KERNEL(name, ...) \
  __CROSSWARP_COLD void __crosswarp_sparse_##name(cusparseStatus_t *status, cusparseHandle_t handle, \
                                                  const __crosswarp_sparse_task *task, int64_t items) { \
    const struct __crosswarp_helper helper = {"crosswarp_sparse_" #name, __crosswarp_sparse_source(), #__VA_ARGS__}; \
    if (!*status) __crosswarp_sparse_cuda(status, __crosswarp_run_helper(helper, task, items, handle->stream)); \
  }

// y = alpha m op(x) + beta y, for a format that is stored by rows. An item is an element of y.
__CROSSWARP_SPARSE_KERNEL(multiply, static void run(task t, long i) {
  const sparse m = t.m;
  const long row = i % m.rows, column = i / m.rows % t.y.columns, batch = i / m.rows / t.y.columns;
  const long line = row / (m.format == SLICED ? m.width : m.block_rows), side = m.block_columns;
  const long first = m.format == BLOCKED ? row * m.width : offset_at(m, batch, line);
  const long length = m.format == BLOCKED ? m.width : offset_at(m, batch, line + 1) - first;
  number sum = 0;
  for (long j = 0; j < (m.format == SLICED ? length / m.width : m.format == BSR ? length * side : length); j++) {
    long slot = m.format == SLICED ? first + j * m.width + row % m.width : first + j;
    if (m.format == BSR)
      slot = (first + j / side) * m.block_rows * side +
             (m.order == BY_COLUMNS ? row % m.block_rows + j % side * m.block_rows : row % m.block_rows * side + j % side);
    const long k = column_of(m, batch, slot);
    if (k >= 0) sum += times(load(m.values, m.type, batch * m.values_stride + slot), element(t.x, t.x_operation, batch, k, column));
  }
  accumulate(t, t.y.values, t.y.type, place(t.y, batch, row, column), sum);
})

// m = alpha op(x) op(y) + beta m, where m has entries. An item is a slot of m, here and in the next three.
__CROSSWARP_SPARSE_KERNEL(sample, static void run(task t, long i) {
  const long slot = i % t.m.slots, batch = i / t.m.slots;
  const long row = row_of(t.m, batch, slot), column = column_of(t.m, batch, slot);
  number sum = 0;
  for (long k = 0; k < (t.x_operation ? t.x.rows : t.x.columns); k++)
    sum += times(element(t.x, t.x_operation, batch, row, k), element(t.y, t.y_operation, batch, k, column));
  accumulate(t, t.m.values, t.m.type, batch * t.m.values_stride + slot, sum);
})

// m = x, where m has entries.
__CROSSWARP_SPARSE_KERNEL(pick, static void run(task t, long slot) {
  const long column = column_of(t.m, 0, slot);
  store(t.m.values, t.m.type, slot, column < 0 ? (number)0 : element(t.x, 0, 0, row_of(t.m, 0, slot), column));
})

// Lists the coordinates of m's slots. Padding gets a row after the last.
__CROSSWARP_SPARSE_KERNEL(list, static void run(task t, long slot) {
  const long column = column_of(t.m, 0, slot);
  ((global int *)t.rows)[slot] = column < 0 ? t.m.rows : row_of(t.m, 0, slot);
  ((global int *)t.columns)[slot] = column < 0 ? 0 : column;
  ((global int *)t.slots)[slot] = slot;
})

// m = alpha from + beta m, for an array of values with m's pattern.
__CROSSWARP_SPARSE_KERNEL(add, static void run(task t, long slot) {
  accumulate(t, t.m.values, t.m.type, slot, load(t.from, t.m.type, slot));
})

// Fills a sorted list's values, `to`: all from their `slots` in `from`, or with no slots the diagonal from a vector.
__CROSSWARP_SPARSE_KERNEL(refill, static void run(task t, long i) {
  const int row = ((global int *)t.rows)[i];
  if (t.slots || row == ((global int *)t.columns)[i])
    store(t.to, t.m.type, i, load(t.from, t.m.type, t.slots ? ((global int *)t.slots)[i] : row));
})

// Adds to the count at `to` the products that an entry of m has with the other matrix.
__CROSSWARP_SPARSE_KERNEL(count, static void run(task t, long slot) {
  const long row = index_at(t.m, 0, slot);
  __atomic_fetch_add((global long *)t.to, offset_at(t.other, 0, row + 1) - offset_at(t.other, 0, row), __ATOMIC_RELAXED);
})
// clang-format on
#undef __CROSSWARP_SPARSE_KERNEL

__CROSSWARP_API __crosswarp_sparse_task __crosswarp_sparse_task_for(const __crosswarp_sparse *m) {
  __crosswarp_sparse_task task;
  __CROSSWARP_CLEAR(task);
  task.m = *m;
  return task;
}

// Gives whether the kernels know the types. A single matrix serves a whole batch.
__CROSSWARP_COLD int __crosswarp_sparse_give(__crosswarp_sparse_task *task, cusparseHandle_t handle, const void *alpha,
                                             const __crosswarp_dense *x, const void *beta, const __crosswarp_dense *y,
                                             int compute) {
  task->alpha = __crosswarp_scalar_of(alpha, compute, handle->pointer_mode);
  task->beta = __crosswarp_scalar_of(beta, compute, handle->pointer_mode);
  task->x = *x, task->y = *y;
  if (x->batch == 1) task->x.stride = 0;
  if (y->batch == 1) task->y.stride = 0;
  if (task->m.batch == 1) task->m.offsets_stride = task->m.indices_stride = task->m.values_stride = 0;
  const int has_complex = __crosswarp_is_complex(task->m.type) || __crosswarp_is_complex(x->type);
  return __crosswarp_size_of(task->m.type) && __crosswarp_size_of(x->type) && __crosswarp_size_of(y->type) &&
         __crosswarp_size_of(compute) && (!has_complex || __crosswarp_is_complex(compute));
}
