// Writes what NVRTC and `nvcc -ptx` give in place of PTX. The GPU is not known then, so the text holds the module's
// bitcode from before the first pass that depends on one.
#include "plugin/ir/annotations.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/globals.h"
#include "plugin/llvm/instructions.h"
#include "plugin/llvm/modules.h"
#include "plugin/passes.h"
#include "plugin/portable/module_names.h"
#include "plugin/portable/outline.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINE_LENGTH = 240 };

static Value symbol_named_by(Unit *unit, Value function) {
  const ValueList instructions = instructions_of(unit, function);
  for (size_t i = 0; i < instructions.count; i++)
    for (int j = 0; j < LLVMGetNumOperands(instructions.items[i]); j++) {
      Value operand = LLVMGetOperand(instructions.items[i], j);
      if (LLVMGetTypeKind(LLVMTypeOf(operand)) != LLVMPointerTypeKind) continue;
      Value symbol = llvm_underlying_object(operand);
      if (LLVMIsAFunction(symbol) ? is_kernel(symbol)
                                  : LLVMIsAGlobalVariable(symbol) && LLVMIsExternallyInitialized(symbol))
        return symbol;
    }
  return NULL;
}

// For each name expression, NVRTC adds a function that returns it.
static void print_lowered_names(Unit *unit, FILE *out) {
  Value function;
  for (unsigned i = 0; (function = LLVMGetNamedFunction(unit->module, unit_format(unit, "__crosswarp_name_%u", i)));
       i++) {
    Value symbol = symbol_named_by(unit, function);
    if (symbol)
      fprintf(out, "// lowered name: %s\n", public_name_of(unit, symbol));
    else
      report_error(unit, function, "name expression %u is not the address of a kernel or of a device variable", i + 1);
    if (symbol && !LLVMIsDeclaration(symbol)) llvm_mark_used(symbol);
    llvm_delete_function(unit->host, function);
  }
}

static void print_module(Unit *unit, FILE *out) {
  const char *target = take_text_variable(unit, "__crosswarp_target");
  const long arch = target ? strtol(target, NULL, 10) / 10 : 80;
  fputs("//\n// Made by crosswarp, for AMD GPUs. Only the declarations are PTX: the code is in the last lines.\n//\n",
        out);
  print_lowered_names(unit, out);
  char *outline = outline_of(unit), *code = llvm_encode_module(unit->module, "crosswarp.relocatable");
  fprintf(out, "\n.version 8.0\n.target sm_%ld\n.address_size 64\n\n%s\n", arch, outline);
  fputs("." CODE_DIRECTIVE " \"" CODE_FORMAT "\";\n", out);
  for (size_t at = 0, size = strlen(code); at < size; at += LINE_LENGTH)
    fprintf(out, "." CODE_DIRECTIVE " \"%.*s\";\n", LINE_LENGTH, code + at);
  free(outline), free(code);
}

bool save_module(Unit *unit) {
  const ModuleRequest request = llvm_module_request();
  if (!*request.save) return false;
  FILE *out = fopen(request.save, "we");
  if (out) print_module(unit, out);
  if (!out || ferror(out) | fclose(out)) report_error(unit, NULL, "can't write %s: %s", request.save, strerror(errno));
  if (request.stops) llvm_empty_module(unit->module);
  return true;
}
