// The table of PTX's types.
#include "plugin/ptx/syntax/types.h"
#include <string.h>

static const PtxType TYPES[] = {
    {"pred", TYPE_PREDICATE, 1, 1},  {"b8", TYPE_BITS, 8, 1},        {"b16", TYPE_BITS, 16, 1},
    {"b32", TYPE_BITS, 32, 1},       {"b64", TYPE_BITS, 64, 1},      {"b128", TYPE_BITS, 128, 1},
    {"u2", TYPE_UNSIGNED, 2, 1},     {"u4", TYPE_UNSIGNED, 4, 1},    {"u8", TYPE_UNSIGNED, 8, 1},
    {"u16", TYPE_UNSIGNED, 16, 1},   {"u32", TYPE_UNSIGNED, 32, 1},  {"u64", TYPE_UNSIGNED, 64, 1},
    {"s2", TYPE_SIGNED, 2, 1},       {"s4", TYPE_SIGNED, 4, 1},      {"s8", TYPE_SIGNED, 8, 1},
    {"s16", TYPE_SIGNED, 16, 1},     {"s32", TYPE_SIGNED, 32, 1},    {"s64", TYPE_SIGNED, 64, 1},
    {"u16x2", TYPE_UNSIGNED, 32, 2}, {"s16x2", TYPE_SIGNED, 32, 2},  {"f16", TYPE_FLOAT, 16, 1},
    {"f16x2", TYPE_FLOAT, 32, 2},    {"f32", TYPE_FLOAT, 32, 1},     {"f64", TYPE_FLOAT, 64, 1},
    {"bf16", TYPE_BFLOAT, 16, 1},    {"bf16x2", TYPE_BFLOAT, 32, 2}, {"tf32", TYPE_BITS, 32, 1},
    {"e4m3x2", TYPE_BITS, 16, 2},    {"e5m2x2", TYPE_BITS, 16, 2},
};
enum { TYPE_COUNT = sizeof TYPES / sizeof *TYPES };

const PtxType *ptx_type(const char *name) {
  for (const PtxType *type = TYPES; type < TYPES + TYPE_COUNT; type++)
    if (!strcmp(type->name, name)) return type;
  return NULL;
}

const PtxType *ptx_wide_type(const PtxType *type) {
  for (const PtxType *wide = TYPES; wide < TYPES + TYPE_COUNT; wide++)
    if (wide->kind == type->kind && wide->bits == 2 * type->bits && wide->lanes == 1) return wide;
  return NULL;
}

static unsigned element_bytes(const Declaration *declaration) {
  return (ptx_type(declaration->type)->bits + 7) / 8 * declaration->lanes;
}

uint64_t declared_bytes(const Declaration *declaration) {
  return element_bytes(declaration) * (declaration->length ? declaration->length : 1);
}

unsigned declared_alignment(const Declaration *declaration) {
  return declaration->alignment > element_bytes(declaration) ? declaration->alignment : element_bytes(declaration);
}
