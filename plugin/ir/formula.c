// The longer ones of formula.h.
#include "plugin/ir/formula.h"
#include <llvm-c/Target.h>

bool is_vector(Type type) { return LLVMGetTypeKind(type) == LLVMVectorTypeKind; }
static bool is_pointer(Type type) { return LLVMGetTypeKind(type) == LLVMPointerTypeKind; }
Type element_type(Type type) { return is_vector(type) ? LLVMGetElementType(type) : type; }
unsigned lane_count(Type type) { return is_vector(type) ? LLVMGetVectorSize(type) : 1; }

unsigned width_of(Value x) {
  Type type = element_type(LLVMTypeOf(x));
  switch (LLVMGetTypeKind(type)) {
  case LLVMIntegerTypeKind: return LLVMGetIntTypeWidth(type);
  case LLVMFloatTypeKind: return 32;
  case LLVMDoubleTypeKind: return 64;
  default: return 16;
  }
}

static Value splat(Value model, Value element) {
  if (!is_vector(LLVMTypeOf(model))) return element;
  Value elements[] = {element, element, element, element};
  return LLVMConstVector(elements, lane_count(LLVMTypeOf(model)));
}

Value like(Value model, int64_t value) {
  unsigned width = width_of(model);
  uint64_t bits = width < 64 ? (uint64_t)value & ((UINT64_C(1) << width) - 1) : (uint64_t)value;
  return splat(model, LLVMConstInt(element_type(LLVMTypeOf(model)), bits, width > 64));
}

Value like_float(Value model, double value) {
  return splat(model, LLVMConstReal(element_type(LLVMTypeOf(model)), value));
}

static Type integers_like(Unit *u, Value model, unsigned width) {
  Type type = LLVMIntTypeInContext(u->context, width);
  return is_vector(LLVMTypeOf(model)) ? LLVMVectorType(type, lane_count(LLVMTypeOf(model))) : type;
}

Value as_integer(Unit *u, Value x) { return reinterpret(u, x, integers_like(u, x, width_of(x))); }

Value extend(Unit *u, Value x, unsigned width, bool is_signed) {
  return LLVMBuildIntCast2(u->builder, x, integers_like(u, x, width), is_signed, "");
}

Value shift_left(Unit *u, Value x, unsigned count) { return build_binary(u, LLVMShl, x, like(x, count)); }

Value shift_right(Unit *u, Value x, unsigned count, bool is_signed) {
  return build_binary(u, is_signed ? LLVMAShr : LLVMLShr, x, like(x, count));
}

Value least(Unit *u, Value x, Value y, bool is_signed) {
  return apply(u, is_signed ? "llvm.smin" : "llvm.umin", VALUES(x, y));
}

Value greatest(Unit *u, Value x, Value y, bool is_signed) {
  return apply(u, is_signed ? "llvm.smax" : "llvm.umax", VALUES(x, y));
}

Value saturate(Unit *u, Value x, unsigned width, bool to_signed) {
  int64_t top = (int64_t)(UINT64_MAX >> (64 - width + to_signed));
  return least(u, greatest(u, x, like(x, to_signed ? -top - 1 : 0), true), like(x, top), true);
}

Value blend(Unit *u, Value mask, Value x, Value y) {
  Value taken = bit_and(u, x, mask);
  return bit_or(u, taken, bit_and(u, y, bit_not(u, mask)));
}

Value apply(Unit *u, const char *intrinsic, Value *arguments, size_t count) {
  return build_intrinsic(u, intrinsic, LLVMTypeOf(arguments[0]), arguments, count);
}

Value reinterpret(Unit *u, Value x, Type type) {
  if (LLVMTypeOf(x) == type) return x;
  Type bits = LLVMIntTypeInContext(u->context, LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(u->module), type));
  if (is_pointer(LLVMTypeOf(x))) x = LLVMBuildPtrToInt(u->builder, x, bits, "");
  if (is_pointer(type)) return LLVMBuildIntToPtr(u->builder, LLVMBuildBitCast(u->builder, x, bits, ""), type, "");
  return LLVMBuildBitCast(u->builder, x, type, "");
}

Value lane_of(Unit *u, Value x, unsigned lane) {
  return is_vector(LLVMTypeOf(x)) ? LLVMBuildExtractElement(u->builder, x, const_i32(u, lane), "") : x;
}

Value join_lanes(Unit *u, const Value *lanes, unsigned count) {
  if (count == 1) return lanes[0];
  Value vector = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(lanes[0]), count));
  for (unsigned i = 0; i < count; i++)
    vector = LLVMBuildInsertElement(u->builder, vector, lanes[i], const_i32(u, i), "");
  return vector;
}

Value map_lanes(Unit *u, Value x, Type type, Value (*build)(Unit *, Value)) {
  if (!is_vector(type)) return build(u, x);
  Value vector = LLVMGetPoison(type);
  for (unsigned i = 0; i < lane_count(type); i++)
    vector = LLVMBuildInsertElement(u->builder, vector, build(u, lane_of(u, x, i)), const_i32(u, i), "");
  return vector;
}

Value cast_pointer(Unit *u, Value pointer, unsigned space) {
  return LLVMBuildPointerCast(u->builder, pointer, pointer_type(u, space), "");
}

Value any_value(Unit *u, Type type) { return LLVMBuildFreeze(u->builder, LLVMGetPoison(type), ""); }
