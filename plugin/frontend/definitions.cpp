// Sets up clang's code generator for CUDA, and shows each definition to this folder's parts before the generator.
#include "plugin/frontend/constant_shifts.h"
#include "plugin/frontend/dependencies.h"
#include "plugin/frontend/dialect.h"
#include "plugin/frontend/padded_unions.h"
#include "plugin/frontend/stable_names.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace clang::crosswarp {
namespace {
class Definitions : public ASTConsumer {
public:
  explicit Definitions(CompilerInstance &compiler)
      : compiler(compiler), is_device(compiler.getLangOpts().CUDAIsDevice) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl *declaration : group) define(*declaration);
    return true;
  }
  void HandleInlineFunctionDefinition(FunctionDecl *function) override { define(*function); }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *variable) override { define(*variable); }
  void HandleTagDeclDefinition(TagDecl *tag) override {
    if (auto *record = dyn_cast<RecordDecl>(tag); record && is_device) keep_union_whole(*record);
  }
  // headers/crosswarp/runtime/types/config.h marks the runtime's functions, which use no kernel and no device variable.
  bool shouldSkipFunctionBody(Decl *function) override {
    const auto *mark = function->getAttr<AnnotateAttr>();
    return mark && mark->getAnnotation() == "crosswarp.host_only" && !function->isTemplated();
  }
  void HandleTranslationUnit(ASTContext &) override {
    conclude_parse();
    share_dependencies(compiler);
  }

private:
  void define(Decl &declaration) {
    if (declaration.isInvalidDecl() || declaration.isTemplated()) return;
    if (isa<NamespaceDecl, LinkageSpecDecl>(declaration))
      for (Decl *inner : cast<DeclContext>(declaration).decls()) define(*inner);
    if (auto *function = dyn_cast<FunctionDecl>(&declaration); function && function->doesThisDeclarationHaveABody()) {
      if (function->hasAttr<CUDAGlobalAttr>()) names.name(*function);
      if (is_device) shifts.clamp_in(function->getASTContext(), function->getBody());
    }
    if (auto *variable = dyn_cast<VarDecl>(&declaration); variable && variable->isThisDeclarationADefinition()) {
      bool is_symbol = variable->hasAttr<CUDADeviceAttr>() || variable->hasAttr<CUDAConstantAttr>();
      if (is_symbol && !variable->isConstexpr() && !variable->hasAttr<HIPManagedAttr>()) names.name(*variable);
      if (is_device) shifts.clamp_in(*variable);
      if (!is_device && variable->hasAttr<HIPManagedAttr>()) keep_on_host(*variable);
    }
  }

  // All devices share the host's managed variable, which clang would drop if only kernels use it. An instance of a
  // template comes here again for later uses, and clang would register a used one each time.
  void keep_on_host(VarDecl &variable) {
    if (kept.contains(&variable)) return variable.dropAttr<UsedAttr>();
    kept.insert(&variable);
    variable.addAttr(UsedAttr::CreateImplicit(variable.getASTContext()));
  }

  CompilerInstance &compiler;
  bool is_device;
  llvm::SmallPtrSet<const VarDecl *, 8> kept;
  StableNames names;
  ConstantShifts shifts;
};

void generate_as_nvcc_does(LangOptions &language, CodeGenOptions &options) {
  // With -ffp-contract=fast the back end would fuse even mul.rn and __fmul_rn, which never fuse.
  if (language.getDefaultFPContractMode() == LangOptions::FPM_Fast)
    language.setDefaultFPContractMode(LangOptions::FPM_FastHonorPragmas);
  language.NoBuiltinFuncs.emplace_back("printf"); // For plugin/lower/lower_printf.c.
  options.StrictFloatCastOverflow = false;        // For plugin/lower/lower_float_to_int.c.
  // Threads pass on variables that they never set, and functions end with no return. Neither makes a path dead.
  options.EnableNoundefAttrs = false;
  options.StrictReturn = false;
}

// A build gives one set of flags to both sides. These need the host's run-time libraries, or its processor.
void leave_to_host(CodeGenOptions &options) {
  options.CoverageNotesFile.clear();
  options.CoverageDataFile.clear();
  options.setProfileInstr({});
  options.CoverageMapping = false;
  options.InstrumentFunctions = options.InstrumentFunctionsAfterInlining = options.InstrumentFunctionEntryBare = false;
  options.InstrumentForProfiling = false;
  options.SanitizeCoverageType = 0;
  options.SanitizeCoverageIndirectCalls = options.SanitizeCoverageTraceCmp = false;
  options.SanitizeCoverageTraceLoads = options.SanitizeCoverageTraceStores = false;
  options.SanitizeCoverageControlFlow = false;
  options.CFProtectionBranch = options.CFProtectionReturn = false;
}

// The link would optimise code that the last passes have made final. A thin one would not run the plugin at all.
void refuse_late_optimisation(CompilerInstance &compiler) {
  const LangOptions &language = compiler.getLangOpts();
  const CodeGenOptions &options = compiler.getCodeGenOpts();
  const bool is_final = !language.GPURelocatableDeviceCode;
  DiagnosticsEngine &engine = compiler.getDiagnostics();
  const unsigned error = engine.getCustomDiagID(DiagnosticsEngine::Error, "crosswarp: %0");
  if (is_final && language.OffloadingNewDriver)
    engine.Report(error) << "clang's new driver would optimise finished device code; pass --no-offload-new-driver";
  else if (options.PrepareForThinLTO || (is_final && options.PrepareForLTO))
    engine.Report(error) << "device code is optimised at the link by -fgpu-rdc alone; drop -foffload-lto";
}

struct WatchDefinitions : PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    LangOptions &language = compiler.getLangOpts();
    if (!language.HIP) return std::make_unique<ASTConsumer>();
    if (language.CUDAIsDevice) {
      generate_as_nvcc_does(language, compiler.getCodeGenOpts());
      leave_to_host(compiler.getCodeGenOpts());
      refuse_late_optimisation(compiler);
      compiler.getFrontendOpts().SkipFunctionBodies = true; // Only those that shouldSkipFunctionBody chooses.
    }
    return std::make_unique<Definitions>(compiler);
  }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): clang finds plugins this way.
const FrontendPluginRegistry::Add<WatchDefinitions> REGISTERED("crosswarp-definitions", "generate code as nvcc does");
} // namespace
} // namespace clang::crosswarp
