// The helper kernels of cuBLASLt, which read and write every layout, scale and epilogue.
#pragma once
#include <crosswarp/libraries/blas/kernels.h>
#include <crosswarp/libraries/blas/lt_types.h>

// clang-format off
// Each kernel says below which fields it reads. An operand's `operation` applies before its rows and columns are counted.
#define __CROSSWARP_LT_TASK \
  typedef struct { \
    cublasLtMatrixLayoutOpaque_t layout; \
    __crosswarp_address at, scale; \
    int operation, scale_mode; \
  } __crosswarp_lt_operand; \
  typedef struct { \
    cublasLtMatmulDescOpaque_t m; \
    __crosswarp_lt_operand x, y, z; \
    __crosswarp_scalar alpha, beta; \
    int64_t span; \
  } __crosswarp_lt_task;
__CROSSWARP_LT_TASK

// The numbers are those of lt_types.h. Scales by blocks run down the columns of an operand, whose rows are the inner
// index. Those of 8 bits lie in tiles of 128 by 4.
__CROSSWARP_API const char *__crosswarp_lt_source(void) {
  return "typedef int int32_t; typedef unsigned long uint64_t; typedef char int8_t;"
    __CROSSWARP_SOURCE_OF(__CROSSWARP_LT_TYPES(cublasLtMatrixLayout, layout_attribute, __CROSSWARP_LT_LAYOUT))
    __CROSSWARP_SOURCE_OF(typedef struct { __CROSSWARP_LT_MATMUL(__CROSSWARP_LT_FIELD) } cublasLtMatmulDescOpaque_t;)
    __CROSSWARP_SOURCE_OF(__CROSSWARP_LT_TASK) __CROSSWARP_SOURCE(
    typedef __crosswarp_lt_task task;
    typedef __crosswarp_lt_operand operand;
    enum { COL, ROW, COL32, COL4_4R2_8C, COL32_2R_4R4 };
    enum { SCALAR, VEC16, VEC32, OUTER, VEC128, BLOCK128 };
    enum { RELU = 2, BIAS = 4, DRELU = 8, BGRAD = 16, GELU = 32, DGELU = 64, AUX = 128 };
    static long place(operand o, long batch, long r, long c) {
      const long step = o.layout.step, first = o.layout.batch_mode ? 0 : batch * o.layout.batch_stride;
      if (o.layout.order <= ROW) return first + (o.layout.order == COL ? r + c * step : r * step + c);
      const long tiles = first + c / 32 * step;
      if (o.layout.order == COL32) return tiles + r * 32 + c % 32;
      if (o.layout.order == COL4_4R2_8C) return tiles + (r / 8 * 8 + r % 2 * 4 + c % 32 / 8) * 32 + ((c & 4) + r % 8 / 2) * 4 + c % 4;
      return tiles + (r / 32 * 32 + (r % 8 / 2 * 4 + r % 32 / 8) * 2 + r % 2) * 32 + c % 32;
    }
    static unsigned long base(operand o, long batch) { return o.layout.batch_mode ? ((global unsigned long *)o.at)[batch] : o.at; }
    static number element(operand o, long batch, long row, long column) {
      const long i = o.operation ? place(o, batch, column, row) : place(o, batch, row, column), plane = o.layout.plane_offset;
      const unsigned long at = base(o, batch);
      const int part = part_of(o.layout.type);
      return conjugate_if(o.operation == 2, plane ? (number)(load(at, part, i).x, load(at + plane, part, i).x) : load(at, o.layout.type, i));
    }
    static void set(operand o, long batch, long row, long column, number x) {
      const long i = place(o, batch, row, column), plane = o.layout.plane_offset;
      store(base(o, batch), plane ? part_of(o.layout.type) : o.layout.type, i, x);
      if (plane) store(base(o, batch) + plane, part_of(o.layout.type), i, x.yx);
    }
    static long blocks(long count, long size) { return (count + size - 1) / size; }
    static long scale_place(int mode, long batch, long inner, long outer, long inners, long outers) {
      if (mode == VEC128) return (batch * blocks(inners, 128) + inner / 128) * outers + outer;
      if (mode == BLOCK128) return (batch * blocks(outers, 128) + outer / 128) * blocks(inners, 512) * 4 + inner / 128;
      const long size = mode == VEC16 ? 16 : 32, tile = (batch * blocks(outers, 128) + outer / 128) * blocks(inners, 4 * size) + inner / size / 4;
      return tile * 512 + outer % 32 * 16 + outer % 128 / 32 * 4 + inner / size % 4;
    }
    static double factor(unsigned long at, long i) { return at ? load(at, R_32F, i).x : 1; }
    static double block_scale(operand o, long batch, long inner, long outer, long inners, long outers) {
      if (!o.scale || o.scale_mode == SCALAR || o.scale_mode == OUTER) return 1;
      const long i = scale_place(o.scale_mode, batch, inner, outer, inners, outers);
      if (o.scale_mode >= VEC128) return factor(o.scale, i);
      const int bits = ((global unsigned char *)o.scale)[i];
      return o.scale_mode == VEC16 ? __builtin_fabs(load(o.scale, E4M3, i).x) : bits == 255 ? __builtin_nan("") : __builtin_ldexp(1.0, bits - 127);
    }
    static double outer_scale(unsigned long at, int mode, long batch, long outer, long outers) {
      return mode == SCALAR ? factor(at, 0) : mode == OUTER ? factor(at, batch * outers + outer) : 1;
    });
}

// z = op(x), with its scales by blocks. `span` says whether the rows of z are the inner index. An item is an element of z.
__CROSSWARP_HELPER(lt_unpacker, __crosswarp_lt_source(), static void run(task t, long i) {
  const long rows = t.z.layout.rows, columns = t.z.layout.columns, row = i % rows, column = i / rows % columns, batch = i / rows / columns;
  const double scale = t.span ? block_scale(t.x, batch, row, column, rows, columns) : block_scale(t.x, batch, column, row, columns, rows);
  set(t.z, batch, row, column, scale * element(t.x, batch, row, column));
})

// z = alpha op(x) + beta op(y). Vectors of scalars have one for each row.
__CROSSWARP_HELPER(lt_transformer, __crosswarp_lt_source(), static void run(task t, long i) {
  const long rows = t.z.layout.rows, columns = t.z.layout.columns, row = i % rows, column = i / rows % columns, batch = i / rows / columns;
  const number alpha = value_of(t.alpha, t.m.pointer_mode >= 2 ? row : 0), beta = value_of(t.beta, t.m.pointer_mode == 2 ? row : 0);
  number sum = is_zero(alpha) || !t.x.at ? (number)0 : times(alpha, element(t.x, batch, row, column));
  if (!is_zero(beta) && t.y.at) sum += times(beta, element(t.y, batch, row, column));
  set(t.z, batch, row, column, sum);
})

// The bias gets the sums of op(x)'s rows. An item is a row.
__CROSSWARP_HELPER(lt_summer, __crosswarp_lt_source(), static void run(task t, long i) {
  const long rows = t.x.operation ? t.x.layout.columns : t.x.layout.rows, row = i % rows, batch = i / rows;
  number sum = 0;
  for (long column = 0; column < (long)(t.x.operation ? t.x.layout.rows : t.x.layout.columns); column++) sum += element(t.x, batch, row, column);
  store(t.m.bias, t.m.bias_type, batch * t.m.bias_stride + row, sum);
})

// Makes D, which is z, from the product x and from C, which is y. An item is `span` rows of a column, which may share a
// scale or a byte. The values before D's scales replace the product. GELU is the approximation by tanh.
__CROSSWARP_HELPER(lt_finisher, __crosswarp_lt_source(),
  float __ocml_tanh_f32(float);
  static void note_largest(unsigned long at, double x) {
    if (at) __atomic_fetch_max((global unsigned *)at, __builtin_astype(__builtin_fabsf(x), unsigned), __ATOMIC_RELAXED);
  }
  static double gelu(double x, int wants_slope) {
    const double root = 0.7978845608028654, cubic = 0.044715, t = __ocml_tanh_f32(root * (x + cubic * x * x * x));
    return wants_slope ? (1 + t + x * (1 - t * t) * root * (1 + 3 * cubic * x * x)) / 2 : x * (1 + t) / 2;
  }
  static double activate(task t, long batch, long row, long column, double x) {
    const int epilogue = t.m.epilogue;
    const long i = batch * t.m.aux_stride + row + column * t.m.aux_step;
    global unsigned char *mask = (global unsigned char *)t.m.aux + i / 8;
    if (epilogue & BIAS) x += load(t.m.bias, t.m.bias_type, batch * t.m.bias_stride + row).x;
    if (epilogue & DRELU) return *mask >> i % 8 & 1 ? x : 0;
    if (epilogue & DGELU) return x * gelu(load(t.m.aux, t.m.aux_type, i).x * factor(t.m.aux_scale, 0), 1);
    if (epilogue & AUX && epilogue & RELU) *mask = (*mask & ~(1 << i % 8)) | (x > 0) << i % 8;
    if (epilogue & AUX && epilogue & GELU) note_largest(t.m.aux_amax, x), store(t.m.aux, t.m.aux_type, i, x * factor(t.m.aux_scale, 0));
    return epilogue & GELU ? gelu(x, 0) : epilogue & RELU && x < 0 ? 0 : x;
  }
  static number result(task t, long batch, long row, long column) {
    const long rows = t.z.layout.rows, columns = t.z.layout.columns, i = batch * t.m.alpha_stride + row;
    const number alpha = value_of(t.alpha, t.m.pointer_mode >= 2 ? i : 0), beta = value_of(t.beta, t.m.pointer_mode == 2 ? row : 0);
    const double scale = outer_scale(t.m.a_scale, t.m.a_scale_mode, batch, row, rows) * outer_scale(t.m.b_scale, t.m.b_scale_mode, batch, column, columns);
    number x = is_zero(alpha) ? (number)0 : times(alpha, scale * element(t.x, batch, row, column));
    if (!is_zero(beta) && t.y.at)
      x += times(beta, element(t.y, batch, row, column)) * outer_scale(t.y.scale, t.y.scale_mode, 0, 0, 0) * block_scale(t.y, batch, row, column, rows, columns);
    x.x = activate(t, batch, row, column, x.x);
    return x;
  }
  static double choose_scale(operand d, long batch, long row, long column, double largest) {
    const long rows = d.layout.rows, columns = d.layout.columns, i = scale_place(d.scale_mode, batch, row, column, rows, columns);
    const float ratio = largest / (d.layout.type == E2M1 ? 6 : d.layout.type == E5M2 ? 57344 : 448);
    const unsigned bits = __builtin_astype(ratio, unsigned), power = bits <= 0x400000 ? 0 : (bits + 0x7fffff) >> 23;
    if (d.scale_mode == VEC16) store(d.scale, E4M3, i, (number)ratio);
    else ((global unsigned char *)d.scale)[i] = ratio != ratio ? 255 : power < 254 ? power : 254;
    const double scale = block_scale(d, batch, row, column, rows, columns);
    return scale == 0 ? 0 : 1 / scale;
  }
  static void run(task t, long i) {
    const long rows = t.z.layout.rows, spans = blocks(rows, t.span), first = i % spans * t.span;
    const long end = first + t.span < rows ? first + t.span : rows, column = i / spans % t.z.layout.columns, batch = i / spans / t.z.layout.columns;
    double largest = 0, scale = factor(t.m.d_scale, 0);
    number x = 0;
    for (long row = first; row < end; row++) {
      x = result(t, batch, row, column);
      largest = x.x != x.x || largest != largest ? __builtin_nan("") : __builtin_fmax(largest, __builtin_fabs(x.x));
      if (t.span > 1 || t.m.epilogue & BGRAD) set(t.x, batch, row, column, x);
    }
    note_largest(t.m.d_amax, largest);
    if (t.z.scale) scale *= choose_scale(t.z, batch, first, column, largest * __builtin_fabs(scale));
    for (long row = first; row < end; row++) set(t.z, batch, row, column, scale * (t.span > 1 ? element(t.x, batch, row, column) : x));
  })
// clang-format on
