// Applies nvcc's -ftz, -prec-div, -prec-sqrt and --use_fast_math, which headers/crosswarp/math/math.h leaves as
// markers, and the option fast-math, which overrides all but the first for one kernel.
//
// It runs on the program's own code alone. PTX, libdevice and intrinsics such as __fdiv_rn state their own precision.
#include "plugin/ir/builder.h"
#include "plugin/ir/options.h"
#include "plugin/llvm/versions.h"
#include "plugin/passes.h"

enum { FLUSH = 1, FAST_DIVISION = 2, FAST_SQRT = 4, FAST_FUNCTIONS = 8 };

// CUDA C++ Programming Guide, "Functions Affected by -use_fast_math".
static const char *const WITH_FAST_FORM[] = {"cosf", "exp10f",  "expf", "log10f", "log2f", "logf",
                                             "powf", "sincosf", "sinf", "tanf",   "tanhf"};

static unsigned take_marker(Unit *unit, const char *name, unsigned mode) {
  Value marker = LLVMGetNamedFunction(unit->module, name);
  if (marker) LLVMDeleteFunction(marker);
  return marker ? mode : 0;
}

static unsigned modes_of(Unit *unit, Value function, unsigned file_modes) {
  if (!option_is_set(unit, function, OPTION_FAST_MATH)) return file_modes;
  const bool fast = option_is_on(unit, function, OPTION_FAST_MATH);
  return (file_modes & FLUSH) | (fast ? FAST_DIVISION | FAST_SQRT | FAST_FUNCTIONS : 0);
}

// The least tolerance at which the back end uses the hardware's approximation, with denormals still right.
static void allow_error(Unit *unit, Value instruction) {
  LLVMMetadataRef ulps = LLVMValueAsMetadata(LLVMConstReal(unit->f32, 2.5));
  LLVMSetMetadata(instruction, metadata_kind(unit, "fpmath"),
                  LLVMMetadataAsValue(unit->context, LLVMMDNodeInContext2(unit->context, &ulps, 1)));
}

static void relax_division(Unit *unit, Value division, unsigned modes) {
  allow_error(unit, division);
  // A bare product with the reciprocal, as in __fdividef.
  if (modes & FAST_FUNCTIONS && modes & FLUSH)
    LLVMSetFastMathFlags(division, LLVMGetFastMathFlags(division) | LLVMFastMathApproxFunc);
}

static void relax_root(Unit *unit, Value call) {
  build_before(unit, call);
  Value operand = LLVMGetOperand(call, 0);
  Value root = build_intrinsic(unit, "llvm.sqrt", unit->f32, VALUES(operand));
  allow_error(unit, root);
  LLVMSetFastMathFlags(root, LLVMFastMathAllowContract); // So that a relaxed 1 / sqrtf(x) is one instruction.
  replace_instruction(call, root);
}

static void use_fast_form(Unit *unit, Value call, const char *name) {
  for (size_t i = 0; i < sizeof WITH_FAST_FORM / sizeof *WITH_FAST_FORM; i++) {
    if (strcmp(name, WITH_FAST_FORM[i]) != 0) continue;
    const char *fast_name = unit_format(unit, "__nv_fast_%s", name);
    Value fast = LLVMGetNamedFunction(unit->module, fast_name);
    if (!fast) fast = LLVMAddFunction(unit->module, fast_name, LLVMGetCalledFunctionType(call));
    set_callee(call, fast);
  }
}

static void relax(Unit *unit, Value instruction, unsigned modes) {
  if (modes & FAST_DIVISION && LLVMGetInstructionOpcode(instruction) == LLVMFDiv &&
      LLVMTypeOf(instruction) == unit->f32)
    relax_division(unit, instruction, modes);
  Value callee = callee_of(instruction);
  if (!callee || !LLVMIsDeclaration(callee) || !starts_with(name_of(callee), "__nv_")) return;
  const char *name = name_of(callee) + strlen("__nv_");
  if (modes & FAST_FUNCTIONS) use_fast_form(unit, instruction, name);
  if (modes & FAST_SQRT && strcmp(name, "sqrtf") == 0) relax_root(unit, instruction);
}

bool lower_float_modes(Unit *unit) {
  const unsigned file_modes = take_marker(unit, "__crosswarp_mode_flush", FLUSH) |
                              take_marker(unit, "__crosswarp_mode_fast_division", FAST_DIVISION) |
                              take_marker(unit, "__crosswarp_mode_fast_sqrt", FAST_SQRT) |
                              take_marker(unit, "__crosswarp_mode_fast_functions", FAST_FUNCTIONS);
  bool changed = file_modes;
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    const unsigned modes = modes_of(unit, functions.items[i], file_modes);
    if (!modes) continue;
    if (modes & FLUSH) llvm_set_denormal_mode(functions.items[i], true);
    ValueList instructions = instructions_of(unit, functions.items[i]);
    for (size_t j = 0; j < instructions.count; j++) relax(unit, instructions.items[j], modes);
    changed = true;
  }
  return changed;
}
