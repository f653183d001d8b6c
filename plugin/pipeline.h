// The driver: runs one row of passes.def.
#pragma once
#include "plugin/llvm/pass_manager.h"

LLVM_C_EXTERN_C_BEGIN

typedef enum { STAGE_EARLY, STAGE_SIMPLIFIED, STAGE_LINK, STAGE_LATE, STAGE_LAST, STAGE_BACK_END } Stage;
typedef enum { NEED_REQUIRED, NEED_REQUIRED_IF_OPTIMISING, NEED_OPTIONAL } Need;

typedef enum {
#define PASS(function, ...) PASS_##function,
#define AGAIN(function, stage)
#include "plugin/passes.def"
#undef PASS
#undef AGAIN
  PASS_COUNT
} PassId;

typedef struct {
  bool optimising; // Not -O0.
  // Who waits for whom depends on the callers too, and relocatable code meets those only at the link.
  bool skips_relocatable;
} Run;

// Both say whether anything changed. The second is for the back end, where a pass has no pass manager to ask.
bool run_pass(PassId id, LLVMModuleRef module, PassHost *host, Run run);
bool run_pass_on_function(PassId id, LLVMValueRef function);

LLVM_C_EXTERN_C_END
