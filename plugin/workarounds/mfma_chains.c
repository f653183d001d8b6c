// Only MFMAs of one kind may follow each other on one accumulator with no wait. The back end lets any two do so
// (llvm-project 218363).
//
// Needed with LLVM: 20 21 22 23
// Reproducer: tests/passes/workarounds/instructions.cu
#include "plugin/ir/builder.h"
#include "plugin/ir/map.h"
#include "plugin/passes.h"

enum { ACCUMULATOR = 2, LONGEST_NOP = 15 };

static bool is_mfma(Value value) { return calls_family(value, "llvm.amdgcn.mfma."); }

static bool comes_from_other_kind(Unit *unit, Map *seen, Value sums, Value kind) {
  if (is_mfma(sums)) return callee_of(sums) != kind;
  bool passes_on = LLVMIsAPHINode(sums) || LLVMIsABitCastInst(sums) || LLVMIsAInsertElementInst(sums) ||
                   LLVMIsAExtractElementInst(sums) || LLVMIsAShuffleVectorInst(sums) || LLVMIsAFreezeInst(sums);
  if (!passes_on || map_has(seen, sums)) return false;
  map_put(unit, seen, sums, true);
  for (int i = 0; i < LLVMGetNumOperands(sums); i++)
    if (comes_from_other_kind(unit, seen, LLVMGetOperand(sums, i), kind)) return true;
  return false;
}

// The empty statements tie the wait to its place between the two.
bool pad_mfma_chains(Unit *unit, Value call) {
  if (!is_mfma(call) || !comes_from_other_kind(unit, &(Map){0}, LLVMGetOperand(call, ACCUMULATOR), callee_of(call)))
    return false;
  build_before(unit, call);
  Value sums = build_empty_asm(unit, LLVMTypeOf(call), "=v,0", VALUES(LLVMGetOperand(call, ACCUMULATOR)));
  build_intrinsic(unit, "llvm.amdgcn.s.nop", NULL, VALUES(LLVMConstInt(unit->i16, LONGEST_NOP, false)));
  LLVMSetOperand(call, ACCUMULATOR, build_empty_asm(unit, LLVMTypeOf(call), "=v,0", VALUES(sums)));
  return true;
}
