// Products for which a GPU has no instruction. Each lane fetches its rows and columns from its warp, and adds up its
// own sums along k. Every product of two elements is exact, and each is added with one rounding.
#include "plugin/ir/builder.h"
#include "plugin/matrix/units.h"

enum { QUAD = 4 };

Value build_halves_of_bytes(Unit *unit, Element element, Value word, bool odd) {
  Value high = build_binary_const(unit, LLVMAnd, odd ? word : build_binary_const(unit, LLVMShl, word, 8), 0xff00ff00);
  if (element == ELEMENT_E5M2) return high;
  // With the exponent one place down, the half is 2^-8 times the number. Only NaN's code carries into the top bit.
  Value magnitude = build_binary_const(unit, LLVMAnd, build_binary_const(unit, LLVMLShr, high, 1), 0x3f803f80);
  Value nan = build_binary_const(unit, LLVMAnd, build_binary_const(unit, LLVMAdd, magnitude, 0x00800080), 0x40004000);
  Value unsigned_bits = build_binary(unit, LLVMOr, magnitude, nan);
  Value bits = build_binary(unit, LLVMOr, unsigned_bits, build_binary_const(unit, LLVMAnd, high, 0x80008000));
  Value scale = LLVMConstVector(VALUES(LLVMConstReal(unit->f16, 256), LLVMConstReal(unit->f16, 256)));
  return as_type(unit, build_binary(unit, LLVMFMul, as_type(unit, bits, LLVMTypeOf(scale)), scale), unit->i32);
}

static Value element_at(Unit *unit, Element element, Value word, unsigned index) {
  unsigned bits = ELEMENTS[element].bits;
  switch (element) {
  case ELEMENT_E4M3:
  case ELEMENT_E5M2: word = build_halves_of_bytes(unit, element, word, index % 2), index /= 2; // Falls through.
  case ELEMENT_F16:
    return LLVMBuildFPExt(unit->builder, word_at(unit, as_type(unit, word, LLVMVectorType(unit->f16, 2)), index),
                          unit->f32, "");
  case ELEMENT_BF16:
    return as_type(unit, build_binary_const(unit, index ? LLVMAnd : LLVMShl, word, index ? 0xffff0000 : 16), unit->f32);
  case ELEMENT_TF32: return as_type(unit, build_binary_const(unit, LLVMAnd, word, 0xffffe000), unit->f32);
  case ELEMENT_F64:
  case ELEMENT_B1: return word;
  default: {
    Value top = build_binary_const(unit, LLVMShl, word, 32 - bits * (index + 1));
    return build_binary_const(unit, element == ELEMENT_S8 || element == ELEMENT_S4 ? LLVMAShr : LLVMLShr, top,
                              32 - bits);
  }
  }
}

static Value add_dot(Unit *unit, ProductKind kind, Value a, Value b, Value sum) {
  unsigned count = kind.a == ELEMENT_F64 || kind.a == ELEMENT_B1 ? 1 : 32 / ELEMENTS[kind.a].bits;
  for (unsigned i = 0; i < count; i++) {
    Value x = element_at(unit, kind.a, a, i), y = element_at(unit, kind.b, b, i);
    if (kind.a == ELEMENT_B1)
      sum = build_binary(unit, LLVMAdd, sum,
                         build_intrinsic(unit, "llvm.ctpop", unit->i32,
                                         VALUES(build_binary(unit, kind.is_xor ? LLVMXor : LLVMAnd, x, y))));
    else if (is_integer_element(kind.a))
      sum = build_binary(unit, LLVMAdd, sum, build_binary(unit, LLVMMul, x, y));
    else
      sum = build_intrinsic(unit, "llvm.fma", LLVMTypeOf(sum), VALUES(x, y, sum));
  }
  return sum;
}

// The word, or the two that make a double, that `lane` has of a factor.
static Value fetch(Unit *unit, ProductKind kind, const Value *words, Value lane) {
  Value low = build_warp_read(unit, words[0], lane);
  if (kind.a != ELEMENT_F64) return low;
  return as_type(unit, pack_words(unit, VALUES(low, build_warp_read(unit, words[2], lane)), unit->i32), unit->f64);
}

// One step along k: the words that lane `t` of each quad has in depth block `depth`.
static void add_step(Unit *unit, const Product *product, unsigned depth, unsigned t, Value *sums) {
  ProductKind kind = product->kind;
  Value lane = build_warp_lane(unit), rows[2] = {0};
  Value own_row = build_binary_const(unit, LLVMOr, build_binary_const(unit, LLVMAnd, lane, WARP_SIZE - QUAD), t);
  Value own_columns = build_binary_const(unit, LLVMMul, build_binary_const(unit, LLVMAnd, lane, QUAD - 1), 2UL * QUAD);
  for (unsigned i = 0; i < kind.row_blocks; i++) rows[i] = fetch(unit, kind, &product->a[i + 2 * depth], own_row);
  for (unsigned j = 0; j < kind.column_blocks; j++)
    for (unsigned e = 0; e < 2; e++) {
      Value column =
          fetch(unit, kind, &product->b[j + 2 * depth], build_binary_const(unit, LLVMOr, own_columns, e * QUAD + t));
      for (unsigned i = 0; i < kind.row_blocks; i++)
        sums[e + 2 * i + 4 * j] = add_dot(unit, kind, rows[i], column, sums[e + 2 * i + 4 * j]);
    }
}

Words build_plain_product(Unit *unit, const Product *product) {
  ProductKind kind = product->kind;
  bool is_half = kind.sum == ELEMENT_F16;
  Words sums = {0}, halves = {0};
  for (unsigned i = 0; i < TILE_WORDS; i++)
    sums.at[i] = is_half && product->c[i / 2] ? element_at(unit, ELEMENT_F16, product->c[i / 2], i % 2)
                 : is_half                    ? NULL
                                              : product->c[i];
  for (unsigned depth = 0; depth < kind.depth_blocks; depth += kind.a == ELEMENT_F64 ? 2 : 1)
    for (unsigned t = 0; t < QUAD; t++) add_step(unit, product, depth, t, sums.at);
  for (unsigned i = 0; i < TILE_WORDS && is_half; i += 2)
    if (sums.at[i])
      halves.at[i / 2] = LLVMBuildFPTrunc(unit->builder, pack_words(unit, &sums.at[i], 2, unit->f32),
                                          LLVMVectorType(unit->f16, 2), "");
  return is_half ? halves : sums;
}
