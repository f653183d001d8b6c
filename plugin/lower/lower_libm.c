// Sends the C library's math to libdevice.
//
// The standard library's overloads, and programs too, use clang's built-ins. Those become LLVM intrinsics, which the
// back end approximates or can't select, or calls to a C library that the device lacks.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

// The functions whose intrinsics are exact instructions, such as fabs and floor, need no row.
static const struct {
  const char *name, *libdevice;
} FUNCTIONS[] = {
#define SAME(name) {#name, #name}
    SAME(acos),      SAME(acosh),  SAME(asin),   SAME(asinh),         SAME(atan),
    SAME(atan2),     SAME(atanh),  SAME(cbrt),   SAME(cos),           SAME(cosh),
    SAME(erf),       SAME(erfc),   SAME(exp),    SAME(exp10),         SAME(exp2),
    SAME(expm1),     SAME(fdim),   SAME(fma),    SAME(fmod),          SAME(hypot),
    SAME(ilogb),     SAME(ldexp),  SAME(lgamma), SAME(llrint),        SAME(llround),
    SAME(log),       SAME(log10),  SAME(log1p),  SAME(log2),          SAME(logb),
    SAME(nextafter), SAME(pow),    SAME(powi),   SAME(remainder),     SAME(remquo),
    SAME(scalbln),   SAME(scalbn), SAME(sin),    SAME(sinh),          SAME(sqrt),
    SAME(tan),       SAME(tanh),   SAME(tgamma), {"lrint", "llrint"}, {"lround", "llround"},
#undef SAME
};

// The libdevice name for an intrinsic or a C function whose first operand has this type, or NULL.
static const char *libdevice_name(Unit *unit, const char *name, Type type) {
  if (type != unit->f32 && type != unit->f64) return NULL;
  const char *suffix = type == unit->f32 ? "f" : "";
  const bool intrinsic = starts_with(name, "llvm.");
  if (intrinsic) name += strlen("llvm.");
  for (size_t i = 0; i < sizeof FUNCTIONS / sizeof *FUNCTIONS; i++) {
    const size_t length = strlen(FUNCTIONS[i].name);
    if (strncmp(name, FUNCTIONS[i].name, length) != 0) continue;
    const char *rest = name + length;
    // On the device, long double is double.
    if (intrinsic ? *rest == '.' : strcmp(rest, suffix) == 0 || (type == unit->f64 && strcmp(rest, "l") == 0))
      return unit_format(unit, "__nv_%s%s", FUNCTIONS[i].libdevice, suffix);
  }
  return NULL;
}

// llvm.modf and llvm.sincos return a pair. The second of modf's is the truncated operand.
static bool lower_pair(Unit *unit, Value call) {
  const char *name = name_of(callee_of(call));
  const bool is_sincos = strcmp(name, "llvm.sincos.f32") == 0 || strcmp(name, "llvm.sincos.f64") == 0;
  if (!is_sincos && strcmp(name, "llvm.modf.f32") != 0 && strcmp(name, "llvm.modf.f64") != 0) return false;
  Value operand = LLVMGetOperand(call, 0);
  Type type = LLVMTypeOf(operand);
  const char *suffix = type == unit->f32 ? "f" : "";
  build_before(unit, call);
  Value first = build_call(unit, unit_format(unit, is_sincos ? "__nv_sin%s" : "__crosswarp_fraction%s", suffix), type,
                           VALUES(operand));
  Value second =
      build_call(unit, unit_format(unit, is_sincos ? "__nv_cos%s" : "__nv_trunc%s", suffix), type, VALUES(operand));
  Value pair = LLVMBuildInsertValue(unit->builder, LLVMGetPoison(LLVMTypeOf(call)), first, 0, "");
  replace_instruction(call, LLVMBuildInsertValue(unit->builder, pair, second, 1, ""));
  return true;
}

bool lower_libm(Unit *unit, Value instruction) {
  enum { MOST_OPERANDS = 3 };
  Value callee = callee_of(instruction);
  const bool is_remainder = LLVMGetInstructionOpcode(instruction) == LLVMFRem;
  if (!is_remainder && !(callee && LLVMIsDeclaration(callee))) return false;
  if (callee && lower_pair(unit, instruction)) return true;
  const unsigned count = is_remainder ? 2 : LLVMGetNumArgOperands(instruction);
  if (count == 0 || count > MOST_OPERANDS) return false;
  const char *name =
      libdevice_name(unit, is_remainder ? "llvm.fmod." : name_of(callee), LLVMTypeOf(LLVMGetOperand(instruction, 0)));
  if (!name) return false;
  Value operands[MOST_OPERANDS];
  for (unsigned i = 0; i < count; i++) operands[i] = LLVMGetOperand(instruction, i);
  build_before(unit, instruction);
  replace_instruction(instruction, build_call(unit, name, LLVMTypeOf(instruction), operands, count));
  return true;
}
