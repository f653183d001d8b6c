// Turns CUDA's register hints, which the headers leave as annotations, into AMD's.
#include "plugin/builder.h"
#include "plugin/llvm_extras.h"
#include "plugin/passes.h"
#include <stdlib.h>

enum { SIMDS_PER_UNIT = 4, MAX_VGPRS = 256 };
enum { ENTRY_TARGET = 0, ENTRY_NAME = 1, ENTRY_ARGUMENTS = 4 };

static unsigned divide_up(uint64_t dividend, unsigned divisor) { return (dividend + divisor - 1) / divisor; }

// The second argument of __launch_bounds__ counts blocks on an SM. LLVM wants waves on one SIMD.
static void set_min_blocks(Unit *unit, Value kernel, uint64_t blocks) {
  const char *sizes = string_attribute(unit, kernel, "amdgpu-flat-work-group-size");
  if (blocks < 2 || !sizes || !strchr(sizes, ',')) return;
  unsigned waves_in_block = divide_up(strtoul(strchr(sizes, ',') + 1, NULL, 10), unit->gpu->wave_size);
  unsigned waves = divide_up(blocks * waves_in_block, SIMDS_PER_UNIT);
  if (waves > unit->gpu->waves_per_simd) waves = unit->gpu->waves_per_simd;
  set_string_attribute(unit, kernel, "amdgpu-waves-per-eu", unit_format(unit, "%u", waves));
}

static void set_max_registers(Unit *unit, Value kernel, uint64_t registers) {
  // On CDNA, LLVM doubles this number to cover the accumulation registers, and lets either kind use all.
  unsigned limit = registers < MAX_VGPRS ? registers : MAX_VGPRS;
  set_string_attribute(unit, kernel, "amdgpu-num-vgpr", unit_format(unit, "%u", gpu_is_cdna(unit->gpu) ? limit / 2 : limit));
}

static bool apply(Unit *unit, Value entry) {
  size_t length;
  Value text = LLVMGetInitializer(llvm_underlying_object(LLVMGetOperand(entry, ENTRY_NAME)));
  if (!LLVMIsAConstantDataArray(text)) return false;
  const char *name = LLVMGetAsString(text, &length);
  bool is_min_blocks = strcmp(name, "crosswarp.min_blocks") == 0;
  if (!is_min_blocks && strcmp(name, "crosswarp.max_registers") != 0) return false;
  Value kernel = LLVMIsAFunction(llvm_underlying_object(LLVMGetOperand(entry, ENTRY_TARGET)));
  Value arguments = LLVMIsAGlobalVariable(llvm_underlying_object(LLVMGetOperand(entry, ENTRY_ARGUMENTS)));
  uint64_t number;
  if (kernel && arguments && is_constant(LLVMGetAggregateElement(LLVMGetInitializer(arguments), 0), &number))
    (is_min_blocks ? set_min_blocks : set_max_registers)(unit, kernel, number);
  return true;
}

bool lower_annotations(Unit *unit) {
  Value table = LLVMGetNamedGlobal(unit->module, "llvm.global.annotations");
  if (!table) return false;
  Value entries = LLVMGetInitializer(table);
  bool all_ours = true;
  for (int i = 0; i < LLVMGetNumOperands(entries); i++) all_ours &= apply(unit, LLVMGetOperand(entries, i));
  // The table takes each kernel's address, which would keep unused kernels alive.
  if (all_ours) LLVMDeleteGlobal(table);
  return true;
}
