// Hardware tells shared, private and global memory apart before it adds a flat instruction's offset. The back end
// moves a constant into that offset even if the rest of the address then lies outside (llvm-project 165427). From LLVM
// 22 on it does so only where C++ forbids such an address, but programs write (tile - first)[4] all the same.
//
// Needed with LLVM: 20 21 22 23
// Reproducer: tests/passes/workarounds/branches.cu gfx942 -O2
#include "plugin/analysis/ordering.h"
#include "plugin/ir/builder.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"
#include <llvm/Config/llvm-config.h>

static bool is_step_into_aperture(Value pointer) {
  if (LLVMGetTypeKind(LLVMTypeOf(pointer)) != LLVMPointerTypeKind) return false;
  Value object = llvm_underlying_object(pointer);
  unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(object));
  bool is_cast_of_object =
      (LLVMIsAAddrSpaceCastInst(pointer) || LLVMIsAConstantExpr(pointer)) && LLVMGetOperand(pointer, 0) == object;
  return (space == SPACE_SHARED || space == SPACE_PRIVATE) && pointer != object && !is_cast_of_object;
}

// Whether the program passes on or stores an address that it has computed in shared or private memory.
static bool hands_over_steps(Unit *unit) {
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    ValueList instructions = instructions_of(unit, functions.items[i]);
    for (Value *at = instructions.items; at < instructions.items + instructions.count; at++) {
      unsigned count = is_function_call(*at) ? LLVMGetNumArgOperands(*at) : LLVMIsAStoreInst(*at) != NULL;
      for (unsigned j = 0; j < count; j++)
        if (is_step_into_aperture(LLVMGetOperand(*at, j))) return true;
    }
  }
  return false;
}

static bool hide_address(Unit *unit, Value access, bool trusts_given_pointers) {
  Value address = LLVMIsACallInst(access) ? NULL : address_touched(access);
  if (!address || LLVMTypeOf(address) != pointer_type(unit, SPACE_GENERIC)) return false;
  int64_t offset;
  Value base = llvm_strip_offsets(unit->module, address, &offset);
  if (LLVMIsAConstant(base) || LLVMIsAAllocaInst(base)) return false;
  if ((LLVMIsAArgument(base) || LLVMIsALoadInst(base)) && (trusts_given_pointers || offset <= 0)) return false;
  if (LLVM_VERSION_MAJOR >= 22) {
    for (; LLVMIsAGetElementPtrInst(address) && address != base; address = LLVMGetOperand(address, 0))
      LLVMGEPSetNoWrapFlags(address, LLVMGEPGetNoWrapFlags(address) & ~LLVMGEPFlagInBounds);
    return true;
  }
  build_before(unit, access);
  LLVMSetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0,
                 build_empty_asm(unit, LLVMTypeOf(address), "=v,0", &address, 1));
  return true;
}

bool unfold_flat_offsets(Unit *unit) {
  bool trusts_given_pointers = unit->optimising && !hands_over_steps(unit);
  // The back end could no longer find the address space behind a hidden pointer.
  bool infers = LLVM_VERSION_MAJOR < 22 && unit->optimising;
  if (infers) llvm_run_passes(unit->host, NULL, "function(infer-address-spaces)");
  bool changed = infers;
  ValueList functions = defined_functions(unit);
  for (size_t i = 0; i < functions.count; i++) {
    ValueList instructions = instructions_of(unit, functions.items[i]);
    for (size_t j = 0; j < instructions.count; j++)
      changed |= hide_address(unit, instructions.items[j], trusts_given_pointers);
  }
  return changed;
}
