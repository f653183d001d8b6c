// Loads, stores, atomics, fences and addresses (PTX ISA, 9.7.9 and 9.7.13).
//
// Hints about eviction, prefetch and policy have no effect on meaning. Those that mean "used once" become nontemporal.
#include "plugin/ir/access_tags.h"
#include "plugin/ptx/operation/operands.h"
#include <string.h>

#define SCOPES "cta|gpu|sys"
#define ORDERS "relaxed|acquire|release|acq_rel"

static const char *scope_of(const Op *op) {
  if (has(op, "cta")) return "workgroup";
  return which(op, "sys|cv|wt") >= 0 ? "" : "agent";
}

static unsigned scope_id(const Op *op) {
  return LLVMGetSyncScopeID(op->unit->context, scope_of(op), strlen(scope_of(op)));
}

static LLVMAtomicOrdering ordering_of(const Op *op) {
  static const LLVMAtomicOrdering ORDERINGS[] = {LLVMAtomicOrderingMonotonic, LLVMAtomicOrderingMonotonic,
                                                 LLVMAtomicOrderingAcquire, LLVMAtomicOrderingRelease,
                                                 LLVMAtomicOrderingAcquireRelease};
  return ORDERINGS[1 + which(op, ORDERS)];
}

static unsigned space_of(Value pointer) { return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer)); }

// .cg, .cv and .wt go past the first cache, and programs poll with them. On AMD only a coherent access does that.
static bool is_coherent(const Op *op) {
  if (which(op, ORDERS) >= 0) return true;
  bool may_be_global = space_of(op->a) == SPACE_GENERIC || space_of(op->a) == SPACE_GLOBAL;
  return which(op, "cg|cv|wt") >= 0 && !has(op, "nc") && may_be_global;
}

// LLVM's atomics end at 64 bits. A wider access stays one instruction, since CUB reads a flag and its value with one:
// it is volatile, which is coherent at every scope, and a fence gives its order.
static Value access(Op *op, const Slot *slot, Value stored) {
  Unit *u = op->unit;
  unsigned bits = slot->type->bits * slot->lanes;
  if (bits > 128) return refuse(op, "an access of more than 128 bits needs sm_100; split it in two");
  bool is_atomic = is_coherent(op) && bits <= 64, is_wide = is_coherent(op) && bits > 64;
  Type type = llvm_type(u, slot->type);
  if (slot->lanes > 1) type = LLVMVectorType(type, slot->lanes);
  if (is_coherent(op)) type = is_atomic ? LLVMIntTypeInContext(u->context, bits) : LLVMVectorType(u->i32, bits / 32);
  if (is_wide && has(op, "release")) build_fence(u, LLVMAtomicOrderingRelease, scope_of(op));
  Value made = stored ? LLVMBuildStore(u->builder, reinterpret(u, stored, type), op->a)
                      : LLVMBuildLoad2(u->builder, type, op->a, "");
  if (is_wide && has(op, "acquire")) build_fence(u, LLVMAtomicOrderingAcquire, scope_of(op));
  LLVMSetAlignment(made, bits / 8);
  LLVMSetVolatile(made, is_wide || which(op, "volatile|mmio") >= 0);
  if (has(op, "nc")) tag_access(u, made, READ_ONLY_LOAD);
  if (is_atomic) {
    LLVMSetOrdering(made, ordering_of(op));
    LLVMSetAtomicSyncScopeID(made, scope_id(op));
  } else if (which(op, "cs|lu|L1::evict_first|L1::no_allocate") >= 0) {
    LLVMMetadataRef one = LLVMValueAsMetadata(const_i32(u, 1));
    LLVMSetMetadata(made, metadata_kind(u, "nontemporal"),
                    LLVMMetadataAsValue(u->context, LLVMMDNodeInContext2(u->context, &one, 1)));
  }
  return made;
}

static Value lower_load(Op *op) {
  const Slot *slot = &op->match.result;
  Value loaded = access(op, slot, NULL);
  return !loaded || slot->lanes > 1 ? loaded : reinterpret(op->unit, loaded, llvm_type(op->unit, slot->type));
}

static Value lower_store(Op *op) { return access(op, &op->match.sources[1], op->b); }

static Value lower_atomic(Op *op) {
  static const LLVMAtomicRMWBinOp OPERATIONS[] = {
      LLVMAtomicRMWBinOpAnd,      LLVMAtomicRMWBinOpOr,   LLVMAtomicRMWBinOpXor,
      LLVMAtomicRMWBinOpXchg,     LLVMAtomicRMWBinOpAdd,  LLVMAtomicRMWBinOpUIncWrap,
      LLVMAtomicRMWBinOpUDecWrap, LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpUMax};
  LLVMAtomicRMWBinOp operation = OPERATIONS[which(op, "and|or|xor|exch|add|inc|dec|min|max")];
  if (is_float_type(op->type)) operation = LLVMAtomicRMWBinOpFAdd;
  if (is_signed_type(op->type) && !has(op, "add"))
    operation = has(op, "min") ? LLVMAtomicRMWBinOpMin : LLVMAtomicRMWBinOpMax;
  return LLVMBuildAtomicRMWSyncScope(op->unit->builder, operation, op->a, op->b, ordering_of(op), scope_id(op));
}

static Value lower_compare_and_swap(Op *op) {
  LLVMAtomicOrdering on_failure =
      which(op, "acquire|acq_rel") >= 0 ? LLVMAtomicOrderingAcquire : LLVMAtomicOrderingMonotonic;
  Value pair = LLVMBuildAtomicCmpXchgSyncScope(op->unit->builder, op->a, op->b, op->c, ordering_of(op), on_failure,
                                               scope_id(op));
  return LLVMBuildExtractValue(op->unit->builder, pair, 0, "");
}

static Value lower_fence(Op *op) {
  LLVMAtomicOrdering ordering = which(op, ORDERS) >= 0 ? ordering_of(op) : LLVMAtomicOrderingAcquireRelease;
  build_fence(op->unit, op->variant || has(op, "sc") ? LLVMAtomicOrderingSequentiallyConsistent : ordering,
              scope_of(op));
  return NULL;
}

// Global and constant addresses are generic ones. Shared and local ones are 32-bit offsets.
static Value lower_cvta(Op *op) {
  Unit *u = op->unit;
  unsigned space = which(op, "shared|shared::cta") >= 0 ? SPACE_SHARED
                   : has(op, "local")                   ? SPACE_PRIVATE
                                                        : SPACE_GENERIC;
  if (space == SPACE_GENERIC) return op->a;
  if (has(op, "to"))
    return extend(u,
                  reinterpret(u, cast_pointer(u, reinterpret(u, op->a, pointer_type(u, SPACE_GENERIC)), space), u->i32),
                  64, false);
  return cast_pointer(u, reinterpret(u, extend(u, op->a, 32, false), pointer_type(u, space)), SPACE_GENERIC);
}

static Value lower_isspacep(Op *op) {
  Unit *u = op->unit;
  Value pointer = reinterpret(u, op->a, pointer_type(u, SPACE_GENERIC));
  Value is_shared = build_intrinsic(u, "llvm.amdgcn.is.shared", NULL, VALUES(pointer));
  Value is_local = build_intrinsic(u, "llvm.amdgcn.is.private", NULL, VALUES(pointer));
  if (which(op, "global|const") < 0) return has(op, "local") ? is_local : is_shared;
  Value is_const =
      build_compare_const(u, LLVMIntNE, build_call(u, "__crosswarp_is_constant", u->i32, VALUES(pointer)), 0);
  return has(op, "const") ? is_const : bit_not(u, bit_or(u, is_const, bit_or(u, is_shared, is_local)));
}

// The copy is made at once, so there is never one to wait for.
static Value lower_copy(Op *op) {
  Unit *u = op->unit;
  unsigned long long size = LLVMConstIntGetZExtValue(op->c);
  if (size != 16 && (has(op, "cg") || (size != 4 && size != 8)))
    return refuse(op, "the size must be 16, or with .ca also 4 or 8");
  Value present = !op->d ? op->c : LLVMTypeOf(op->d) == u->i1 ? build_select(u, op->d, const_i32(u, 0), op->c) : op->d;
  Value words = build_call(u, arena_format(op->frame->arena, "__crosswarp_load_for_copy%llu", size),
                           LLVMVectorType(u->i32, size / 4), VALUES(op->b, present));
  Value store = LLVMBuildStore(u->builder, words, op->a);
  tag_access(u, store, ASYNCHRONOUS_STORE);
  return store;
}

// For lower_async_copies.
static Value lower_copy_group(Op *op) {
  Unit *u = op->unit;
  if (has(op, "commit_group")) return build_call(u, "__crosswarp_commit_copies", u->void_type, NO_VALUES);
  return build_call(u, "__crosswarp_wait_for_copies", u->void_type,
                    VALUES(has(op, "wait_all") ? const_i32(u, 0) : op->a));
}

// Its result is a policy, which is opaque.
static Value lower_hint(Op *op) { return const_i64(op->unit, 0); }

#define SHARED "shared|shared::cta"
#define DATA "[v2|v4] b8|u8|s8|" BITS "|" INTEGERS "|f32|f64|b128"
#define EVICTION "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate"
#define PREFETCH "[L2::64B|L2::128B|L2::256B]"
#define HINT "[L2::cache_hint]"
#define ATOM "atom [" ORDERS "] [" SCOPES "] [global|" SHARED "] "
#define RED "red [relaxed|release] [" SCOPES "] [global|" SHARED "] "
#define PRIORITIES                                                                                                     \
  "L2::evict_last|L2::evict_normal|L2::evict_first|L2::evict_unchanged [L2::evict_first|L2::evict_unchanged]"
// clang-format off
#define ATOMIC(operations, types)                                                                                      \
  {ATOM operations " " HINT " " types, "discardable T", "address, T, policy", lower_atomic, 0},                        \
  {RED operations " " HINT " " types, "", "address, T, policy", lower_atomic, 0}
// clang-format on

static const Form FORMS[] = {
    {"ld [weak] [global|const|local|" SHARED "] [ca|cg|cs|lu|cv|" EVICTION "] " HINT " " PREFETCH " " DATA,
     "wider vector T", "address, policy", lower_load, 0},
    {"ld global [ca|cg|cs|" EVICTION "] nc " HINT " " PREFETCH " " DATA, "wider vector T", "address, policy",
     lower_load, 0},
    {"ld volatile [global|local|" SHARED "] " PREFETCH " " DATA, "wider vector T", "address", lower_load, 0},
    {"ld relaxed|acquire " SCOPES " [global|" SHARED "] [" EVICTION "] " HINT " " PREFETCH " " DATA, "wider vector T",
     "address, policy", lower_load, 0},
    {"ld mmio relaxed sys [global] " DATA, "wider vector T", "address", lower_load, 0},
    {"ldu [global] " DATA, "wider vector T", "address", lower_load, 0},
    {"st [weak] [global|local|" SHARED "] [wb|cg|cs|wt|" EVICTION "] " HINT " " DATA, "",
     "address, wider vector T, policy", lower_store, 0},
    {"st volatile [global|local|" SHARED "] " DATA, "", "address, wider vector T", lower_store, 0},
    {"st relaxed|release " SCOPES " [global|" SHARED "] [" EVICTION "] " HINT " " DATA, "",
     "address, wider vector T, policy", lower_store, 0},
    {"st mmio relaxed sys [global] " DATA, "", "address, wider vector T", lower_store, 0},
    ATOMIC("and|or|xor", "b32|b64"),
    ATOMIC("add", "u32|s32|u64|f32|f64"),
    ATOMIC("add noftz", "f16|f16x2|bf16|bf16x2"),
    ATOMIC("inc|dec", "u32"),
    ATOMIC("min|max", "u32|s32|u64|s64"),
    {ATOM "exch " HINT " b32|b64", "discardable T", "address, T, policy", lower_atomic, 0},
    {ATOM "cas " BITS, "discardable T", "address, T, T", lower_compare_and_swap, 0},
    {"fence [sc|acq_rel|acquire|release] " SCOPES, "", "", lower_fence, false},
    {"membar cta|gl|sys", "", "", lower_fence, true},
    {"cvta [to] global|const|local|" SHARED " u64", "T", "T", lower_cvta, 0},
    {"isspacep global|const|local|" SHARED, "pred", "u64", lower_isspacep, 0},
    {"cp async ca|cg " SHARED " global " HINT " " PREFETCH, "",
     "shared address, global address, constant u32, optional u32 or-pred, policy", lower_copy, 0},
    {"cp async commit_group|wait_all", "", "", lower_copy_group, 0},
    {"cp async wait_group", "", "constant u32", lower_copy_group, 0},
    {"prefetch [global|local] L1|L2|L2::evict_last|L2::evict_normal", "", "address", lower_hint, 0},
    {"prefetchu L1", "", "address", lower_hint, 0},
    {"applypriority [global] L2::evict_normal", "", "address, constant u32", lower_hint, 0},
    {"discard [global] L2", "", "address, constant u32", lower_hint, 0},
    {"createpolicy range [global] " PRIORITIES " b64", "T", "address, u32, u32", lower_hint, 0},
    {"createpolicy fractional " PRIORITIES " b64", "T", "optional f32", lower_hint, 0},
    {"createpolicy cvt L2 b64", "T", "T", lower_hint, 0},
};

const Family PTX_MEMORY = FAMILY("Memory", FORMS);
