// Starts the host's small locals and temporaries at zero. nvcc leaves host code to gcc, where a test of an unset value
// goes one way or the other, and libraries such as CUTLASS 2 rely on that. LLVM deletes the path that leads to the
// test.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

enum { LARGEST_ZEROED = 256 }; // Larger ones are buffers, whose clearing would cost time.

static void zero_after(Unit *unit, Value place, Value variable, uint64_t size) {
  Value next = LLVMGetNextInstruction(place);
  while (LLVMIsAAllocaInst(next)) next = LLVMGetNextInstruction(next);
  build_before(unit, next);
  LLVMBuildMemSet(unit->builder, variable, LLVMConstNull(unit->i8), const_i64(unit, (int64_t)size),
                  LLVMGetAlignment(variable));
}

bool lower_unset_locals(Unit *unit, Value variable) {
  if (!LLVMIsAAllocaInst(variable) || !LLVMIsAConstantInt(LLVMGetOperand(variable, 0))) return false;
  Value function = function_of(variable);
  if (has_attribute(function, "optnone") || has_attribute(function, "sanitize_memory")) return false;
  Type type = LLVMGetAllocatedType(variable);
  const uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), type) *
                        LLVMConstIntGetZExtValue(LLVMGetOperand(variable, 0));
  if (!size || size > LARGEST_ZEROED) return false;
  const ValueList users = users_of(unit, variable);
  bool has_lifetime = false;
  for (size_t i = 0; i < users.count; i++) {
    if (!calls_family(users.items[i], "llvm.lifetime.start")) continue;
    zero_after(unit, users.items[i], variable, size);
    has_lifetime = true;
  }
  // A scalar with no lifetime holds a parameter or a result.
  if (has_lifetime || LLVMGetTypeKind(type) != LLVMStructTypeKind) return has_lifetime;
  zero_after(unit, variable, variable, size);
  return true;
}
