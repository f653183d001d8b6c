// Lets a cuda::barrier, and so a pipeline's state, be a __shared__ variable.
//
// nvcc never runs such a variable's destructor, and clang refuses one that is not empty. libcu++'s holds only
// mbarrier.inval, which has nothing to do on AMD GPUs, so it is emptied.
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Stmt.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace {
using namespace clang;

bool is_cuda_barrier(const CXXRecordDecl &record) {
  const DeclContext *scope = record.getDeclContext();
  while (scope->isInlineNamespace()) scope = scope->getParent();
  const auto *space = dyn_cast<NamespaceDecl>(scope);
  return record.getIdentifier() && record.getName() == "barrier" && space && space->getName() == "cuda" &&
         space->getParent()->isTranslationUnit();
}

struct Emptier : ASTConsumer {
  void HandleTagDeclDefinition(TagDecl *tag) override {
    const auto *record = dyn_cast<CXXRecordDecl>(tag);
    if (!record || record->isDependentContext() || !is_cuda_barrier(*record)) return;
    CXXDestructorDecl *destructor = record->getDestructor();
    if (destructor && destructor->doesThisDeclarationHaveABody() && tag->getLangOpts().HIP)
      destructor->setBody(CompoundStmt::Create(tag->getASTContext(), {}, {}, tag->getLocation(), tag->getLocation()));
  }
};

struct EmptyBarriers : PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return std::make_unique<Emptier>();
  }
};
const FrontendPluginRegistry::Add<EmptyBarriers> REGISTERED("crosswarp-barriers", "allow shared cuda::barrier");
} // namespace
