// Steers clear of faults in LLVM 22's AMDGPU back end.
#include "plugin/builder.h"
#include "plugin/llvm_extras.h"
#include "plugin/passes.h"

// With half registers, its default on RDNA 3, it drops some 16-bit loads. The simulator's generated kernels show that.
static void avoid_half_registers(Unit *unit) {
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    const char *features = string_attribute(unit, functions.items[i], "target-features");
    set_string_attribute(unit, functions.items[i], "target-features",
                         features && *features ? unit_format(unit, "%s,-real-true16", features) : "-real-true16");
  }
}

// On RDNA 3 it expands a trap into several blocks. If that trap ends a block, it then skips the function's other traps.
static void pad_traps(Unit *unit) {
  ValueList traps = calls_to(unit, "llvm.trap");
  for (size_t i = 0; i < traps.count; i++) {
    if (!LLVMIsAUnreachableInst(LLVMGetNextInstruction(traps.items[i]))) continue;
    build_before(unit, LLVMGetNextInstruction(traps.items[i]));
    build_intrinsic(unit, "llvm.amdgcn.wave.barrier", NULL, NO_VALUES); // Makes no code.
  }
}

// It sinks a load past a fence or a barrier into a later block, as it takes neither for a store. An empty statement
// that clobbers memory stops that. To the IR it touches nothing, so later uniform loads can still be scalar.
static void hold_loads_before_fences(Unit *unit) {
  static const char CLOBBER[] = "~{memory}";
  Type type = LLVMFunctionType(unit->void_type, NULL, 0, false);
  Value empty = LLVMGetInlineAsm(type, "", 0, CLOBBER, strlen(CLOBBER), true, false, LLVMInlineAsmDialectATT, false);
  ValueList functions = defined_functions(unit);
  for (size_t f = 0; f < functions.count; f++) {
    ValueList instructions = instructions_of(unit, functions.items[f]);
    for (size_t i = 0; i < instructions.count; i++) {
      Value fence = LLVMIsAFenceInst(instructions.items[i]);
      if (!fence || LLVMGetOrdering(fence) == LLVMAtomicOrderingAcquire) continue;
      build_before(unit, fence);
      llvm_set_memory_use(LLVMBuildCall2(unit->builder, type, empty, NO_VALUES, ""), TOUCHES_HIDDEN_STATE);
    }
  }
}

bool lower_back_end_faults(Unit *unit) {
  if (unit->optimising) hold_loads_before_fences(unit);
  if (unit->gpu->family >= GPU_RDNA3) avoid_half_registers(unit);
  if (unit->gpu->family == GPU_RDNA3) pad_traps(unit);
  return true;
}
