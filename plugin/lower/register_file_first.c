// Clang announces a file's kernels and variables after the file's own constructors have run. With nvcc those may
// already use them, and destructors still can.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"

enum { FIRST_PRIORITY = 101 }; // The lower ones are the C library's.

bool register_file_first(Unit *unit) {
  Value list = LLVMGetNamedGlobal(unit->module, "llvm.global_ctors");
  Value registration = LLVMGetNamedFunction(unit->module, "__hip_module_ctor");
  if (!list || !registration) return false;
  Value old = LLVMGetInitializer(list);
  int count = LLVMGetNumOperands(old);
  Value *entries = (Value *)unit_alloc(unit, count, sizeof(Value));
  for (int i = 0; i < count; i++) {
    entries[i] = LLVMGetOperand(old, i);
    if (LLVMGetOperand(entries[i], 1) != registration) continue;
    entries[i] = LLVMConstStructInContext(
        unit->context, VALUES(const_i32(unit, FIRST_PRIORITY), registration, LLVMGetOperand(entries[i], 2)), false);
  }
  LLVMSetInitializer(list, LLVMConstArray2(LLVMTypeOf(entries[0]), entries, count));
  return true;
}
