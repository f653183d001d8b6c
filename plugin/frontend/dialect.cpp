// Shows each token and each declaration to the parts of the dialect.
//
// Clang has no hook for a declaration that it has not yet checked. So prelude.h applies an attribute of ours to all
// functions and variables, and its handler is the hook.
#include "plugin/frontend/dialect.h"
#include "headers/crosswarp/runtime/layouts/managed_layout.h"
#include "plugin/frontend/execution_spaces.h"
#include "plugin/frontend/late_operators.h"
#include "plugin/frontend/launch_watcher.h"
#include "plugin/frontend/shared_variables.h"
#include "plugin/frontend/space_watcher.h"
#include "clang/Sema/ParsedAttr.h"

namespace clang::crosswarp {
namespace {
const char ATTRIBUTE[] = "crosswarp_dialect";

class Dialect;
thread_local Dialect *current_dialect; // Clang makes one handler for all the files of a process.

class Dialect {
public:
  explicit Dialect(CompilerInstance &compiler)
      : compiler(compiler), launches(compiler.getPreprocessor()), spaces(compiler.getPreprocessor()) {
    current_dialect = this;
  }
  ~Dialect() {
    if (current_dialect == this) current_dialect = nullptr;
  }

  void declare(Sema &sema, Decl &declaration) {
    if (declaration.isInvalidDecl()) return;
    if (auto *function = dyn_cast<FunctionDecl>(&declaration)) {
      execution_spaces.declare(sema, *function);
      late_operators.declare(*function);
    }
    auto *variable = dyn_cast<VarDecl>(&declaration);
    if (!variable) return;
    shared_variables.declare(sema, *variable);
    if (variable->isStaticLocal() && variable->hasAttr<HIPManagedAttr>() && sema.getLangOpts().CUDAIsDevice)
      variable->addAttr(SectionAttr::CreateImplicit(sema.getASTContext(), __CROSSWARP_LOCAL_MANAGED));
    // Its destructor must be empty. Clang would still have the host call it, and crashes if it is the device's alone.
    if (variable->hasGlobalStorage() && (variable->hasAttr<CUDADeviceAttr>() || variable->hasAttr<CUDAConstantAttr>() ||
                                         variable->hasAttr<CUDASharedAttr>()))
      variable->addAttr(NoDestroyAttr::CreateImplicit(sema.getASTContext()));
  }

  void watch(Token &token) {
    launches(token);
    watch_instantiation(token, spaces(token));
    if (token.is(tok::eof) && compiler.hasSema()) end_file(compiler.getSema());
    before_previous = std::exchange(previous, token.getKind());
  }

private:
  // An explicit instantiation declares nothing, so only its tokens show it.
  void watch_instantiation(const Token &token, SpaceWatcher::Space space) {
    bool names_member =
        before_previous == tok::period || before_previous == tok::arrow || before_previous == tok::coloncolon;
    if (previous == tok::kw_template && !token.is(tok::less) && !names_member) instantiated_spaces = 0;
    if (!instantiated_spaces) return;
    if (space != SpaceWatcher::Space::NONE)
      *instantiated_spaces |= space == SpaceWatcher::Space::HOST ? ExecutionSpaces::HOST : ExecutionSpaces::DEVICE;
    else if (token.is(tok::identifier))
      execution_spaces.match_templates(token.getIdentifierInfo(), *instantiated_spaces);
    else if (token.is(tok::kw_operator))
      execution_spaces.match_templates(nullptr, *instantiated_spaces);
    else if (token.is(tok::semi))
      instantiated_spaces.reset();
  }

  // No header comes after the file to end the pragma.
  void end_file(Sema &sema) {
    shared_variables.end_file(sema);
    late_operators.end_file(sema);
    llvm::erase_if(sema.PragmaAttributeStack,
                   [](const auto &group) { return group.Namespace && group.Namespace->getName() == ATTRIBUTE; });
  }

  CompilerInstance &compiler;
  LaunchWatcher launches;
  SpaceWatcher spaces;
  ExecutionSpaces execution_spaces;
  LateOperators late_operators;
  SharedVariables shared_variables;
  tok::TokenKind previous = tok::unknown, before_previous = tok::unknown;
  std::optional<unsigned> instantiated_spaces;
};

struct DialectAttribute : ParsedAttrInfo {
  DialectAttribute() {
    static constexpr Spelling SPELLINGS[] = {{ParsedAttr::AS_GNU, ATTRIBUTE}};
    Spellings = SPELLINGS;
    IsSupportedByPragmaAttribute = true;
  }

  bool existsInTarget(const TargetInfo &) const override { return current_dialect != nullptr; }

  AttrHandling handleDeclAttribute(Sema &sema, Decl *declaration, const ParsedAttr &) const override {
    if (current_dialect) current_dialect->declare(sema, *declaration);
    return AttributeApplied;
  }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): clang finds plugins this way.
const ParsedAttrInfoRegistry::Add<DialectAttribute> REGISTERED(ATTRIBUTE, "accept nvcc's dialect");
} // namespace

std::function<void(Token &)> watch_dialect(CompilerInstance &compiler) {
  return [dialect = std::make_shared<Dialect>(compiler)](Token &token) { dialect->watch(token); };
}
} // namespace clang::crosswarp
