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
  builder.registerPipelineStartEPCallback([&builder](llvm::ModulePassManager &passes, llvm::OptimizationLevel level) {
    passes.addPass(Crosswarp{{}, &builder, STAGE_EARLY, level != llvm::OptimizationLevel::O0});
  });
  // After inlining and unrolling, but before AMDGPU's attributor, which must not see our opaque calls.
  builder.registerOptimizerEarlyEPCallback(
      [&builder](llvm::ModulePassManager &passes, llvm::OptimizationLevel level, llvm::ThinOrFullLTOPhase) {
        passes.addPass(Crosswarp{{}, &builder, STAGE_LATE, level != llvm::OptimizationLevel::O0});
      });
  builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      [&builder](llvm::ModulePassManager &passes, llvm::OptimizationLevel level) {
        passes.addPass(Crosswarp{{}, &builder, STAGE_LINK, level != llvm::OptimizationLevel::O0});
      });
}
} // namespace

extern "C" __attribute__((visibility("default"))) llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "crosswarp", LLVM_VERSION_STRING, add_stages};
}
