// Makes the address of `array[i]` in global memory cost one instruction.
//
// LLVM extends the index, shifts it and adds the base in 64 bits: four vector instructions on RDNA. An offset that is
// known to fit in 32 bits can go straight to the load, beside a scalar base. Any other takes one v_mad_i64_i32.
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/map.h"
#include "plugin/llvm/analyses.h"
#include "plugin/passes.h"
#include <llvm-c/Target.h>
#include <stdlib.h>

// Keeps every product of a scale and a 32-bit constant within 64 bits.
enum { SCALE_BITS = 24, LARGEST_SCALE = 1 << SCALE_BITS };
// The extensions to 64 bits that give the index its value. Both do if it is not negative.
enum { BY_ZEROS = 1, BY_SIGN = 2 };

// base + shared * element_size + extend(index) * scale + constant, in bytes.
typedef struct {
  Value pointer, shared, index; // `shared` is the same in all lanes, or NULL.
  const void *first_base;       // The base before any rewriting, to know it by.
  uint64_t element_size, scale, constant;
  unsigned extensions;
  bool fits_32_bits; // And the base is the same in all lanes.
} Address;

typedef struct {
  Value function;
  Value powers_of_two[SCALE_BITS + 1], copies[SCALE_BITS + 1]; // The copies are those of the latest block.
  Map signed_indices, kept_bases;
} Rewrite;

static bool is_sum(Value value) {
  return opcode_of(value) == LLVMAdd || (opcode_of(value) == LLVMOr && LLVMGetIsDisjoint(value));
}

static bool has_constant_operand(Value value) { return LLVMIsAConstantInt(LLVMGetOperand(value, 1)); }

// The extensions that may be applied to an operation's operands instead of its result.
static unsigned distributing_extensions(Value operation) {
  if (opcode_of(operation) == LLVMOr) return BY_ZEROS | BY_SIGN;
  return (LLVMGetNUW(operation) ? BY_ZEROS : 0) | (LLVMGetNSW(operation) ? BY_SIGN : 0);
}

// Moves a constant term or factor out of the index, so that neighbouring elements share one address.
static bool peel_constant(Address *address) {
  Value index = address->index;
  bool is_product = opcode_of(index) == LLVMMul || opcode_of(index) == LLVMShl;
  if (!(is_product || is_sum(index)) || !has_constant_operand(index)) return false;
  int64_t constant = LLVMConstIntGetSExtValue(LLVMGetOperand(index, 1));
  unsigned extensions = address->extensions & distributing_extensions(index) & (constant < 0 ? BY_SIGN : ~0U);
  if (!extensions) return false;
  if (is_product) {
    if (constant < 1 || (opcode_of(index) == LLVMShl && constant > SCALE_BITS)) return false;
    uint64_t scale = opcode_of(index) == LLVMShl ? address->scale << constant : address->scale * constant;
    if (scale > LARGEST_SCALE) return false;
    address->scale = scale;
  } else {
    address->constant += address->scale * (uint64_t)constant;
  }
  address->index = LLVMGetOperand(index, 0);
  address->extensions = extensions;
  return true;
}

// The back end finds neighbours in (a + 1) + b and (a + 2) + b too, but not through our multiplication.
static bool hides_constant(Value index) {
  if (!is_sum(index) || !distributing_extensions(index)) return false;
  for (unsigned i = 0; i < 2; i++) {
    Value term = LLVMGetOperand(index, i);
    if (is_sum(term) && has_constant_operand(term) && distributing_extensions(term) & distributing_extensions(index) &&
        llabs(LLVMConstIntGetSExtValue(LLVMGetOperand(term, 1))) < 4)
      return true;
  }
  return false;
}

static bool parse_index(Unit *unit, Address *address, Value wide) {
  if (is_sum(wide) && has_constant_operand(wide)) {
    address->constant = address->element_size * LLVMConstIntGetZExtValue(LLVMGetOperand(wide, 1));
    wide = LLVMGetOperand(wide, 0);
  }
  for (unsigned i = 0; i < 2 && is_sum(wide) && !address->shared; i++)
    if (!llvm_is_divergent(unit->host, LLVMGetOperand(wide, i))) {
      address->shared = LLVMGetOperand(wide, i);
      wide = LLVMGetOperand(wide, 1 - i);
    }
  if (opcode_of(wide) != LLVMSExt && opcode_of(wide) != LLVMZExt) return false;
  address->index = LLVMGetOperand(wide, 0);
  address->extensions = opcode_of(wide) == LLVMSExt ? BY_SIGN : BY_ZEROS | (LLVMGetNNeg(wide) ? BY_SIGN : 0);
  if (LLVMTypeOf(address->index) != unit->i32) return false;
  while (peel_constant(address)) continue;
  return true;
}

static bool parse_address(Unit *unit, Value pointer, Address *address) {
  if (!LLVMIsAGetElementPtrInst(pointer) || LLVMGetNumOperands(pointer) != 2) return false;
  Type type = LLVMTypeOf(pointer);
  if (type != pointer_type(unit, SPACE_GLOBAL) && type != pointer_type(unit, SPACE_CONSTANT)) return false;
  if (!llvm_is_divergent(unit->host, pointer)) return false;
  uint64_t size = LLVMABISizeOfType(LLVMGetModuleDataLayout(unit->module), LLVMGetGEPSourceElementType(pointer));
  *address =
      (Address){.pointer = pointer, .first_base = LLVMGetOperand(pointer, 0), .element_size = size, .scale = size};
  Value wide = LLVMGetOperand(pointer, 1);
  if (!size || size > LARGEST_SCALE || LLVMTypeOf(wide) != unit->i64 || !parse_index(unit, address, wide)) return false;
  // From CDNA 3 on, one instruction adds a scalar offset to an address.
  if (gpu_is_cdna(unit->gpu) && unit->gpu->family >= GPU_CDNA3 && !llvm_is_divergent(unit->host, address->index))
    return false;
  uint64_t largest =
      LLVMIsAInstruction(address->index) ? llvm_unsigned_maximum(unit->host, address->index) : UINT32_MAX;
  address->fits_32_bits = largest <= INT32_MAX && largest * address->scale <= UINT32_MAX &&
                          !llvm_is_divergent(unit->host, LLVMGetOperand(pointer, 0));
  return true;
}

// The back end would turn a product with a plain power of two back into a shift. v_mbcnt with no lanes gives its
// operand.
static Value build_power_of_two(Unit *unit, Rewrite *rewrite, uint64_t scale) {
  Value *hidden = &rewrite->powers_of_two[__builtin_ctzll(scale)];
  if (*hidden) return *hidden;
  build_at_start(unit, rewrite->function);
  return *hidden =
             build_intrinsic(unit, "llvm.amdgcn.mbcnt.lo", NULL, VALUES(const_i32(unit, 0), const_i32(unit, scale)));
}

// Each block gets a copy that makes no code. Else blocks would share a product, and each add its base in two more
// steps.
static Value build_scale(Unit *unit, Rewrite *rewrite, const Address *address) {
  if (__builtin_popcountll(address->scale) != 1) return const_i32(unit, address->scale);
  Value *copy = &rewrite->copies[__builtin_ctzll(address->scale)];
  if (*copy && LLVMGetInstructionParent(*copy) == LLVMGetInstructionParent(address->pointer)) return *copy;
  Value power = build_power_of_two(unit, rewrite, address->scale),
        no_text = LLVMConstNull(pointer_type(unit, SPACE_GENERIC));
  build_before(unit, address->pointer);
  Value annotated =
      build_call(unit, "llvm.annotation.i32.p0", unit->i32, VALUES(power, no_text, no_text, const_i32(unit, 0)));
  return *copy = LLVMBuildFreeze(unit->builder, annotated, ""); // Scalar evolution sees through the annotation alone.
}

static Value build_offset(Unit *unit, Rewrite *rewrite, const Address *address) {
  if (address->fits_32_bits) {
    build_before(unit, address->pointer);
    bool shifts = __builtin_popcountll(address->scale) == 1;
    Value bytes = shifts ? build_binary_const(unit, LLVMShl, address->index, __builtin_ctzll(address->scale))
                         : build_binary_const(unit, LLVMMul, address->index, address->scale);
    return build_resize(unit, bytes, unit->i64);
  }
  Value scale = build_scale(unit, rewrite, address);
  bool is_signed = address->extensions & BY_SIGN && map_has(&rewrite->signed_indices, address->index);
  LLVMOpcode extend = is_signed ? LLVMSExt : LLVMZExt;
  build_before(unit, address->pointer);
  Value index = LLVMBuildCast(unit->builder, extend, address->index, unit->i64, "");
  return build_binary(unit, LLVMMul, index, LLVMBuildCast(unit->builder, extend, scale, unit->i64, ""));
}

static Value build_step(Unit *unit, Value pointer, Value bytes) {
  return LLVMBuildGEP2(unit->builder, unit->i8, pointer, &bytes, 1, "");
}

static void rebuild(Unit *unit, Rewrite *rewrite, const Address *address) {
  Value offset = build_offset(unit, rewrite, address), pointer = LLVMGetOperand(address->pointer, 0);
  if (address->shared)
    pointer = build_step(unit, pointer, build_binary_const(unit, LLVMMul, address->shared, address->element_size));
  pointer = build_step(unit, pointer, offset);
  if (address->constant) pointer = build_step(unit, pointer, const_i64(unit, address->constant));
  report_remark(unit, address->pointer,
                address->fits_32_bits ? "address uses a 32-bit offset" : "address is one multiply-add");
  replace_instruction(address->pointer, pointer);
}

bool opt_addresses(Unit *unit, Value function) {
  Rewrite rewrite = {.function = function};
  ValueList instructions = instructions_of(unit, function);
  Address *addresses = unit_alloc(unit, instructions.count, sizeof *addresses);
  size_t count = 0;
  for (size_t i = 0; i < instructions.count; i++) {
    Address *address = &addresses[count];
    if (!parse_address(unit, instructions.items[i], address)) continue;
    if (hides_constant(address->index)) map_put(unit, &rewrite.kept_bases, address->first_base, true);
    if (address->extensions == BY_SIGN) map_put(unit, &rewrite.signed_indices, address->index, true);
    // The back end steps such a pointer along, and an addition is faster than a multiplication.
    if (llvm_is_induction(unit->host, address->pointer)) continue;
    count++;
  }
  for (size_t i = 0; i < count; i++) {
    if (map_has(&rewrite.kept_bases, addresses[i].first_base))
      report_missed(unit, addresses[i].pointer,
                    "address left in 64 bits, so that accesses to its neighbours can merge");
    else
      rebuild(unit, &rewrite, &addresses[i]);
  }
  if (count) llvm_run_passes(unit->host, function, "dce");
  return count > 0;
}
