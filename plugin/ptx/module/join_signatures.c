// PTX knows only the size of a parameter, and C++ its type. So at a link, the two sides of a call may disagree.
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/formula.h"
#include "plugin/passes.h"
#include "plugin/ptx/module/items.h"
#include <llvm-c/Target.h>

static unsigned bits_in(Unit *unit, Type type) {
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  const bool is_scalar = kind != LLVMArrayTypeKind && kind != LLVMStructTypeKind && kind != LLVMVoidTypeKind;
  return is_scalar ? LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(unit->module), type) : 0;
}

static bool agree(Unit *unit, Type left, Type right) {
  const unsigned words = (bits_in(unit, left) + 31) / 32;
  return left == right || (words && words == (bits_in(unit, right) + 31) / 32);
}

static Value convert(Unit *unit, Value value, Type type, bool is_signed) {
  if (LLVMTypeOf(value) == type) return value;
  value = reinterpret(unit, value, LLVMIntTypeInContext(unit->context, bits_in(unit, LLVMTypeOf(value))));
  return reinterpret(unit, extend(unit, value, bits_in(unit, type), is_signed), type);
}

static bool can_join(Unit *unit, Value call, Value callee) {
  const unsigned count = LLVMGetNumArgOperands(call);
  bool agrees = count == LLVMCountParams(callee) &&
                agree(unit, LLVMTypeOf(call), LLVMGetReturnType(LLVMGlobalGetValueType(callee)));
  for (unsigned i = 0; i < count && agrees; i++)
    agrees = agree(unit, LLVMTypeOf(LLVMGetOperand(call, i)), LLVMTypeOf(LLVMGetParam(callee, i)));
  return agrees;
}

bool join_signatures(Unit *unit, Value instruction) {
  Value call = LLVMIsACallInst(instruction), callee = call ? LLVMIsAFunction(LLVMGetCalledValue(call)) : NULL;
  if (!callee || LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(callee) ||
      !(has_mark(callee, FROM_PTX) || has_mark(function_of(call), FROM_PTX)))
    return false;
  if (!can_join(unit, call, callee)) {
    report_error(unit, call,
                 "this call of '%s' does not match its definition; between PTX and C++, pass structures by pointer",
                 demangle(unit, name_of(callee)));
    return false;
  }
  const unsigned count = LLVMCountParams(callee), sign = attribute_kind("signext");
  Value *arguments = (Value *)unit_alloc(unit, count, sizeof(Value));
  build_before(unit, call);
  for (unsigned i = 0; i < count; i++)
    arguments[i] = convert(unit, LLVMGetOperand(call, i), LLVMTypeOf(LLVMGetParam(callee, i)),
                           LLVMGetCallSiteEnumAttribute(call, i + 1, sign));
  Value result = LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(callee), callee, arguments, count, "");
  const bool is_signed = LLVMGetEnumAttributeAtIndex(callee, LLVMAttributeReturnIndex, sign);
  replace_instruction(call,
                      LLVMTypeOf(call) == unit->void_type ? NULL : convert(unit, result, LLVMTypeOf(call), is_signed));
  return true;
}
