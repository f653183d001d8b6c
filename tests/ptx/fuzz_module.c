// Feeds whole modules to the front end, as fuzz.c does with statements. A module that it takes must give valid IR.
#include "gpus/gpus.h"
#include "plugin/ir/builder.h"
#include "plugin/ptx/module/module.h"
#include "tests/ptx/fuzz.h"
#include <llvm-c/Analysis.h>
#include <stdio.h>
#include <stdlib.h>

unsigned long fuzz_accepted;

static void ignore(LLVMDiagnosticInfoRef diagnostic, void *context) { (void)diagnostic, (void)context; }

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(context, ignore, NULL);
  Unit unit;
  unit_open(&unit, fuzz_module_in(context));
  unit.gpu = gpu_named("gfx942");
  Value model = LLVMAddFunction(unit.module, "__crosswarp_model", LLVMFunctionType(unit.void_type, NULL, 0, false));
  const char *text = unit_format(&unit, "%.*s", (int)size, (const char *)data);
  const bool is_taken = lower_ptx_module(&unit, model, "fuzz.ptx", text);
  if (is_taken && LLVMVerifyModule(unit.module, LLVMPrintMessageAction, NULL)) {
    (void)fprintf(stderr, "bad IR from: %s\n", text);
    abort();
  }
  fuzz_accepted += is_taken;
  unit_close(&unit);
  LLVMContextDispose(context);
  return 0;
}
