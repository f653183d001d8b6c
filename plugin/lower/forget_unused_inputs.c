// When LLVM compiles relocatable code, it notes the inputs and registers that each function does without, such as
// threadIdx.y. Our passes at the link add uses of them, which would read garbage. LLVM works the notes out again later.
#include "plugin/passes.h"

bool forget_unused_inputs(Unit *unit, Value function) {
  bool changed = false;
  unsigned count = LLVMGetAttributeCountAtIndex(function, LLVMAttributeFunctionIndex), length;
  LLVMAttributeRef *attributes = (LLVMAttributeRef *)unit_alloc(unit, count, sizeof(LLVMAttributeRef));
  LLVMGetAttributesAtIndex(function, LLVMAttributeFunctionIndex, attributes);
  for (unsigned i = 0; i < count; i++) {
    if (!LLVMIsStringAttribute(attributes[i])) continue;
    const char *key = LLVMGetStringAttributeKind(attributes[i], &length);
    if (!starts_with(key, "amdgpu-no-") && !starts_with(key, "amdgpu-agpr-alloc")) continue;
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, length);
    changed = true;
  }
  return changed;
}
