// Control flow, the stack and the miscellaneous instructions (PTX ISA, 9.7.12, 9.7.17 and 9.7.19).
#include "plugin/ptx/operation/operands.h"

static Value lower_branch(Op *op) {
  const Statement *label = find_label(op, op->match.sources[0].operand, false);
  if (!label) return NULL;
  Block before = cut_block(op->frame);
  join_blocks(op->frame, before, label_block(op->frame, label));
  return NULL;
}

static Value lower_indexed_branch(Op *op) {
  Unit *u = op->unit;
  const Statement *list = find_label(op, op->match.sources[1].operand, true);
  if (!list) return NULL;
  unsigned count = list->instruction.operand_count;
  Block *targets = (Block *)arena_alloc(op->frame->arena, count * sizeof(Block));
  for (unsigned i = 0; i < count; i++) {
    const Statement *label = find_label(op, &list->instruction.operands[i], false);
    if (!label) return NULL;
    targets[i] = label_block(op->frame, label);
  }
  build_at_end(u, cut_block(op->frame));
  Value choice = LLVMBuildSwitch(u->builder, op->a, targets[count - 1], count - 1);
  for (unsigned i = 0; i + 1 < count; i++) LLVMAddCase(choice, const_i32(u, i), targets[i]);
  build_before(u, op->frame->source->before);
  return NULL;
}

// AMD's instruction for it would end the whole wave, so a thread leaves by returning from its kernel.
static Value lower_exit(Op *op) {
  if (!is_kernel(op->frame->function))
    return refuse(
        op, op->variant ? "it works only in the body of a kernel; use return in C++"
                        : "it can't be reached through recursion or a function pointer; return to the kernel instead");
  build_at_end(op->unit, cut_block(op->frame));
  LLVMBuildRetVoid(op->unit->builder);
  build_before(op->unit, op->frame->source->before);
  return NULL;
}

static Value lower_trap(Op *op) {
  return build_intrinsic(op->unit, op->variant ? "llvm.debugtrap" : "llvm.trap", NULL, NO_VALUES);
}
static Value lower_sleep(Op *op) {
  return build_call(op->unit, "__crosswarp_sleep", op->unit->void_type, VALUES(op->a));
}

static Value local_address(Op *op, Value pointer) {
  return extend(op->unit, reinterpret(op->unit, pointer, op->unit->i32), op->type->bits, false);
}

static Value lower_alloca(Op *op) {
  unsigned long long alignment = op->b ? LLVMConstIntGetZExtValue(op->b) : 8;
  if (!alignment || alignment & (alignment - 1) || alignment > 1 << 23)
    return refuse(op, "the alignment must be a power of two, up to 2^23");
  Value memory = LLVMBuildArrayAlloca(op->unit->builder, op->unit->i8, extend(op->unit, op->a, 32, false), "");
  LLVMSetAlignment(memory, alignment < 8 ? 8 : alignment);
  return local_address(op, memory);
}

static Value lower_stack(Op *op) {
  Unit *u = op->unit;
  Type pointer = pointer_type(u, SPACE_PRIVATE);
  if (!op->a) return local_address(op, build_intrinsic(u, "llvm.stacksave", pointer, NO_VALUES));
  return apply(u, "llvm.stackrestore", VALUES(reinterpret(u, extend(u, op->a, 32, false), pointer)));
}

static const Form FORMS[] = {
    {"bra [uni]", "", "label", lower_branch, 0},
    {"brx idx [uni]", "", "u32, targets", lower_indexed_branch, 0},
    {"exit", "", "", lower_exit, false},
    {"ret [uni]", "", "", lower_exit, true},
    {"trap", "", "", lower_trap, false},
    {"brkpt", "", "", lower_trap, true},
    {"nanosleep u32", "", "T", lower_sleep, 0},
    {"alloca u32|u64", "T", "T, optional constant u32", lower_alloca, 0},
    {"stacksave u32|u64", "T", "", lower_stack, 0},
    {"stackrestore u32|u64", "", "T", lower_stack, 0},
};

const Family PTX_CONTROL = FAMILY("Control flow and the stack", FORMS);
