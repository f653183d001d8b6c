// Short names for IR, so that an instruction's lowering reads like its formula in the manual.
#pragma once
#include "plugin/ir/builder.h"

static inline Value add(Unit *u, Value x, Value y) { return build_binary(u, LLVMAdd, x, y); }
static inline Value sub(Unit *u, Value x, Value y) { return build_binary(u, LLVMSub, x, y); }
static inline Value mul(Unit *u, Value x, Value y) { return build_binary(u, LLVMMul, x, y); }
static inline Value bit_and(Unit *u, Value x, Value y) { return build_binary(u, LLVMAnd, x, y); }
static inline Value bit_or(Unit *u, Value x, Value y) { return build_binary(u, LLVMOr, x, y); }
static inline Value bit_xor(Unit *u, Value x, Value y) { return build_binary(u, LLVMXor, x, y); }
static inline Value bit_not(Unit *u, Value x) { return LLVMBuildNot(u->builder, x, ""); }
static inline Value is_nan(Unit *u, Value x) { return LLVMBuildFCmp(u->builder, LLVMRealUNO, x, x, ""); }

// These work on each lane of a vector too.
bool is_vector(Type type);
Type element_type(Type type);
unsigned lane_count(Type type);
unsigned width_of(Value x);
// A constant of the model's type.
Value like(Value model, int64_t value);
Value like_float(Value model, double value);
Value as_integer(Unit *u, Value x);
Value extend(Unit *u, Value x, unsigned width, bool is_signed);
Value shift_left(Unit *u, Value x, unsigned count);
Value shift_right(Unit *u, Value x, unsigned count, bool is_signed);
Value least(Unit *u, Value x, Value y, bool is_signed);
Value greatest(Unit *u, Value x, Value y, bool is_signed);
// Clamps a signed value to the range of a narrower integer, and keeps its width.
Value saturate(Unit *u, Value x, unsigned width, bool to_signed);
// Takes the bits of `mask` from x and the rest from y.
Value blend(Unit *u, Value mask, Value x, Value y);
// An LLVM intrinsic that is overloaded on the type of its first argument.
Value apply(Unit *u, const char *intrinsic, Value *arguments, size_t count);

// The same bits as another type of the same size; pointers too.
Value reinterpret(Unit *u, Value x, Type type);
// A scalar is its own only lane.
Value lane_of(Unit *u, Value x, unsigned lane);
Value join_lanes(Unit *u, const Value *lanes, unsigned count);
// Applies `build` to each lane. The result is of `type`.
Value map_lanes(Unit *u, Value x, Type type, Value (*build)(Unit *, Value));
Value cast_pointer(Unit *u, Value pointer, unsigned space);
Value any_value(Unit *u, Type type);
