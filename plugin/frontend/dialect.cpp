// Shows each token and each declaration to the parts of the dialect.
//
// Clang has no hook for a declaration that it has not yet checked. So prelude.h applies an attribute of ours to all
// functions and variables, and its handler is the hook.
#include "plugin/frontend/dialect.h"
#include "headers/crosswarp/runtime/layouts/managed_layout.h"
#include "plugin/frontend/asm_watcher.h"
#include "plugin/frontend/call_repairs.h"
#include "plugin/frontend/device_bodies.h"
#include "plugin/frontend/forced_spaces.h"
#include "plugin/frontend/lambda_traits.h"
#include "plugin/frontend/late_operators.h"
#include "plugin/frontend/launch_watcher.h"
#include "plugin/frontend/repair_applier.h"
#include "plugin/frontend/shared_variables.h"
#include "plugin/frontend/space_watcher.h"
#include "clang/Sema/ParsedAttr.h"

namespace clang::crosswarp {
namespace {
const char ATTRIBUTE[] = "crosswarp_dialect";

class Parts;
thread_local std::weak_ptr<Parts> current_parts; // Clang makes one handler for all the files of a process.

class Parts : public Dialect {
public:
  explicit Parts(CompilerInstance &compiler)
      : compiler(compiler), preprocessor(compiler.getPreprocessor()), repairs(compiler.getSourceManager()),
        editor(preprocessor), applier(compiler, repairs, editor), statements(preprocessor, editor),
        launches(preprocessor, editor), spaces(preprocessor, editor),
        calls(repairs, execution_spaces, compiler.getLangOpts()), device_bodies(repairs, compiler.getDiagnostics()) {}

  bool serves(const Preprocessor &other) const { return &preprocessor == &other; }

  void declare(Sema &sema, Decl &declaration) {
    if (declaration.isInvalidDecl()) return;
    if (auto *function = dyn_cast<FunctionDecl>(&declaration)) {
      forced_spaces.declare(sema, *function);
      calls.declare(*function);
      execution_spaces.declare(sema, *function);
      late_operators.declare(*function);
      device_bodies.declare(*function);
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

  void watch(Token &token) override {
    forced_spaces.resume();
    if (!applier(token) || !launches(token)) return;
    statements(token);
    watch_instantiation(token, spaces(token));
    if (token.is(tok::eof) && compiler.hasSema()) end_file(compiler.getSema());
    before_previous = std::exchange(previous, token.getKind());
  }

  std::unique_ptr<ASTConsumer> consumer() override { return std::make_unique<Consumer>(*this); }
  bool has_repair(Repair repair) const override { return repairs.has_any(repair); }
  bool tolerate(const Finding &call) override { return calls.tolerate(call); }
  bool is_in_widened(SourceLocation location) const override {
    return calls.is_in_widened(compiler.getSourceManager(), location);
  }

  void repair(ArrayRef<Finding> findings) override {
    calls.plan_for_missing_definitions(compiler.getLangOpts());
    if (llvm::any_of(findings, std::mem_fn(&Finding::is_error))) plan(compiler.getSema(), findings);
    repairs.parse_again();
  }

private:
  struct Consumer : ASTConsumer {
    explicit Consumer(Parts &parts) : parts(parts) {}
    bool HandleTopLevelDecl(DeclGroupRef) override {
      parts.calls.end_declarations();
      parts.shared_variables.end_declarations();
      return true;
    }
    void HandleTagDeclDefinition(TagDecl *tag) override {
      LambdaTraits::complete(*tag);
      if (isa<EnumDecl>(tag) && parts.repairs.has(Repair::FIX_ENUM, tag->getLocation()))
        cast<EnumDecl>(tag)->setFixed();
    }
    void HandleTranslationUnit(ASTContext &context) override {
      parts.calls.list_tolerated(context, parts.compiler.getASTConsumer());
    }
    Parts &parts;
  };

  // nvcc parses the body of a template only when it is instantiated. That is the repair where no other is known.
  void plan(Sema &sema, ArrayRef<Finding> findings) {
    SyntaxRepairs syntax(sema, repairs, applier.seen());
    llvm::MapVector<const Decl *, bool> has_other_repair;
    for (const Finding &error : findings) {
      if (!error.is_error()) continue;
      const auto notes = ArrayRef(&error + 1, findings.end()).take_while(std::mem_fn(&Finding::is_note));
      const bool is_known = calls.plan(sema, error, notes) || syntax.plan(error, notes);
      if (!is_known && error.is_instantiating && !sema.getLangOpts().CUDAIsDevice) device_bodies.plan();
      const FunctionDecl *outermost = nullptr;
      for (const DeclContext *scope = error.context; scope; scope = scope->getParent())
        if (isa<FunctionDecl>(scope)) outermost = cast<FunctionDecl>(scope);
      if (outermost && outermost->isDependentContext() && !error.is_instantiating)
        has_other_repair[outermost] |= is_known;
    }
    for (const auto &[pattern, has_other] : has_other_repair)
      if (!has_other) repairs.add(Repair::DELAY_BODY, pattern->getLocation());
  }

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
  Preprocessor &preprocessor;
  Repairs repairs;
  TokenEditor editor;
  RepairApplier applier;
  AsmWatcher statements;
  LaunchWatcher launches;
  SpaceWatcher spaces;
  ExecutionSpaces execution_spaces;
  ForcedSpaces forced_spaces;
  CallRepairs calls;
  DeviceBodies device_bodies;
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

  bool existsInTarget(const TargetInfo &) const override { return !current_parts.expired(); }

  AttrHandling handleDeclAttribute(Sema &sema, Decl *declaration, const ParsedAttr &) const override {
    if (const auto parts = current_parts.lock()) parts->declare(sema, *declaration);
    return AttributeApplied;
  }
};

// NOLINTNEXTLINE(cert-err58-cpp,bugprone-throwing-static-initialization): clang finds plugins this way.
const ParsedAttrInfoRegistry::Add<DialectAttribute> REGISTERED(ATTRIBUTE, "accept nvcc's dialect");
} // namespace

std::shared_ptr<Dialect> Dialect::of(CompilerInstance &compiler) {
  std::shared_ptr<Parts> parts = current_parts.lock();
  if (!parts || !parts->serves(compiler.getPreprocessor())) current_parts = parts = std::make_shared<Parts>(compiler);
  return parts;
}
} // namespace clang::crosswarp
