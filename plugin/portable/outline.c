// Programs search PTX for .entry, .param, .global and .const, and take a variable that no instruction names for unused.
#include "plugin/portable/outline.h"
#include "plugin/ir/exports.h"
#include "plugin/ir/kernels.h"
#include "plugin/llvm/functions.h"
#include "plugin/portable/module_names.h"
#include <llvm-c/Target.h>
#include <stdio.h>

static void print_declaration(Unit *unit, FILE *out, Type type, unsigned alignment, const char *name) {
  const unsigned long long bytes = LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), type);
  const LLVMTypeKind kind = LLVMGetTypeKind(type);
  const bool is_float = kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind;
  const bool is_scalar = is_float || kind == LLVMPointerTypeKind || (kind == LLVMIntegerTypeKind && bytes <= 8);
  if (alignment || !is_scalar)
    fprintf(out, ".align %u ",
            alignment ? alignment : LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(unit->module), type));
  if (is_scalar)
    fprintf(out, ".%c%llu %s", is_float ? 'f' : 'u', 8 * bytes, name);
  else
    fprintf(out, ".b8 %s[%llu]", name, bytes);
}

static bool is_listed(Value global) {
  return LLVMIsExternallyInitialized(global) && !LLVMIsDeclaration(global) && !strstr(name_of(global), MANAGED_SUFFIX);
}

static void print_variable(Unit *unit, FILE *out, Value global) {
  Value managed = managed_value_of(unit, global), value = managed ? managed : global;
  const bool is_constant = LLVMGetPointerAddressSpace(LLVMTypeOf(global)) == SPACE_CONSTANT;
  fputs(managed ? ".global .attribute(.managed) " : is_constant ? ".const " : ".global ", out);
  print_declaration(unit, out, LLVMGlobalGetValueType(value), LLVMGetAlignment(value), public_name_of(unit, global));
  fputs(";\n", out);
}

static bool is_used_by_program(Value value) {
  for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
    Value user = LLVMGetUser(use);
    if (LLVMIsAGlobalValue(user) ? !starts_with(name_of(user), "llvm.")
                                 : LLVMIsAInstruction(user) || is_used_by_program(user))
      return true;
  }
  return false;
}

static void print_kernel(Unit *unit, FILE *out, Value kernel) {
  fprintf(out, "\n.visible .entry %s(", name_of(kernel));
  for (unsigned i = 0; i < LLVMCountParams(kernel); i++) {
    Value parameter = LLVMGetParam(kernel, i);
    LLVMAttributeRef in_place = LLVMGetEnumAttributeAtIndex(kernel, i + 1, attribute_kind("byref"));
    LLVMAttributeRef aligned = in_place ? LLVMGetEnumAttributeAtIndex(kernel, i + 1, attribute_kind("align")) : NULL;
    fputs(i ? ",\n\t.param " : "\n\t.param ", out);
    print_declaration(unit, out, in_place ? LLVMGetTypeAttributeValue(in_place) : LLVMTypeOf(parameter),
                      aligned ? LLVMGetEnumAttributeValue(aligned) : 0,
                      unit_format(unit, "%s_param_%u", name_of(kernel), i));
  }
  fputs(LLVMCountParams(kernel) ? "\n)\n" : ")\n", out);
  if (most_threads(unit, kernel) < MOST_THREADS) fprintf(out, ".maxntid %u, 1, 1\n", most_threads(unit, kernel));
  fputs("{\n\ttrap;\n}\n", out);
}

char *outline_of(Unit *unit) {
  char *text = NULL;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  if (!out) return NULL;
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global))
    if (is_listed(global)) print_variable(unit, out, global);
  for (const Kernel *kernel = kernels_of(unit); kernel; kernel = kernel->next)
    print_kernel(unit, out, kernel->function);
  fputs("\n.func __crosswarp_uses()\n{\n\t.reg .b64 %address;\n", out);
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global))
    if (is_listed(global) && is_used_by_program(global))
      fprintf(out, "\tmov.u64 %%address, %s;\n", public_name_of(unit, global));
  fputs("\ttrap;\n}\n", out);
  fclose(out);
  return text;
}
