// Turns each call of printf into one of the intrinsics library's, with the arguments in an array of 64-bit words.
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

static void lower_call(Unit *unit, Value call) {
  unsigned count = LLVMGetNumArgOperands(call) - 1;
  Value words = build_variable(unit, function_of(call), LLVMArrayType2(unit->i64, count + 1));
  build_before(unit, call);
  for (unsigned i = 0; i < count; i++) {
    Value argument = LLVMGetOperand(call, i + 1);
    uint64_t size = LLVMStoreSizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMTypeOf(argument));
    if (size > sizeof(uint64_t)) {
      defer_error(unit, call, unit_format(unit, "argument %u of printf has over 8 bytes; pass its parts", i + 2));
      continue;
    }
    Value word = LLVMBuildInBoundsGEP2(unit->builder, unit->i64, words, VALUES(const_i32(unit, i)), "");
    if (size < sizeof(uint64_t)) LLVMBuildStore(unit->builder, const_i64(unit, 0), word);
    LLVMBuildStore(unit->builder, argument, word);
  }
  replace_instruction(call, build_call(unit, "__crosswarp_printf", unit->i32,
                                       VALUES(LLVMGetOperand(call, 0), words, const_i32(unit, count))));
}

bool lower_printf(Unit *unit) {
  ValueList calls = calls_to(unit, "printf");
  if (!calls.count || !LLVMIsDeclaration(callee_of(calls.items[0]))) return false;
  for (size_t i = 0; i < calls.count; i++) lower_call(unit, calls.items[i]);
  return true;
}
