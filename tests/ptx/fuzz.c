// Feeds asm statements to the whole front end, which is built here under ASan and UBSan. Whatever the text, it must not
// crash, must leave no PTX behind, and must give valid IR.
//
// Built with -fsanitize=fuzzer this is a libFuzzer target; fuzz_test.c drives it from a seed instead.
#include "tests/ptx/fuzz.h"
#include "plugin/ir/builder.h"
#include "plugin/passes.h"
#include "plugin/ptx/inline_asm/asm_statement.h"
#include <llvm-c/Analysis.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

unsigned long fuzz_accepted;

// The operands are those of fuzz.h, with their constraints as frontend/asm_watcher.h spells them.
static void add_statement(Unit *unit, const char *text, size_t length) {
  static const char CONSTRAINTS[] = "=r,=rF,=rE,r,rF,rE,rEE,rEF,n,n,rFE";
  Type outputs[] = {unit->i32, unit->i64, unit->i16};
  Type inputs[] = {unit->i32, pointer_type(unit, SPACE_GENERIC),     unit->i16, unit->f32, unit->f64, unit->i32,
                   unit->i1,  LLVMInt128TypeInContext(unit->context)};
  enum { INPUT_COUNT = sizeof inputs / sizeof *inputs };
  Value arguments[INPUT_COUNT];
  for (unsigned i = 0; i < INPUT_COUNT; i++)
    arguments[i] = LLVMBuildFreeze(unit->builder, LLVMGetPoison(inputs[i]), "");
  arguments[5] = const_i32(unit, 16);
  Type type = LLVMFunctionType(LLVMStructTypeInContext(unit->context, outputs, 3, false), inputs, INPUT_COUNT, false);
  Value assembly = LLVMGetInlineAsm(type, text, length, CONSTRAINTS, sizeof CONSTRAINTS - 1, true, false,
                                    LLVMInlineAsmDialectATT, false);
  LLVMBuildCall2(unit->builder, type, assembly, arguments, INPUT_COUNT, "");
}

static Value start_function(Unit *unit, const char *name) {
  Value function = LLVMAddFunction(unit->module, name, LLVMFunctionType(unit->void_type, NULL, 0, false));
  build_at_end(unit, LLVMAppendBasicBlockInContext(unit->context, function, ""));
  return function;
}

// Up to a form feed, the text goes into a function of its own, which the kernel calls before and after the rest.
static void build_module(Unit *unit, const char *text, size_t size) {
  const char *feed = memchr(text, '\f', size), *rest = feed ? feed + 1 : text;
  Value helper = start_function(unit, "helper");
  if (feed) add_statement(unit, text, (size_t)(feed - text));
  LLVMBuildRetVoid(unit->builder);
  LLVMSetFunctionCallConv(start_function(unit, "kernel"), LLVMAMDGPUKERNELCallConv);
  LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(helper), helper, NO_VALUES, "");
  add_statement(unit, rest, size - (size_t)(rest - text));
  LLVMBuildCall2(unit->builder, LLVMGlobalGetValueType(helper), helper, NO_VALUES, "");
  LLVMBuildRetVoid(unit->builder);
}

static bool holds_assembly_text(Unit *unit) {
  ValueList instructions = instructions_of(unit, LLVMGetNamedFunction(unit->module, "kernel"));
  size_t length = 0;
  for (size_t i = 0; i < instructions.count && !length; i++)
    if (is_ptx_call(instructions.items[i]))
      LLVMGetInlineAsmAsmString(LLVMGetCalledValue(instructions.items[i]), &length);
  return length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = fuzz_module_in(context);
  Unit unit;
  unit_open(&unit, module);
  build_module(&unit, (const char *)data, size);
  join_ptx_functions(&unit);
  const ValueList functions = defined_functions(&unit);
  for (size_t i = 0; i < functions.count; i++) lower_ptx(&unit, functions.items[i]);
  if (LLVMVerifyModule(module, LLVMPrintMessageAction, NULL) || holds_assembly_text(&unit)) {
    (void)fprintf(stderr, "bad IR from: %.*s\n", (int)size, (const char *)data);
    abort();
  }
  fuzz_accepted += !LLVMGetNamedFunction(module, "__crosswarp_error");
  unit_close(&unit);
  LLVMDisposeModule(module);
  LLVMContextDispose(context);
  return 0;
}
