// Lets a survey see all the errors of a file. A missing header does not end the parse, and errors of the parse do not
// keep the rest of the file from the passes. The compile still fails. `-add-plugin crosswarp-keep-going` asks for this.
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Preprocessor.h"

namespace {
using namespace clang;

class MissingHeaders : public PPCallbacks {
public:
  explicit MissingHeaders(DiagnosticsEngine &engine) : engine(engine) {}

  bool FileNotFound(StringRef) override { return true; }

  void InclusionDirective(SourceLocation hash, const Token &, StringRef name, bool, CharSourceRange,
                          OptionalFileEntryRef file, StringRef, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!file) engine.Report(hash, engine.getCustomDiagID(DiagnosticsEngine::Error, "'%0' file not found")) << name;
  }

private:
  DiagnosticsEngine &engine;
};

bool has_errors(const Stmt *statement) {
  if (const auto *expression = dyn_cast_or_null<Expr>(statement)) return expression->containsErrors();
  if (const auto *declarations = dyn_cast_or_null<DeclStmt>(statement))
    if (llvm::any_of(declarations->decls(), [](const Decl *declaration) { return declaration->isInvalidDecl(); }))
      return true;
  return statement && llvm::any_of(statement->children(), has_errors);
}

// The code generator would crash on them.
void drop_faulty_bodies(Decl *declaration) {
  if (auto *function = dyn_cast<FunctionDecl>(declaration)) {
    if (function->doesThisDeclarationHaveABody() && (function->isInvalidDecl() || has_errors(function->getBody())))
      function->setBody(nullptr);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(declaration)) {
    llvm::for_each(cast<DeclContext>(declaration)->decls(), drop_faulty_bodies);
  }
}

// The code generator comes next, and does nothing while the engine remembers an error.
class Forgetter : public ASTConsumer {
public:
  explicit Forgetter(DiagnosticsEngine &engine) : engine(engine) {}

  bool HandleTopLevelDecl(DeclGroupRef group) override {
    if (engine.getClient()->getNumErrors()) llvm::for_each(group, drop_faulty_bodies);
    forget();
    return true;
  }
  void HandleTranslationUnit(ASTContext &) override { forget(); }

private:
  void forget() {
    if (engine.hasErrorOccurred() && !engine.hasFatalErrorOccurred()) engine.Reset(/*soft=*/true);
  }

  DiagnosticsEngine &engine;
};

struct KeepGoing : PluginASTAction {
  ActionType getActionType() override { return CmdlineBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    compiler.getPreprocessor().addPPCallbacks(std::make_unique<MissingHeaders>(compiler.getDiagnostics()));
    return std::make_unique<Forgetter>(compiler.getDiagnostics());
  }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): clang finds plugins this way.
const FrontendPluginRegistry::Add<KeepGoing> REGISTERED("crosswarp-keep-going", "find all the errors of a file");
} // namespace
