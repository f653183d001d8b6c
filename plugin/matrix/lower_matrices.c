// Lowers the operations on tiles. Whole waves run raised regions. Whatever is left, because the wave's warps diverge
// or the GPU lacks the type, takes NVIDIA's layout in and out of a function that is right for any one warp.
#include "plugin/analysis/reconvergence.h"
#include "plugin/ir/builder.h"
#include "plugin/ir/diagnostics.h"
#include "plugin/ir/options.h"
#include "plugin/llvm/functions.h"
#include "plugin/llvm/versions.h"
#include "plugin/matrix/join.h"
#include "plugin/matrix/loads.h"
#include "plugin/matrix/raise.h"
#include "plugin/matrix/units.h"
#include "plugin/passes.h"
#include <llvm-c/DebugInfo.h>

// A warp that is half a wave can't use the matrix unit alone: MFMA would overwrite the other warp's registers.
static bool is_native_alone(const Unit *unit, ProductKind kind) {
  return unit->gpu->wave_size == WARP_SIZE && native_instruction(unit, kind);
}

static Words build_lone_product(Unit *unit, const Product *product) {
  const Value *given[] = {product->a, product->b, product->c};
  Words operands[OPERAND_COUNT] = {0};
  Form form;
  for (Operand operand = OPERAND_A; operand < OPERAND_COUNT; operand++) {
    form = form_of(unit, product->kind, operand);
    for (unsigned i = 0; i < TILE_WORDS; i++) operands[operand].at[i] = given[operand][i];
    operands[operand] = build_native_words(unit, &form, operands[operand]);
  }
  Words result =
      build_layout_change(unit, &form.native, &form.cuda, build_native_product(unit, product->kind, operands));
  for (unsigned i = 0; i < TILE_WORDS; i++)
    if (!product->c[i]) result.at[i] = NULL;
  return result;
}

static Value product_function(Unit *unit, Value call) {
  static const char *const INHERITED[] = {"target-cpu", "target-features"};
  ProductKind kind = product_kind(call);
  const char *name = unit_format(unit, "__crosswarp_product.%s.%s.%s.%x", ELEMENTS[kind.a].name, ELEMENTS[kind.b].name,
                                 ELEMENTS[kind.sum].name, kind.bits);
  Value function = LLVMGetNamedFunction(unit->module, name);
  if (function) return function;
  Type factor = LLVMTypeOf(LLVMGetOperand(call, PRODUCT_A)), sums = LLVMTypeOf(call);
  function =
      LLVMAddFunction(unit->module, name, LLVMFunctionType(sums, (Type[]){factor, factor, sums}, OPERAND_COUNT, false));
  LLVMSetLinkage(function, LLVMInternalLinkage);
  add_attribute(unit, function, "noinline");
  add_attribute(unit, function, "convergent");
  add_attribute(unit, function, "nounwind");
  add_attribute(unit, function, "willreturn");
  add_attribute(unit, function, "norecurse");
  llvm_set_memory_use(function, TOUCHES_NOTHING);
  for (size_t i = 0; i < sizeof INHERITED / sizeof *INHERITED; i++) {
    const char *value = string_attribute(unit, function_of(call), INHERITED[i]);
    if (value) set_string_attribute(unit, function, INHERITED[i], value);
  }
  llvm_set_denormal_mode(function, llvm_flushes_denormals(function_of(call)));

  build_at_end(unit, LLVMAppendBasicBlockInContext(unit->context, function, ""));
  LLVMSetCurrentDebugLocation2(unit->builder, NULL);
  Value parameters[OPERAND_COUNT];
  LLVMGetParams(function, parameters);
  Product product = read_product(unit, kind, parameters);
  Words result = is_native_alone(unit, kind) ? build_lone_product(unit, &product) : build_plain_product(unit, &product);
  LLVMBuildRet(unit->builder, pack_words(unit, result.at, TILE_WORDS, LLVMGetElementType(sums)));
  llvm_run_passes(unit->host, function, "early-cse,instcombine<no-verify-fixpoint>");
  return function;
}

static void call_product_function(Unit *unit, Value call) {
  Value function = product_function(unit, call);
  build_before(unit, call);
  replace_instruction(call, build_call(unit, name_of(function), LLVMTypeOf(call),
                                       VALUES(LLVMGetOperand(call, PRODUCT_A), LLVMGetOperand(call, PRODUCT_B),
                                              LLVMGetOperand(call, PRODUCT_C))));
}

typedef struct {
  LaneReader reader;
  Unit *unit;
} WarpReader;

static Value read_in_warp(LaneReader *reader, Value value, const LaneTable *sources, Value before) {
  (void)before;
  return build_lane_read(((WarpReader *)reader)->unit, value, sources);
}

static void lower_load(Unit *unit, Value call) {
  WarpReader warp = {{read_in_warp}, unit};
  Layout layout = cuda_factor_layout(unit, false, 1);
  layout.slot[0] = 0;
  Value words[LOAD_WORDS] = {0};
  for (int i = 0; i < LOAD_WORDS; i++) {
    Words loaded;
    if (load_kind(call).words >> i & 1 &&
        build_loads(unit, &warp.reader, &(Origins){{{call, i}}}, &layout, &layout, &loaded))
      words[i] = loaded.at[0];
  }
  replace_instruction(call, pack_words(unit, words, LOAD_WORDS, unit->i32));
}

static void explain(Unit *unit, const ValueList *operations) {
  uint32_t told[ELEMENT_COUNT] = {0};
  for (size_t i = 0; i < operations->count; i++) {
    Value call = operations->items[i];
    if (!is_product(call)) continue;
    ProductKind kind = product_kind(call);
    if (told[kind.a] >> kind.b & 1) continue;
    told[kind.a] |= 1U << kind.b;
    const char *a = ELEMENTS[kind.a].name, *b = ELEMENTS[kind.b].name, *instruction = native_instruction(unit, kind);
    if (instruction) {
      report_remark(unit, call, "this matrix product of %s and %s runs on the matrix unit, as %s", a, b, instruction);
      continue;
    }
    const char *lack = unit_format(unit, "%s has no matrix instruction for %s and %s", unit->gpu->name, a, b);
    report_missed(unit, call, "%s, so this product runs as exact plain arithmetic", lack);
    report_slow_path(unit, call, lack);
  }
}

static ValueList operations_in(Unit *unit, Value function) {
  ValueList instructions = instructions_of(unit, function), operations = {0};
  for (size_t i = 0; i < instructions.count; i++)
    if (is_aligned(primitive_of(instructions.items[i]))) list_add(unit, &operations, instructions.items[i]);
  return operations;
}

static void raise_function(Unit *unit, Value function) {
  make_loops_reducible(unit, function);
  if (split_wide_phis(unit, function)) llvm_run_passes(unit->host, function, "instcombine<no-verify-fixpoint>");
  for (Block block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
    join_products(unit, block);
  llvm_run_passes(unit->host, function, "unreachableblockelim,instsimplify,dce,loop-simplify,lcssa");
  split_wide_phis(unit, function); // Those by which a sum leaves its loop are new.
  Regions regions = find_regions(unit, function);
  for (Region *region = regions.items; region < regions.items + regions.count; region++) {
    guard_region(unit, &regions.cfg, region);
    raise_region(unit, &regions, region);
  }
  llvm_run_passes(unit->host, function, "verify,adce");
}

bool lower_matrices(Unit *unit, Value function) {
  ValueList operations = operations_in(unit, function);
  if (!operations.count) return false;
  explain(unit, &operations);
  if (unit->optimising && option_is_on(unit, function, OPTION_RAISE_MATRICES)) raise_function(unit, function);
  operations = operations_in(unit, function);
  for (size_t i = 0; i < operations.count; i++)
    (is_product(operations.items[i]) ? call_product_function : lower_load)(unit, operations.items[i]);
  // The passes that find address spaces and move code out of loops have already run.
  if (unit->optimising)
    llvm_run_passes(
        unit->host, function,
        "early-cse,simplifycfg,infer-address-spaces,instcombine<no-verify-fixpoint>,early-cse,loop-mssa(licm),adce");
  return true;
}
