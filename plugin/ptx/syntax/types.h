// The types of PTX.
#pragma once
#include "plugin/ptx/syntax/tree.h"

typedef struct {
  const char *name;
  enum { TYPE_PREDICATE, TYPE_BITS, TYPE_UNSIGNED, TYPE_SIGNED, TYPE_FLOAT, TYPE_BFLOAT } kind;
  unsigned bits;  // of the whole
  unsigned lanes; // 2 for f16x2 and its kin
} PtxType;

// NULL if the name is no type.
const PtxType *ptx_type(const char *name);
// The integer type of twice the width.
const PtxType *ptx_wide_type(const PtxType *type);

// Of a declaration in memory, whose type is known to be one.
uint64_t declared_bytes(const Declaration *declaration);
unsigned declared_alignment(const Declaration *declaration);

static inline bool is_signed_type(const PtxType *type) { return type->kind == TYPE_SIGNED; }
static inline bool is_integer_type(const PtxType *type) { return type->kind == TYPE_UNSIGNED || is_signed_type(type); }
static inline bool is_float_type(const PtxType *type) { return type->kind == TYPE_FLOAT || type->kind == TYPE_BFLOAT; }
