// The plugin runs on a device module before LLVM simplifies it, after that, and when LLVM is done. With -fgpu-rdc the
// last two happen at the device link.
#pragma once
#ifdef __cplusplus
extern "C" {
#endif
#include "plugin/unit.h"

typedef enum { STAGE_EARLY, STAGE_LATE, STAGE_LAST, STAGE_LINK_LATE, STAGE_LINK_LAST } Stage;

// Says whether the module changed.
bool run_stage(LLVMModuleRef module, PassHost *host, Stage stage, bool optimising);

#ifdef __cplusplus
}
#endif
