// Makes alloca of a size that is known only at run time work. LLVM 22's AMDGPU back end mixes two units for the stack
// pointer: up to CDNA 2 and RDNA 2 it counts a whole wave's bytes, and later one lane's. Yet on every GPU alloca
// returns it as it is and advances it by a wave's bytes, stacksave divides it by the lanes, and stackrestore
// multiplies. So this pass only reads it, with an alloca of no bytes, and sets it, with stackrestore.
#include "plugin/ir/builder.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>

enum { STACK_ALIGNMENT = 16 };

static Value round_up(Unit *unit, Value bytes, unsigned alignment) {
  return build_binary_const(unit, LLVMAnd, build_binary_const(unit, LLVMAdd, bytes, alignment - 1), ~(alignment - 1));
}

static Value as_pointer(Unit *unit, Value address) {
  return LLVMBuildIntToPtr(unit->builder, address, pointer_type(unit, SPACE_PRIVATE), "");
}

// In one lane's bytes. One statement keeps the alloca out of the fixed frame, and the other from sinking to its use.
static Value top_of_stack(Unit *unit) {
  Value nothing = build_empty_asm(unit, unit->i32, "=s,0", VALUES(const_i32(unit, 0)));
  Value top =
      LLVMBuildPtrToInt(unit->builder, LLVMBuildArrayAlloca(unit->builder, unit->i8, nothing, ""), unit->i32, "");
  build_empty_asm(unit, unit->void_type, "v", VALUES(top));
  return gpu_has_stack_buffer(unit->gpu) ? build_binary_const(unit, LLVMUDiv, top, unit->gpu->wave_size) : top;
}

// What stackrestore takes to put the top at `address`, or a little above.
static Value mark_of(Unit *unit, Value address) {
  unsigned lanes = unit->gpu->wave_size;
  if (gpu_has_stack_buffer(unit->gpu)) return as_pointer(unit, round_up(unit, address, STACK_ALIGNMENT));
  return as_pointer(unit, build_binary_const(unit, LLVMUDiv, round_up(unit, address, lanes), lanes));
}

static void allocate(Unit *unit, Value variable) {
  build_before(unit, variable);
  uint64_t element = LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMGetAllocatedType(variable));
  Value bytes = build_binary_const(unit, LLVMMul, build_resize(unit, LLVMGetOperand(variable, 0), unit->i32), element);
  Value most = build_intrinsic(unit, "llvm.amdgcn.wave.reduce.umax", unit->i32, VALUES(bytes, const_i32(unit, 0)));
  Value start = round_up(unit, top_of_stack(unit), LLVMGetAlignment(variable));
  Value mark = mark_of(unit, build_binary(unit, LLVMAdd, start, most));
  build_intrinsic(unit, "llvm.stackrestore", LLVMTypeOf(mark), VALUES(mark));
  replace_instruction(variable, as_pointer(unit, start));
}

static bool allocate_if_dynamic(Unit *unit, Value instruction) {
  if (!LLVMIsAAllocaInst(instruction)) return false;
  Block block = LLVMGetInstructionParent(instruction);
  bool is_in_entry = block == LLVMGetEntryBasicBlock(LLVMGetBasicBlockParent(block));
  if (is_in_entry && LLVMIsAConstantInt(LLVMGetOperand(instruction, 0))) return false;
  allocate(unit, instruction);
  return true;
}

bool lower_dynamic_stack(Unit *unit, Value instruction) {
  if (!is_call_to(instruction, "llvm.stacksave.p5")) return allocate_if_dynamic(unit, instruction);
  build_before(unit, instruction);
  replace_instruction(instruction, mark_of(unit, top_of_stack(unit)));
  return true;
}
