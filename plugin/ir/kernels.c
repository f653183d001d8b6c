// Clang gives each kernel a stub on the host, and a handle that points to it.
#include "plugin/ir/kernels.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/llvm/functions.h"
#include <llvm-c/Comdat.h>
#include <stdlib.h>

enum { SIMDS_PER_UNIT = 4, ADDRESSABLE_REGISTERS = 256 };

unsigned most_threads(Unit *unit, Value function) {
  const char *sizes = string_attribute(unit, function, "amdgpu-flat-work-group-size");
  const unsigned threads = sizes && strchr(sizes, ',') ? strtoul(strchr(sizes, ',') + 1, NULL, 10) : 0;
  return is_kernel(function) && threads ? threads : MOST_THREADS;
}

unsigned waves_on_simd(Unit *unit, Value function, uint64_t blocks) {
  const unsigned in_block = (most_threads(unit, function) + unit->gpu->wave_size - 1) / unit->gpu->wave_size;
  const uint64_t waves = (blocks * in_block + SIMDS_PER_UNIT - 1) / SIMDS_PER_UNIT;
  return waves < unit->gpu->waves_per_simd ? waves : unit->gpu->waves_per_simd;
}

unsigned registers_for_thread(Unit *unit, Value function) {
  const char *wanted = string_attribute(unit, function, "amdgpu-waves-per-eu");
  const unsigned asked = wanted ? strtoul(wanted, NULL, 10) : 1, needed = waves_on_simd(unit, function, 1);
  const unsigned share = unit->gpu->vgprs / (asked > needed ? asked : needed);
  return share > ADDRESSABLE_REGISTERS && !gpu_has_unified_registers(unit->gpu) ? ADDRESSABLE_REGISTERS : share;
}

static void add_kernel(Unit *unit, Kernel **list, Value function, Value symbol) {
  Kernel *kernel = unit_alloc(unit, 1, sizeof *kernel);
  *kernel = (Kernel){function, symbol, *list};
  *list = kernel;
}

Kernel *kernels_of(Unit *unit) {
  Kernel *list = NULL;
  for (Value function = LLVMGetLastFunction(unit->module); function; function = LLVMGetPreviousFunction(function))
    if (is_kernel(function) && !LLVMIsDeclaration(function)) add_kernel(unit, &list, function, function);
  for (Value handle = LLVMGetLastGlobal(unit->module); handle; handle = LLVMGetPreviousGlobal(handle)) {
    Value stub = LLVMIsAFunction(LLVMGetInitializer(handle));
    if (stub && strstr(name_of(stub), "__device_stub__")) add_kernel(unit, &list, stub, handle);
  }
  return list;
}

Value add_kernel_copy(Unit *unit, Value kernel, const char *suffix) {
  Value copy = llvm_clone_function(kernel);
  const char *name = unit_format(unit, "%s%s", name_of(kernel), suffix);
  LLVMSetValueName2(copy, name, strlen(name));
  LLVMSetLinkage(copy, LLVMExternalLinkage);
  LLVMSetVisibility(copy, LLVMProtectedVisibility);
  LLVMSetComdat(copy, NULL);
  silence_remarks(unit, copy);
  return copy;
}
