// Keeps a `__device__ const` variable in the device's code if host code names it, as for the symbol API.
//
// Clang does that for other variables. It takes this kind for a constant of both sides, and folds it away.
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace clang::crosswarp {
namespace {
bool is_device_constant(const VarDecl &variable) {
  const auto *device = variable.getAttr<CUDADeviceAttr>();
  return device && !device->isImplicit() && variable.isFileVarDecl() && variable.hasAttr<CUDAConstantAttr>();
}

class HostUses : public ASTConsumer {
public:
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

  bool any_constant = false;
};

class KeepConstantSymbols : public PluginASTAction {
public:
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    if (compiler.getLangOpts().HIP && compiler.getLangOpts().CUDAIsDevice) return std::make_unique<HostUses>();
    return std::make_unique<ASTConsumer>();
  }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): clang finds plugins this way.
const FrontendPluginRegistry::Add<KeepConstantSymbols> REGISTERED("crosswarp-symbols",
                                                                  "keep constants that the host names");
} // namespace
} // namespace clang::crosswarp
