// Uses the hardware's own atomic where its address proves to be in device memory.
//
// lower_atomics leaves a compare-and-swap loop wherever the memory could be the host's. Most addresses come from an
// argument, so the launch passes the bounds of the allocation that the argument points into: see launch_layout.h.
// The kernel tests each address against those, so a wrong guess of its origin costs only time.
#include "plugin/analysis/ordering.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/formula.h"
#include "plugin/ir/shortcut.h"
#include "plugin/ir/wave.h"
#include "plugin/llvm/analyses.h"
#include "plugin/llvm/functions.h"
#include "plugin/llvm/instructions.h"
#include "plugin/lower/describe_launches.h"
#include "plugin/lower/hidden_arguments.h"
#include "plugin/lower/lower_atomics.h"
#include "plugin/passes.h"

// AMDGPUUsage, "amdgpu.no.fine.grained.memory", and the ISA manuals' lists of global atomics.
static bool is_native_on_device_alone(Unit *unit, Value atomic) {
  const GpuFamily family = unit->gpu->family;
  Type type = LLVMTypeOf(atomic);
  if (family == GPU_CDNA3 || family == GPU_CDNA4 || family == GPU_RDNA4) return false;
  switch (LLVMGetAtomicRMWBinOp(atomic)) {
  case LLVMAtomicRMWBinOpAdd:
  case LLVMAtomicRMWBinOpXchg:
  case LLVMAtomicRMWBinOpNand: return false;
  case LLVMAtomicRMWBinOpFAdd: break;
  default: return type == unit->i32 || type == unit->i64;
  }
  const bool is_pair = type == LLVMVectorType(unit->f16, 2);
  if (family == GPU_CDNA1) return (type == unit->f32 || is_pair) && !LLVMGetFirstUse(atomic);
  if (family == GPU_CDNA2) return type == unit->f32 || type == unit->f64 || is_pair;
  return family == GPU_RDNA3 && type == unit->f32;
}

static bool find_origin(Unit *unit, Value pointer, struct __crosswarp_argument_place *place, int depth) {
  pointer = llvm_underlying_object(pointer);
  const bool is_choice = LLVMIsAPHINode(pointer) || LLVMIsASelectInst(pointer);
  for (int i = LLVMIsASelectInst(pointer) != NULL; is_choice && depth && i < LLVMGetNumOperands(pointer) && i < 3; i++)
    if (find_origin(unit, LLVMGetOperand(pointer, i), place, depth - 1)) return true;
  int64_t offset = 0;
  Value argument =
      LLVMIsALoadInst(pointer) ? llvm_strip_offsets(unit->module, LLVMGetOperand(pointer, 0), &offset) : pointer;
  if (!LLVMIsAArgument(argument)) return false;
  Value kernel = LLVMGetParamParent(argument);
  unsigned index = 0;
  while (LLVMGetParam(kernel, index) != argument) index++;
  const bool is_aggregate = LLVMGetEnumAttributeAtIndex(kernel, index + 1, attribute_kind("byref"));
  if (is_aggregate != (argument != pointer) || offset < 0 ||
      offset + sizeof(uint64_t) > llvm_kernel_argument_size(kernel, index))
    return false;
  *place = (struct __crosswarp_argument_place){index, offset, llvm_kernel_argument_offset(kernel, index) + offset};
  return true;
}

static Value build_is_outside(Unit *unit, Value atomic, unsigned allocation, bool is_uniform) {
  build_at_start(unit, function_of(atomic));
  Value base = load_bound(unit, allocation, offsetof(struct __crosswarp_allocation_bounds, base));
  Value size = load_bound(unit, allocation, offsetof(struct __crosswarp_allocation_bounds, size));
  build_before(unit, atomic);
  Value offset = sub(unit, LLVMBuildPtrToInt(unit->builder, LLVMGetOperand(atomic, 0), unit->i64, ""), base);
  Value is_outside = build_compare(unit, LLVMIntUGE, offset, size);
  return is_uniform ? is_outside : build_any_lane(unit, is_outside);
}

static void add_native_way(Unit *unit, Value atomic, Value is_outside) {
  Block usual = begin_shortcut(unit, atomic, is_outside);
  Value native = LLVMInstructionClone(atomic);
  LLVMInsertIntoBuilder(unit->builder, native);
  promise_device_memory(unit, native, true);
  end_shortcut(unit, atomic, usual, native);
}

static bool could_gain(Unit *unit, Value atomic) {
  return LLVMIsAAtomicRMWInst(atomic) && !is_promised_device_memory(unit, atomic) &&
         scope_of_atomic(unit, atomic) != SCOPE_SYSTEM && is_native_on_device_alone(unit, atomic) &&
         LLVMTypeOf(LLVMGetOperand(atomic, 0)) == pointer_type(unit, SPACE_GLOBAL);
}

bool opt_device_atomics(Unit *unit, Value kernel) {
  enum { DEEPEST_CHOICE = 3 };
  const ValueList instructions = instructions_of(unit, kernel);
  struct __crosswarp_argument_place places[__CROSSWARP_MOST_BOUNDS + 1];
  unsigned count = 0;
  ValueList atomics = {0}, tests = {0};
  for (size_t i = 0; i < instructions.count; i++) {
    Value atomic = instructions.items[i];
    if (!could_gain(unit, atomic)) continue;
    const bool has_origin = find_origin(unit, LLVMGetOperand(atomic, 0), &places[count], DEEPEST_CHOICE);
    unsigned number = 0;
    while (has_origin && places[number].in_buffer != places[count].in_buffer) number++;
    if (!has_origin || number == __CROSSWARP_MOST_BOUNDS) {
      report_missed(unit, atomic, "this atomic is a compare-and-swap loop: %s",
                    has_origin ? "the kernel's atomics use too many arguments"
                               : "its address does not come from an argument");
      continue;
    }
    count += number == count;
    report_remark(unit, atomic, "this atomic is one instruction wherever its address is in device memory");
    list_add(unit, &atomics, atomic);
    list_add(unit, &tests, build_is_outside(unit, atomic, number, !llvm_is_divergent_operand(unit->host, atomic, 0)));
  }
  for (size_t i = atomics.count; i-- > 0;) add_native_way(unit, atomics.items[i], tests.items[i]);
  if (!count) return false;
  note_bounded_arguments(unit, kernel, places, count);
  remove_string_attribute(kernel, "amdgpu-no-implicitarg-ptr"); // The bounds are found from there.
  return true;
}
