// Applies nvcc's -ftz, -prec-div, -prec-sqrt and --use_fast_math, which headers/crosswarp/math/math.h leaves as
// markers.
//
// It runs on the program's own code alone. PTX, libdevice and intrinsics such as __fdiv_rn state their own precision.
#include "plugin/builder.h"
#include "plugin/passes.h"

// CUDA C++ Programming Guide, "Functions Affected by -use_fast_math".
static const char *const FAST_FUNCTIONS[] = {"cosf", "exp10f",  "expf", "log10f", "log2f", "logf",
                                             "powf", "sincosf", "sinf", "tanf",   "tanhf"};

static bool take_marker(Unit *unit, const char *mode) {
  Value marker = LLVMGetNamedFunction(unit->module, unit_format(unit, "__crosswarp_mode_%s", mode));
  if (marker) LLVMDeleteFunction(marker);
  return marker != NULL;
}

// The least tolerance at which the back end uses the hardware's approximation, with denormals still right.
static void allow_error(Unit *unit, Value instruction) {
  LLVMMetadataRef ulps = LLVMValueAsMetadata(LLVMConstReal(unit->f32, 2.5));
  LLVMSetMetadata(instruction, metadata_kind(unit, "fpmath"),
                  LLVMMetadataAsValue(unit->context, LLVMMDNodeInContext2(unit->context, &ulps, 1)));
}

// `as_fdividef` makes it a bare product with the reciprocal.
static void relax_divisions(Unit *unit, Value function, bool as_fdividef) {
  ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++) {
    Value division = instructions.items[i];
    if (LLVMGetInstructionOpcode(division) != LLVMFDiv || LLVMTypeOf(division) != unit->f32) continue;
    allow_error(unit, division);
    if (as_fdividef) LLVMSetFastMathFlags(division, LLVMGetFastMathFlags(division) | LLVMFastMathApproxFunc);
  }
}

static void relax_roots(Unit *unit) {
  ValueList calls = calls_to(unit, "__nv_sqrtf");
  for (size_t i = 0; i < calls.count; i++) {
    build_before(unit, calls.items[i]);
    Value operand = LLVMGetOperand(calls.items[i], 0);
    Value root = build_intrinsic(unit, "llvm.sqrt", unit->f32, VALUES(operand));
    allow_error(unit, root);
    LLVMSetFastMathFlags(root, LLVMFastMathAllowContract); // So that a relaxed 1 / sqrtf(x) is one instruction.
    replace_instruction(calls.items[i], root);
  }
}

static void use_fast_function(Unit *unit, const char *name) {
  Value exact = LLVMGetNamedFunction(unit->module, unit_format(unit, "__nv_%s", name));
  if (!exact || !LLVMIsDeclaration(exact)) return;
  const char *fast_name = unit_format(unit, "__nv_fast_%s", name);
  Value fast = LLVMGetNamedFunction(unit->module, fast_name);
  if (fast)
    LLVMReplaceAllUsesWith(exact, fast);
  else
    LLVMSetValueName2(exact, fast_name, strlen(fast_name));
}

bool lower_float_modes(Unit *unit) {
  const bool flush = take_marker(unit, "flush");
  const bool fast_division = take_marker(unit, "fast_division");
  const bool fast_sqrt = take_marker(unit, "fast_sqrt");
  const bool fast_functions = take_marker(unit, "fast_functions");
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    if (flush) set_string_attribute(unit, functions.items[i], "denormal-fp-math-f32", "preserve-sign,preserve-sign");
    if (fast_division) relax_divisions(unit, functions.items[i], fast_functions && flush);
  }
  if (fast_sqrt) relax_roots(unit);
  for (size_t i = 0; fast_functions && i < sizeof FAST_FUNCTIONS / sizeof *FAST_FUNCTIONS; i++)
    use_fast_function(unit, FAST_FUNCTIONS[i]);
  return flush || fast_division || fast_sqrt || fast_functions;
}
