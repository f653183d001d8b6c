// Before the allocator evicts a value that lives in one block, it looks for another register for that value, and it
// does so for each register that it might take. With 256 or 512 registers, most of them in use all through an unrolled
// loop, that search takes minutes. A target may turn it off, but no option does.
#include "plugin/llvm/register_allocation.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

#if LLVM_VERSION_MAJOR == 22
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/RegAllocEvictionAdvisor.h"
#include "llvm/IR/Module.h"

namespace {
constexpr unsigned LARGE_FUNCTION = 4000; // In instructions.

struct Advisor : RegAllocEvictionAdvisor {
  static void stop_searching(RegAllocEvictionAdvisor &advisor) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): only LLVM's library reads it, and only later.
    const_cast<volatile bool &>(advisor.*&Advisor::EnableLocalReassign) = false;
  }
};

// LLVM's library hides too much of its advisor for a subclass, so its own provider makes one.
struct AdvisorProvider : RegAllocEvictionAdvisorProvider {
  std::unique_ptr<Pass> usual{callDefaultCtor<RegAllocEvictionAdvisorAnalysisLegacy>()};
  explicit AdvisorProvider(Module &module)
      : RegAllocEvictionAdvisorProvider(AdvisorMode::Default, module.getContext()) {
    usual->doInitialization(module);
  }
  std::unique_ptr<RegAllocEvictionAdvisor> getAdvisor(const MachineFunction &function, const RAGreedy &allocator,
                                                      MachineBlockFrequencyInfo *frequencies,
                                                      MachineLoopInfo *loops) override {
    auto advisor = static_cast<RegAllocEvictionAdvisorAnalysisLegacy &>(*usual).getProvider().getAdvisor(
        function, allocator, frequencies, loops);
    if (function.getInstructionCount() > LARGE_FUNCTION) Advisor::stop_searching(*advisor);
    return advisor;
  }
};

struct AdvisorAnalysis : RegAllocEvictionAdvisorAnalysisLegacy {
  AdvisorAnalysis() : RegAllocEvictionAdvisorAnalysisLegacy(AdvisorMode::Default) {}
  bool doInitialization(Module &module) override {
    Provider = std::make_unique<AdvisorProvider>(module);
    return false;
  }
};
} // namespace

void add_eviction_advisor(legacy::PassManagerBase &passes) { passes.add(new AdvisorAnalysis); }
#else
void add_eviction_advisor(legacy::PassManagerBase &) {}
#endif
