// Programs pass shared addresses around as 32-bit integers, so a variable in global memory needs one too. It gets one
// above the end of any LDS, and each access whose variable is not known tests which side its address is on.
#include "plugin/shared_overflow/redirect.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/globals.h"
#include "plugin/llvm/instructions.h"

enum { FIRST_ADDRESS = 0x40000 };

typedef struct {
  Unit *unit;
  const Overflow *overflow;
  Value area;
  Value current; // The instruction that is being redirected.
  Map pinned;    // For its block: where in `copies` each address of an earlier block is.
  ValueList copies;
} Redirect;

static bool is_shared_pointer(Value value) {
  Type type = LLVMTypeOf(value);
  return LLVMGetTypeKind(type) == LLVMPointerTypeKind && LLVMGetPointerAddressSpace(type) == SPACE_SHARED;
}

static bool stays_in_lds(const Redirect *redirect, Value pointer) {
  Value variable = llvm_underlying_object(pointer);
  return LLVMIsAGlobalVariable(variable) && !map_has(&redirect->overflow->offsets, variable);
}

// One past the end is inside too.
static Value is_inside(const Redirect *redirect, Value offset) {
  return build_compare_const(redirect->unit, LLVMIntULE, offset, redirect->overflow->bytes);
}

static Value cast_to(Unit *unit, Value pointer, unsigned space) {
  return LLVMBuildPointerCast(unit->builder, pointer, pointer_type(unit, space), "");
}

static Value build_offset(Unit *unit, Value pointer) {
  return build_binary_const(unit, LLVMSub, LLVMBuildPtrToInt(unit->builder, pointer, unit->i32, ""), FIRST_ADDRESS);
}

// A constant above 4 KB is too large for a global access. Each sum would leave its loop, and hold two registers there.
static Value pin_to_block(Redirect *redirect, Value pointer) {
  Unit *unit = redirect->unit;
  Block block = LLVMGetInstructionParent(redirect->current);
  if (!unit->optimising || !LLVMIsAInstruction(pointer) || LLVMGetInstructionParent(pointer) == block) return pointer;
  if (!map_has(&redirect->pinned, pointer)) {
    map_put(unit, &redirect->pinned, pointer, (int)redirect->copies.count);
    build_before(unit, first_after_phis(block));
    list_add(unit, &redirect->copies, build_empty_asm(unit, LLVMTypeOf(pointer), "=v,0", VALUES(pointer)));
    build_before(unit, redirect->current);
  }
  return redirect->copies.items[map_get(&redirect->pinned, pointer)];
}

// A constant that is added last becomes part of the instruction, and accesses share the rest.
static Value build_moved(Redirect *redirect, Value pointer) {
  Unit *unit = redirect->unit;
  int64_t constant;
  Value rest = llvm_strip_offsets(unit->module, pointer, &constant);
  if (!is_shared_pointer(rest)) rest = pointer, constant = 0; // It has looked through a cast.
  Value offset = build_offset(unit, pin_to_block(redirect, rest));
  Value base = LLVMBuildGEP2(unit->builder, unit->i8, redirect->area, VALUES(offset), "");
  return LLVMBuildGEP2(unit->builder, unit->i8, base, VALUES(const_i64(unit, constant)), "");
}

// A global or generic pointer to what a shared pointer means.
static Value translate(Redirect *redirect, Value pointer) {
  Unit *unit = redirect->unit;
  Value moved = build_moved(redirect, pointer);
  if (map_has(&redirect->overflow->offsets, llvm_underlying_object(pointer))) return moved;
  Value inside = is_inside(redirect, build_offset(unit, pointer)), kept = cast_to(unit, pointer, SPACE_GENERIC);
  return build_select(unit, inside, cast_to(unit, moved, SPACE_GENERIC), kept);
}

static Value offset_in_area(const Redirect *redirect, Value generic) {
  Unit *unit = redirect->unit;
  Value address = LLVMBuildPtrToInt(unit->builder, generic, unit->i64, "");
  return build_binary(unit, LLVMSub, address, LLVMBuildPtrToInt(unit->builder, redirect->area, unit->i64, ""));
}

// Replaces an instruction by `if_inside` for the pointers that are in the area.
static void override(const Redirect *redirect, Value instruction, Value offset, Value if_inside) {
  Unit *unit = redirect->unit;
  Value copy = LLVMInstructionClone(instruction);
  LLVMInsertIntoBuilder(unit->builder, copy);
  replace_instruction(instruction, build_select(unit, is_inside(redirect, offset), if_inside, copy));
}

static void redirect_cast(Redirect *redirect, Value cast) {
  Unit *unit = redirect->unit;
  Value source = LLVMGetOperand(cast, 0);
  if (is_shared_pointer(source) && !stays_in_lds(redirect, source)) {
    replace_instruction(cast, cast_to(unit, translate(redirect, source), SPACE_GENERIC));
  } else if (is_shared_pointer(cast)) {
    Value offset = offset_in_area(redirect, source);
    Value address = build_binary_const(unit, LLVMAdd, build_resize(unit, offset, unit->i32), FIRST_ADDRESS);
    override(redirect, cast, offset, LLVMBuildIntToPtr(unit->builder, address, LLVMTypeOf(cast), ""));
  }
}

static bool calls_definition(Value call) { return callee_of(call) && !LLVMIsDeclaration(callee_of(call)); }

bool needs_operand_in_lds(Value call) {
  if (!LLVMIsACallInst(call) || is_indirect_call(call) || calls_definition(call) || llvm_is_marker(call) ||
      llvm_is_pure(call) || LLVMIsAMemIntrinsic(call))
    return false;
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
    if (is_shared_pointer(LLVMGetOperand(call, i))) return true;
  return false;
}

static void redirect_call(Redirect *redirect, Value call) {
  Unit *unit = redirect->unit;
  if (is_call_to(call, "llvm.amdgcn.is.shared")) {
    override(redirect, call, offset_in_area(redirect, LLVMGetOperand(call, 0)), LLVMConstAllOnes(unit->i1));
    return;
  }
  if (calls_definition(call)) return; // It is a copy, which is redirected too.
  bool changed = false;
  Value pointers[2] = {NULL, NULL};
  for (unsigned i = 0; i < LLVMGetNumArgOperands(call) && !llvm_is_marker(call) && !llvm_is_pure(call); i++) {
    Value argument = LLVMGetOperand(call, i);
    bool moves = is_shared_pointer(argument) && !stays_in_lds(redirect, argument);
    if (moves && !LLVMIsAMemIntrinsic(call)) {
      report_error(unit, call,
                   "'%s' needs its operand in the LDS, which this kernel has outgrown; use less shared memory",
                   demangle(unit, name_of(LLVMGetCalledValue(call))));
      return;
    }
    if (i < 2) pointers[i] = moves ? translate(redirect, argument) : argument;
    changed |= moves;
  }
  if (changed) llvm_set_memory_call_operands(call, pointers[0], pointers[1]);
}

bool is_always_in_sight(Unit *unit, Value variable) {
  ValueList pointers = {0};
  list_add(unit, &pointers, variable);
  for (size_t next = 0; next < pointers.count; next++) {
    Value pointer = pointers.items[next];
    if (llvm_underlying_object(pointer) != variable) return false;
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
      Value user = LLVMGetUser(use);
      const bool is_store = LLVMIsAStoreInst(user) != NULL;
      const bool is_access =
          is_store || LLVMIsALoadInst(user) || LLVMIsAAtomicRMWInst(user) || LLVMIsAAtomicCmpXchgInst(user);
      if (LLVMIsAGetElementPtrInst(user) ||
          (LLVMIsAConstantExpr(user) && LLVMGetConstOpcode(user) == LLVMGetElementPtr))
        list_add(unit, &pointers, user);
      else if (!is_access || LLVMGetOperandUse(user, is_store) != use)
        return false;
    }
  }
  return true;
}

bool may_need_area(const ValueList *instructions) {
  for (size_t i = 0; i < instructions->count; i++) {
    Value at = instructions->items[i];
    if (is_shared_pointer(at) || is_indirect_call(at) || calls_definition(at) ||
        is_call_to(at, "llvm.amdgcn.is.shared"))
      return true;
    for (int j = 0; j < LLVMGetNumOperands(at); j++)
      if (is_shared_pointer(LLVMGetOperand(at, j))) return true;
  }
  return false;
}

void redirect_shared(Unit *unit, const ValueList *instructions, const Overflow *overflow, Value area) {
  Redirect redirect = {.unit = unit, .overflow = overflow, .area = area};
  Value kernel = function_of(area);
  // Users first, while their pointers still show which variable they come from.
  Block block = NULL;
  for (size_t i = instructions->count; i-- > 0;) {
    Value instruction = redirect.current = instructions->items[i];
    if (LLVMGetInstructionParent(instruction) != block) redirect.pinned = (Map){0};
    block = LLVMGetInstructionParent(instruction);
    bool is_store = LLVMIsAStoreInst(instruction) != NULL;
    build_before(unit, instruction);
    if (LLVMIsAAddrSpaceCastInst(instruction)) {
      redirect_cast(&redirect, instruction);
    } else if (LLVMIsACallInst(instruction)) {
      redirect_call(&redirect, instruction);
    } else if (is_store || LLVMIsALoadInst(instruction) || LLVMIsAAtomicRMWInst(instruction) ||
               LLVMIsAAtomicCmpXchgInst(instruction)) {
      Value pointer = LLVMGetOperand(instruction, is_store);
      if (is_shared_pointer(pointer) && !stays_in_lds(&redirect, pointer))
        LLVMSetOperand(instruction, is_store, (overflow->hides_lds ? translate : build_moved)(&redirect, pointer));
    }
  }
  for (size_t i = 0; i < overflow->variables.count; i++) {
    Value variable = overflow->variables.items[i];
    Value address =
        LLVMConstIntToPtr(const_i32(unit, FIRST_ADDRESS + map_get(&overflow->offsets, variable)), LLVMTypeOf(variable));
    llvm_expand_constant_users(variable);
    ValueList users = users_of(unit, variable);
    for (size_t j = 0; j < users.count; j++)
      if (LLVMIsAInstruction(users.items[j]) && function_of(users.items[j]) == kernel)
        replace_operand(users.items[j], variable, address);
  }
}
