// Decodes and runs the rows of scalar.def.
#include "sim/isa/syntax.h"
#include "sim/isa/vector.h"
#include "sim/state/wave.h"
#include <stdlib.h>

static unsigned field_width(U32 control) { return (unsigned)clamp_integer(control >> 16 & 0x7f, 0, 64); }

// Each group of `from` bits that is not zero becomes `to` ones.
static U64 regroup(U64 bits, unsigned from, unsigned to) {
  U64 result = 0;
  for (unsigned shift = 0; bits; bits >>= from, shift += to)
    if (bits & low_bits(from)) result |= low_bits(to) << shift;
  return result;
}

static bool decode_scalar(const Syntax *syntax, Instruction *in) {
  const Operation *operation = in->operation;
  unsigned next = 0;
  if (operation->result != TYPE_NONE &&
      !register_operand(&syntax->arguments[next++], OPERAND_SCALAR, operation->result, &in->result))
    return false;
  bool short_and_signed = strstr(syntax->mnemonic, "k_") && strstr(syntax->mnemonic, "_i32");
  for (unsigned i = 0; i < 2 && operation->sources[i] != TYPE_NONE; i++, next++) {
    Operand *source = &in->sources[i];
    if (!scalar_source(&syntax->arguments[next < syntax->count ? next : 0], operation->sources[i], source))
      return false;
    if (short_and_signed) source->constant = sign_extend(source->constant, 16);
  }
  return true;
}

INLINE void write_scalar(Wave *wave, unsigned reg, Type type, U64 value) {
  if (type >= TYPE_U64)
    write_pair(wave, reg, value);
  else if (type != TYPE_NONE)
    wave->sgpr[reg] = (U32)value;
}

typedef enum { KEEP, TEST, SAVE, WRITE } Effect;

#define DEFINE_SCALAR(tag, names, suffix, effect, D, A, B, ...)                                                        \
  static void KERNEL_NAME(tag, __LINE__)(Wave * wave, const Instruction *in) {                                         \
    A a = (A)read_scalar(wave, &in->sources[0]);                                                                       \
    B b = (B)((effect) >= SAVE ? read_pair(wave, REG_EXEC) : read_scalar(wave, &in->sources[1]));                      \
    bool scc = wave->sgpr[REG_SCC];                                                                                    \
    D value = (D)(__VA_ARGS__);                                                                                        \
    if ((effect) >= SAVE) write_scalar(wave, REG_EXEC, TYPE_##D, value);                                               \
    write_scalar(wave, in->result.reg, TYPE_##D, (effect) == SAVE ? (U64)b : (U64)value);                              \
    wave->sgpr[REG_SCC] = (effect) == KEEP ? scc : value != 0;                                                         \
  }

#define SCALAR_ROW(tag, row_names, row_suffix, effect, D, A, B, ...)                                                   \
  {.names = row_names,                                                                                                 \
   .suffix = row_suffix,                                                                                               \
   .decode = decode_scalar,                                                                                            \
   .run = KERNEL_NAME(tag, __LINE__),                                                                                  \
   .result = TYPE_##D,                                                                                                 \
   .sources = {TYPE_##A, TYPE_##B},                                                                                    \
   .category = CATEGORY_SCALAR},

#define PLAIN(names, ...) SCALAR(scalar, names, "", KEEP, __VA_ARGS__)
#define TESTED(names, ...) SCALAR(scalar, names, "", TEST, __VA_ARGS__)
#define EXEC(names, effect, value)                                                                                     \
  SCALAR(b32, names, "b32", effect, U32, U32, U32, value) SCALAR(b64, names, "b64", effect, U64, U64, U64, value)
#define LOGIC(names, value) EXEC(names, TEST, value)
#define COMPARE(names, test)                                                                                           \
  SCALAR(u32, names, "u32", TEST, NONE, U32, U32, test) SCALAR(i32, names, "i32", TEST, NONE, I32, I32, test)

#define SCALAR DEFINE_SCALAR
#include "sim/isa/scalar.def"
#undef SCALAR

#define SCALAR SCALAR_ROW
const Operation SCALAR_OPERATIONS[] = {
#include "sim/isa/scalar.def"
    {0}};
