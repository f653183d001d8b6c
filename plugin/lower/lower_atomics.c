// Keeps atomics right on host and managed memory, where some of AMD's atomic instructions do nothing.
//
// Clang promises the back end that no atomic touches such memory. CUDA makes no such promise, so it is withdrawn
// wherever the address is unknown. The back end then uses a compare-and-swap loop for the operations that need one on
// this GPU: AMDGPUUsage, "amdgpu.no.fine.grained.memory".
#include "plugin/lower/lower_atomics.h"
#include "plugin/analysis/ordering.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/options.h"
#include "plugin/llvm/instructions.h"
#include "plugin/passes.h"

static Value yes(Unit *unit) {
  return LLVMMetadataAsValue(unit->context, LLVMMDNodeInContext2(unit->context, NULL, 0));
}

void promise_device_memory(Unit *unit, Value atomic, bool promises) {
  LLVMSetMetadata(atomic, metadata_kind(unit, "amdgpu.no.fine.grained.memory"), promises ? yes(unit) : NULL);
  LLVMSetMetadata(atomic, metadata_kind(unit, "amdgpu.no.remote.memory"), promises ? yes(unit) : NULL);
}

bool is_promised_device_memory(Unit *unit, Value atomic) {
  return LLVMGetMetadata(atomic, metadata_kind(unit, "amdgpu.no.fine.grained.memory")) != NULL;
}

static bool is_in_device_memory(Unit *unit, Value atomic) {
  // A __managed__ variable is reached through a pointer that is loaded, so it does not count here.
  if (LLVMIsAGlobalVariable(llvm_underlying_object(LLVMGetOperand(atomic, 0)))) return true;
  return !option_is_on(unit, function_of(atomic), OPTION_HOST_MEMORY_ATOMICS) &&
         scope_of_atomic(unit, atomic) != SCOPE_SYSTEM;
}

bool lower_atomics(Unit *unit, Value atomic) {
  if (!LLVMIsAAtomicRMWInst(atomic)) return false;
  promise_device_memory(unit, atomic, is_in_device_memory(unit, atomic));
  // NVIDIA's single-precision atomic add flushes denormals in global memory too: PTX manual, atom.
  if (LLVMGetAtomicRMWBinOp(atomic) == LLVMAtomicRMWBinOpFAdd && LLVMTypeOf(atomic) == unit->f32)
    LLVMSetMetadata(atomic, metadata_kind(unit, "amdgpu.ignore.denormal.mode"), yes(unit));
  return true;
}
