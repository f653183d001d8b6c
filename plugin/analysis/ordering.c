// Reads orderings, scopes and addresses from the several kinds of instruction that have them.
#include "plugin/analysis/ordering.h"
#include "plugin/llvm/instructions.h"

static bool is_ordered(Value instruction, LLVMAtomicOrdering one_way) {
  LLVMAtomicOrdering ordering = LLVMAtomicOrderingNotAtomic;
  if (LLVMIsAAtomicCmpXchgInst(instruction)) {
    ordering = LLVMGetCmpXchgSuccessOrdering(instruction);
    if (one_way == LLVMAtomicOrderingAcquire && LLVMGetCmpXchgFailureOrdering(instruction) >= one_way) return true;
  } else if (LLVMIsAFenceInst(instruction) || LLVMIsAAtomicRMWInst(instruction) ||
             (one_way == LLVMAtomicOrderingAcquire ? LLVMIsALoadInst(instruction) : LLVMIsAStoreInst(instruction))) {
    ordering = LLVMGetOrdering(instruction);
  }
  return ordering == one_way || ordering >= LLVMAtomicOrderingAcquireRelease;
}

bool acquires(Value instruction) { return is_ordered(instruction, LLVMAtomicOrderingAcquire); }

bool releases(Value instruction) { return is_ordered(instruction, LLVMAtomicOrderingRelease); }

Scope scope_of_atomic(Unit *unit, Value instruction) {
  static const struct {
    const char *name;
    Scope scope;
  } SCOPES[] = {
      {"singlethread", SCOPE_THREAD}, {"wavefront", SCOPE_WAVE},        {"workgroup", SCOPE_BLOCK},
      {"agent", SCOPE_DEVICE},        {"wavefront-one-as", SCOPE_WAVE}, {"workgroup-one-as", SCOPE_BLOCK},
      {"agent-one-as", SCOPE_DEVICE},
  };
  for (size_t i = 0; i < sizeof SCOPES / sizeof *SCOPES; i++)
    if (LLVMGetAtomicSyncScopeID(instruction) ==
        LLVMGetSyncScopeID(unit->context, SCOPES[i].name, strlen(SCOPES[i].name)))
      return SCOPES[i].scope;
  return SCOPE_SYSTEM;
}

bool is_atomic_update(Value instruction) {
  return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
}

Value address_touched(Value instruction) {
  if (LLVMIsAStoreInst(instruction)) return LLVMGetOperand(instruction, 1);
  bool has_address = LLVMIsALoadInst(instruction) || is_atomic_update(instruction) || LLVMIsAMemIntrinsic(instruction);
  return has_address ? LLVMGetOperand(instruction, 0) : NULL;
}

unsigned space_touched(Value instruction) {
  Value address = address_touched(instruction);
  if (!address) return SPACE_GENERIC;
  unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(address));
  return space == SPACE_GENERIC ? LLVMGetPointerAddressSpace(LLVMTypeOf(llvm_underlying_object(address))) : space;
}
