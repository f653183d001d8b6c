// With -fgpu-rdc, clang gives a static device variable a suffix once it has seen the host use it. The code that it
// emitted before then names a variable that no one defines.
//
// Needed with LLVM: 20 21 22 23
// Reproducer: tests/conformance/wrong_rdc_static.cu gfx942 -O2 -fgpu-rdc
#include "plugin/passes.h"

bool join_static_variables(Unit *unit) {
  bool changed = false;
  for (Value global = LLVMGetFirstGlobal(unit->module); global; global = LLVMGetNextGlobal(global)) {
    const char *name = name_of(global), *suffix = strstr(name, ".static.");
    if (!suffix || LLVMIsDeclaration(global)) continue;
    const char *tail = strchr(suffix + strlen(".static."), '.'); // Such as .managed, after the file's number.
    Value early =
        LLVMGetNamedGlobal(unit->module, unit_format(unit, "%.*s%s", (int)(suffix - name), name, tail ? tail : ""));
    if (!early || !LLVMIsDeclaration(early)) continue;
    LLVMReplaceAllUsesWith(early, global);
    LLVMDeleteGlobal(early);
    changed = true;
  }
  return changed;
}
