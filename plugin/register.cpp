// The plugin's entry point. Each row of passes.def becomes a pass of LLVM's, under its own name.
#include "plugin/llvm/pass_host.h"
#include "plugin/llvm/register_allocation.h"
#include "plugin/pipeline.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"
#include "llvm/Target/TargetMachine.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;

namespace {
// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): LLVM finds options this way.
cl::list<std::string> skipped("crosswarp-skip", cl::Hidden, cl::CommaSeparated,
                              cl::desc("Leave out these passes, to see whether a work-around is still needed"));

StringRef name_of(PassId id);

// LLVM knows a pass by its type.
template <PassId id, Need need> struct Row : PassInfoMixin<Row<id, need>> {
  PassBuilder *builder;
  Run how;

  static StringRef name() { return name_of(id); }
  static bool isRequired() { return need != NEED_OPTIONAL; }
  static void add(ModulePassManager &passes, PassBuilder &builder, Run how) { passes.addPass(Row{{}, &builder, how}); }

  PreservedAnalyses run(Module &module, ModuleAnalysisManager &analyses) const {
    PassHost host{*builder, module, analyses};
    return run_pass(id, wrap(&module), &host, how) ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }
};

struct Registration {
  const char *function;
  void (*add)(ModulePassManager &, PassBuilder &, Run);
};

const Registration REGISTRATIONS[] = {
#define PASS(function, stage, modules, scope, need, option, summary)                                                   \
  {#function, Row<PASS_##function, NEED_##need>::add},
#define AGAIN(function, stage)
#include "plugin/passes.def"
#undef PASS
#undef AGAIN
};

const struct {
  PassId id;
  Stage stage;
} ORDER[] = {
#define PASS(function, stage, ...) AGAIN(function, stage)
#define AGAIN(function, stage) {PASS_##function, STAGE_##stage},
#include "plugin/passes.def"
};

// crosswarp-lower-ptx, for lower_ptx.
StringRef name_of(PassId id) {
  static const auto NAMES = [] {
    std::array<std::string, PASS_COUNT> names;
    for (size_t i = 0; i < PASS_COUNT; i++) {
      names[i] = std::string("crosswarp-") + REGISTRATIONS[i].function;
      std::replace(names[i].begin(), names[i].end(), '_', '-');
    }
    return names;
  }();
  return NAMES[id];
}

bool is_due(PassId id, Stage its_stage, Stage stage) {
  return its_stage == stage && !is_contained(skipped, name_of(id));
}

auto stage_adder(PassBuilder &builder, Stage stage, bool skips_relocatable) {
  return [&builder, stage, skips_relocatable](ModulePassManager &passes, OptimizationLevel level, auto...) {
    for (const auto &row : ORDER)
      if (is_due(row.id, row.stage, stage))
        REGISTRATIONS[row.id].add(passes, builder, {level != OptimizationLevel::O0, skips_relocatable});
  };
}

void add_stages(PassBuilder &builder) {
  builder.registerPipelineStartEPCallback(stage_adder(builder, STAGE_EARLY, false));
  // After inlining and unrolling, but before AMDGPU's attributor, which must not see our opaque calls.
  builder.registerOptimizerEarlyEPCallback(stage_adder(builder, STAGE_SIMPLIFIED, false));
  builder.registerOptimizerEarlyEPCallback(stage_adder(builder, STAGE_LATE, true));
  builder.registerOptimizerLastEPCallback(stage_adder(builder, STAGE_LAST, true));
  builder.registerFullLinkTimeOptimizationEarlyEPCallback(stage_adder(builder, STAGE_LINK, false));
  builder.registerFullLinkTimeOptimizationEarlyEPCallback(stage_adder(builder, STAGE_LATE, false));
  builder.registerFullLinkTimeOptimizationLastEPCallback(stage_adder(builder, STAGE_LAST, false));
  // nvcc says nothing when it leaves a `#pragma unroll` loop rolled, and lld has no -Wno-pass-failed.
  builder.registerFullLinkTimeOptimizationEarlyEPCallback([&builder](auto &&...) {
    if (PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks())
      callbacks->registerShouldRunOptionalPassCallback(
          [](StringRef pass, const auto &) { return pass != "WarnMissedTransformationsPass"; });
  });
}

// For -passes=NAME and -print-after=NAME. NAME<O0> is the pass as it runs at -O0.
void add_names(PassBuilder &builder) {
  builder.registerPipelineParsingCallback([&builder](StringRef name, ModulePassManager &passes, auto) {
    const bool optimising = !name.consume_back("<O0>");
    for (const auto &row : ORDER) {
      if (name != name_of(row.id)) continue;
      REGISTRATIONS[row.id].add(passes, builder, {optimising, false});
      return true;
    }
    return false;
  });
  if (PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks())
    for (const auto &row : ORDER) callbacks->addClassToPassName(name_of(row.id), name_of(row.id));
}

#if LLVM_VERSION_MAJOR >= 22
// The back end still has the legacy pass manager.
struct InBackEnd : FunctionPass {
  static inline char ID;
  PassId id;
  explicit InBackEnd(PassId id) : FunctionPass(ID), id(id) {}
  StringRef getPassName() const override { return name_of(id); }
  void getAnalysisUsage(AnalysisUsage &usage) const override { usage.setPreservesCFG(); }
  bool runOnFunction(Function &function) override { return run_pass_on_function(id, wrap(&function)); }
};

void add_to_back_end(TargetMachine &machine, PassManagerBase &manager, TargetPassConfig *passes) {
  if (!machine.getTargetTriple().isAMDGCN()) return;
  add_eviction_advisor(manager);
  PassRegistry &registry = *PassRegistry::getPassRegistry();
  initializeUnifyLoopExitsLegacyPassPass(registry);
  const PassInfo *before = registry.getPassInfo(StringRef("unify-loop-exits"));
  for (const auto &row : ORDER)
    if (is_due(row.id, row.stage, STAGE_BACK_END)) passes->insertPass(before->getTypeInfo(), new InBackEnd(row.id));
}

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): LLVM finds it this way.
const RegisterTargetPassConfigCallback REGISTERED(add_to_back_end);
#endif
} // namespace

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "crosswarp", LLVM_VERSION_STRING, [](PassBuilder &builder) {
            add_stages(builder);
            add_names(builder);
          }};
}
