// Expands a sparse factor, in steps of the deepest dense product.
#include "plugin/matrix/sparse.h"
#include "plugin/ir/builder.h"

enum { STEP_BITS = 256, DENSE_WORDS = 4, LANE_SUMS = 4 };

static const uint32_t LEAST_NOT_FINITE[ELEMENT_COUNT] = {
    [ELEMENT_F16] = 0x7c00, [ELEMENT_BF16] = 0x7f80, [ELEMENT_TF32] = 0x7f800000,
    [ELEMENT_E4M3] = 0x7f,  [ELEMENT_E5M2] = 0x7c,
};

static unsigned step_count(Multiplication how) { return how.shape.k * ELEMENTS[how.a].bits / STEP_BITS; }
static unsigned unit_bits(Multiplication how) { return ELEMENTS[how.a].bits < 16 ? 8 : 16; }

unsigned sparsity_selectors(Multiplication how) { return unit_bits(how) / 4 / step_count(how); }

static Value expand(Unit *unit, Multiplication how, const Value *kept, Value metadata, unsigned group) {
  Value pair = pack_words(unit, kept, 2, unit->i32);
  return build_call(unit, "__crosswarp_expand_sparse", LLVMVectorType(unit->i32, DENSE_WORDS),
                    VALUES(pair, metadata, const_i32(unit, group), const_i32(unit, unit_bits(how))));
}

// Moves the elements of `b` that are not finite into the sums.
static void add_non_finite(Unit *unit, Multiplication how, Value *sums, Value a, Value *b, Value metadata,
                           unsigned group) {
  Value a_top = const_i32(unit, LEAST_NOT_FINITE[how.a]), b_top = const_i32(unit, LEAST_NOT_FINITE[how.b]);
  Value terms = build_call(unit, "__crosswarp_non_finite_terms", LLVMVectorType(unit->f32, LANE_SUMS),
                           VALUES(a, pack_words(unit, b, 2, unit->i32), metadata, const_i32(unit, group),
                                  const_i32(unit, unit_bits(how)), a_top, b_top));
  for (unsigned i = 0; i < 2; i++)
    b[i] = build_call(unit, "__crosswarp_make_finite", unit->i32, VALUES(as_type(unit, b[i], unit->i32), b_top));
  const unsigned words = fragment_words((Fragment){how.shape, 'c', how.c, false});
  Type word = LLVMTypeOf(sums[0]), all = LLVMVectorType(how.c == ELEMENT_F16 ? unit->f16 : unit->f32, LANE_SUMS);
  terms = LLVMBuildFPCast(unit->builder, terms, all, "");
  Value old = as_type(unit, pack_words(unit, sums, words, unit->i32), all);
  Value is_zero = LLVMBuildFCmp(unit->builder, LLVMRealOEQ, terms, LLVMConstNull(all), "");
  Value sum = build_select(unit, is_zero, old, build_binary(unit, LLVMFAdd, old, terms));
  sum = as_type(unit, sum, LLVMVectorType(unit->i32, words));
  for (unsigned i = 0; i < words; i++) sums[i] = as_type(unit, word_at(unit, sum, i), word);
}

void build_sparse_multiplication(Unit *unit, Multiplication how, Value *d, const Value *a, const Value *b,
                                 const Value *c, Value metadata, unsigned selector) {
  const unsigned steps = step_count(how), words = fragment_words((Fragment){how.shape, 'c', how.c, false});
  const bool saturates = how.summation == SUM_SATURATING; // Only at the end.
  Multiplication dense = how;
  dense.shape.k /= steps, dense.summation = SUM_PLAIN;
  for (unsigned i = 0; i < words; i++) d[i] = saturates ? const_i32(unit, 0) : c[i];
  for (size_t step = 0; step < steps; step++) {
    const unsigned group = selector * steps + step;
    Value expanded = expand(unit, how, &a[2 * step], metadata, group);
    Value left[DENSE_WORDS], right[] = {b[2 * step], b[2 * step + 1]};
    if (!is_integer_element(how.a)) add_non_finite(unit, how, d, expanded, right, metadata, group);
    for (unsigned i = 0; i < DENSE_WORDS; i++) left[i] = word_at(unit, expanded, i);
    build_multiplication(unit, dense, d, left, right, d);
  }
  for (unsigned i = 0; i < words && saturates; i++)
    d[i] = build_intrinsic(unit, "llvm.sadd.sat", unit->i32, VALUES(c[i], d[i]));
}
