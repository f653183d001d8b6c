// The plugin's entry point: puts the stages of pipeline.c into clang's pass pipeline.
#include "plugin/llvm_extras.h"
#include "plugin/pipeline.h"
#include "llvm/Config/llvm-config.h"
#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

namespace {
struct Crosswarp : llvm::PassInfoMixin<Crosswarp> {
  llvm::PassBuilder *builder;
  Stage stage;
  bool optimising;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses) const {
    PassHost host{*builder, analyses};
    return run_stage(llvm::wrap(&module), &host, stage, optimising) ? llvm::PreservedAnalyses::none()
                                                                    : llvm::PreservedAnalyses::all();
  }
};

void add_stages(llvm::PassBuilder &builder) {
  const auto add = [&builder](Stage stage) {
    return [&builder, stage](llvm::ModulePassManager &passes, llvm::OptimizationLevel level, auto...) {
      passes.addPass(Crosswarp{{}, &builder, stage, level != llvm::OptimizationLevel::O0});
    };
  };
  builder.registerPipelineStartEPCallback(add(STAGE_EARLY));
  // After inlining and unrolling, but before AMDGPU's attributor, which must not see our opaque calls.
  builder.registerOptimizerEarlyEPCallback(add(STAGE_LATE));
  builder.registerOptimizerLastEPCallback(add(STAGE_LAST));
  builder.registerFullLinkTimeOptimizationEarlyEPCallback(add(STAGE_LINK_LATE));
  builder.registerFullLinkTimeOptimizationLastEPCallback(add(STAGE_LINK_LAST));
  // nvcc says nothing when it leaves a `#pragma unroll` loop rolled, and lld has no -Wno-pass-failed.
  builder.registerFullLinkTimeOptimizationEarlyEPCallback([&builder](auto &&...) {
    if (llvm::PassInstrumentationCallbacks *callbacks = builder.getPassInstrumentationCallbacks())
      callbacks->registerShouldRunOptionalPassCallback(
          [](llvm::StringRef pass, const auto &) { return pass != "WarnMissedTransformationsPass"; });
  });
}
} // namespace

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "crosswarp", LLVM_VERSION_STRING, add_stages};
}
