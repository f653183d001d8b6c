// In IEEE mode v_min and v_max return a NaN for a signalling NaN, so the back end first quiets each operand with one
// more instruction. With that mode off they return the other operand, which is just what fminf and fmaxf do in CUDA.
// The mode belongs to the whole wave, so only a kernel that calls nothing can choose it. RDNA 4 has no such mode.
#include "plugin/passes.h"

static bool gains(Unit *unit, Value kernel) {
  bool has_min_max = false;
  ValueList instructions = instructions_of(unit, kernel);
  for (size_t i = 0; i < instructions.count; i++) {
    if (!LLVMIsACallInst(instructions.items[i])) continue;
    Value callee = callee_of(instructions.items[i]);
    if (!callee || !LLVMGetIntrinsicID(callee)) return false;
    const char *name = name_of(callee);
    if (strstr(name, "llvm.canonicalize") == name) return false; // Someone wants a NaN quieted.
    has_min_max |= strstr(name, "llvm.maxnum") == name || strstr(name, "llvm.minnum") == name ||
                   strstr(name, "llvm.maximumnum") == name || strstr(name, "llvm.minimumnum") == name;
  }
  return has_min_max;
}

bool opt_bare_min_max(Unit *unit, Value kernel) {
  if (unit->gpu->family == GPU_RDNA4 || !gains(unit, kernel)) return false;
  set_string_attribute(unit, kernel, "amdgpu-ieee", "false");
  return true;
}
