// Builds and reads the calls that stand for operations on tiles.
#include "plugin/matrix/tiles.h"
#include "plugin/ir/builder.h"

const ElementInfo ELEMENTS[ELEMENT_COUNT] = {
#define ELEMENT(constant, name, bits) {#name, bits},
#include "headers/crosswarp/matrix/elements.def"
#undef ELEMENT
};

static Value whole_warp(Unit *unit) { return const_i32(unit, UINT32_MAX); }

static uint32_t constant_operand(Value call, unsigned index) {
  return LLVMConstIntGetZExtValue(LLVMGetOperand(call, index));
}

bool is_product(Value value) {
  return primitive_of(value) == PRIMITIVE_PRODUCT || primitive_of(value) == PRIMITIVE_PRODUCT64;
}

bool is_tile_load(Value value) {
  return primitive_of(value) == PRIMITIVE_ROW_LOAD || primitive_of(value) == PRIMITIVE_STRIDED_LOAD;
}

ProductKind product_kind(Value call) { return (ProductKind){constant_operand(call, PRODUCT_KIND)}; }

LoadKind load_kind(Value call) { return (LoadKind){constant_operand(call, LOAD_KIND)}; }

bool has_factor_word(ProductKind kind, unsigned line_blocks, unsigned word) {
  return word % 2 < line_blocks && word / 2 < kind.depth_blocks;
}

bool has_sum_word(ProductKind kind, unsigned word) {
  unsigned block = word / words_per_sum_block(kind.sum);
  return block % 2 < kind.row_blocks && block / 2 < kind.column_blocks;
}

Type sum_word_type(Unit *unit, Element sum) {
  return sum == ELEMENT_F64 ? unit->f64 : sum == ELEMENT_F32 ? unit->f32 : unit->i32;
}

Value as_type(Unit *unit, Value value, Type type) { return LLVMBuildBitCast(unit->builder, value, type, ""); }

Value word_at(Unit *unit, Value vector, unsigned index) {
  return LLVMBuildExtractElement(unit->builder, vector, const_i32(unit, index), "");
}

Value pack_words(Unit *unit, const Value *words, unsigned count, Type type) {
  Value vector = LLVMGetPoison(LLVMVectorType(type, count));
  for (unsigned i = 0; i < count; i++)
    if (words[i])
      vector = LLVMBuildInsertElement(unit->builder, vector, as_type(unit, words[i], type), const_i32(unit, i), "");
  return vector;
}

Value build_product(Unit *unit, const Product *product) {
  bool is_wide = product->kind.sum == ELEMENT_F64;
  Value a = pack_words(unit, product->a, TILE_WORDS, unit->i32),
        b = pack_words(unit, product->b, TILE_WORDS, unit->i32);
  Value c = pack_words(unit, product->c, TILE_WORDS, is_wide ? unit->f64 : unit->i32);
  return build_call(unit, PRIMITIVES[is_wide ? PRIMITIVE_PRODUCT64 : PRIMITIVE_PRODUCT].name, LLVMTypeOf(c),
                    VALUES(whole_warp(unit), const_i32(unit, product->kind.bits), a, b, c));
}

Product read_product(Unit *unit, ProductKind kind, const Value *vectors) {
  Product product = {.kind = kind};
  for (unsigned i = 0; i < TILE_WORDS; i++) {
    if (has_factor_word(kind, kind.row_blocks, i)) product.a[i] = word_at(unit, vectors[0], i);
    if (has_factor_word(kind, kind.column_blocks, i)) product.b[i] = word_at(unit, vectors[1], i);
    if (has_sum_word(kind, i))
      product.c[i] = as_type(unit, word_at(unit, vectors[2], i), sum_word_type(unit, kind.sum));
  }
  return product;
}

Value build_row_load(Unit *unit, LoadKind kind, Value address) {
  return build_call(unit, PRIMITIVES[PRIMITIVE_ROW_LOAD].name, LLVMVectorType(unit->i32, LOAD_WORDS),
                    VALUES(whole_warp(unit), const_i32(unit, kind.bits), address));
}

Value build_strided_load(Unit *unit, LoadKind kind, Value address, Value stride) {
  return build_call(unit, PRIMITIVES[PRIMITIVE_STRIDED_LOAD].name, LLVMVectorType(unit->i32, LOAD_WORDS),
                    VALUES(whole_warp(unit), const_i32(unit, kind.bits), address, stride));
}

Value build_warp_lane(Unit *unit) { return build_call(unit, PRIMITIVES[PRIMITIVE_LANE].name, unit->i32, NO_VALUES); }

Value build_warp_read(Unit *unit, Value word, Value lane) {
  Value read =
      build_call(unit, PRIMITIVES[PRIMITIVE_SHUFFLE_INDEX].name, unit->i32,
                 VALUES(whole_warp(unit), as_type(unit, word, unit->i32), lane, const_i32(unit, WARP_SIZE - 1)));
  return as_type(unit, read, LLVMTypeOf(word));
}
