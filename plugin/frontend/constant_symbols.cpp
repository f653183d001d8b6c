// Keeps a `__device__ const` variable in the device's code if host code names it, as for the symbol API.
//
// Clang does that for other variables. It takes this kind for a constant of both sides, and folds it away.
//
// A module has no host code, and a program may ask for any of its variables by name. So it keeps the static ones too.
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace clang::crosswarp {
namespace {
bool is_device_constant(const VarDecl &variable) {
  const auto *device = variable.getAttr<CUDADeviceAttr>();
  return device && !device->isImplicit() && variable.isFileVarDecl() && variable.hasAttr<CUDAConstantAttr>();
}

bool is_writable_by_host(const VarDecl &variable) {
  const ASTContext &context = variable.getASTContext();
  return variable.isFileVarDecl() && !variable.isExternallyVisible() && !variable.getType().isConstant(context) &&
         (variable.hasAttr<CUDADeviceAttr>() || variable.hasAttr<CUDAConstantAttr>()) &&
         !variable.hasAttr<CUDASharedAttr>() && !context.getSourceManager().isInSystemHeader(variable.getLocation());
}

class HostUses : public ASTConsumer {
public:
  explicit HostUses(bool is_module) : is_module(is_module) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (const Decl *declaration : group) visit(*declaration);
    return true;
  }

private:
  // Templates come here again as they are instantiated.
  void visit(const Decl &declaration) {
    if (declaration.isTemplated() || declaration.isInvalidDecl()) return;
    const bool is_host = !declaration.hasAttr<CUDADeviceAttr>() && !declaration.hasAttr<CUDAGlobalAttr>();
    if (const auto *variable = dyn_cast<VarDecl>(&declaration)) {
      any_constant |= is_device_constant(*variable);
      if (is_module && is_writable_by_host(*variable))
        variable->getASTContext().CUDADeviceVarODRUsedByHost.insert(variable);
      if (is_host) visit(variable->getInit());
    } else if (const auto *function = dyn_cast<FunctionDecl>(&declaration)) {
      if (is_host && function->doesThisDeclarationHaveABody()) visit(function->getBody());
    } else if (const auto *scope = dyn_cast<DeclContext>(&declaration)) {
      for (const Decl *member : scope->decls()) visit(*member);
    }
  }

  void visit(const Stmt *body) const {
    SmallVector<const Stmt *> pending = {body};
    while (any_constant && !pending.empty()) {
      const Stmt *statement = pending.pop_back_val();
      if (!statement) continue;
      llvm::append_range(pending, statement->children());
      const auto *use = dyn_cast<DeclRefExpr>(statement);
      const auto *variable = use && !use->isNonOdrUse() ? dyn_cast<VarDecl>(use->getDecl()) : nullptr;
      if (variable && is_device_constant(*variable) && variable->getDefinition())
        variable->getASTContext().CUDADeviceVarODRUsedByHost.insert(variable->getDefinition());
    }
  }

  bool is_module, any_constant = false;
};

class KeepConstantSymbols : public PluginASTAction {
public:
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    const bool is_module = llvm::is_contained(compiler.getPreprocessorOpts().Macros,
                                              std::pair<std::string, bool>("__CROSSWARP_FOR_MODULE", false));
    if (compiler.getLangOpts().HIP && compiler.getLangOpts().CUDAIsDevice) return std::make_unique<HostUses>(is_module);
    return std::make_unique<ASTConsumer>();
  }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): clang finds plugins this way.
const FrontendPluginRegistry::Add<KeepConstantSymbols> REGISTERED("crosswarp-symbols",
                                                                  "keep constants that the host names");
} // namespace
} // namespace clang::crosswarp
