// Adapts clang's errors to someone who knows only nvcc. Those from which clang recovers just as nvcc does stop being
// errors, and others gain a cause and a way out.
#include "plugin/frontend/clang_versions.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Pragma.h"
#include "clang/Sema/Sema.h"
#include "llvm/Config/abi-breaking.h"

namespace {
using namespace clang;

const char DYNAMIC_PARALLELISM[] = "dynamic parallelism has no AMD equivalent; launch the kernel from the host, or "
                                   "call its body as a __device__ function";

#define HINT(releases, start, hint)
#define RECOVERED(releases, start, severity)
#define JUDGED(releases, start, name) const char name[] = start;
#include "plugin/frontend/clang_messages.def"
#undef JUDGED
#define JUDGED(releases, start, name)

const struct {
  const char *start, *hint;
} HINTS[] = {
#undef HINT
#define HINT(releases, start, hint) {start, hint},
#include "plugin/frontend/clang_messages.def"
#undef HINT
#define HINT(releases, start, hint)
};

const struct {
  const char *start;
  diag::Severity severity;
} RECOVERED_ERRORS[] = {
#undef RECOVERED
#define RECOVERED(releases, start, severity) {start, diag::Severity::severity},
#include "plugin/frontend/clang_messages.def"
    {SWITCH_PASSES_VARIABLE, diag::Severity::Remark}, // -w leaves remarks, and judge_bypass must see it.
};

// They steer nvcc's own warnings.
const char *const NVCC_PRAGMAS[] = {
    "nv_diag_default", "nv_diag_error", "nv_diag_once",       "nv_diag_suppress",
    "nv_diag_warning", "nv_diagnostic", "diag_default",       "diag_error",
    "diag_suppress",   "diag_warning",  "hd_warning_disable", "nv_exec_check_disable",
};

void lower_recovered_errors(DiagnosticsEngine &engine) {
  if (LLVM_ENABLE_ABI_BREAKING_CHECKS) return; // A clang with assertions insists that errors stay errors.
  std::vector<diag::kind> all;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, all);
  for (diag::kind id : all) {
    StringRef words = engine.getDiagnosticIDs()->getDescription(id);
    for (const auto &row : RECOVERED_ERRORS) {
      if (!words.starts_with(row.start) || !engine.getDiagnosticIDs()->isDefaultMappingAsError(id)) continue;
      engine.setSeverity(id, diag::Severity::Ignored, {}); // An error can't become a warning in one step.
      engine.setSeverity(id, row.severity, {});
    }
  }
}

class Adapter : public crosswarp::ConsumerInFront {
public:
  explicit Adapter(CompilerInstance &compiler)
      : ConsumerInFront(compiler.getDiagnostics()), compiler(compiler), engine(compiler.getDiagnostics()) {}

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override {
    SmallString<128> text;
    if (level != DiagnosticsEngine::Warning) diagnostic.FormatDiagnostic(text);
    if (level != DiagnosticsEngine::Note) case_label = {};
    if (level == DiagnosticsEngine::Remark && text == SWITCH_PASSES_VARIABLE) {
      case_label = diagnostic.getLocation();
      return;
    }
    if (case_label.isValid()) return judge_bypass(diagnostic.getLocation(), text);
    for (const auto &row : HINTS) {
      if (level < DiagnosticsEngine::Error || !text.starts_with(row.start)) continue;
      return pass_on(level, Diagnostic(&engine, diagnostic.getLocation(), diagnostic.getID(), {},
                                       ("crosswarp: " + text + ": " + row.hint).str()));
    }
    pass_on(level, diagnostic);
  }

private:
  // Each note names something that the jump passes. As in nvcc, a variable that needs no clean-up is left unset.
  void judge_bypass(SourceLocation passed, StringRef note) {
    if (!note.starts_with(JUMP_NOTE) || is_plain_variable(passed)) return;
    SourceLocation label = case_label;
    engine.Report(label, engine.getCustomDiagID(DiagnosticsEngine::Error, "%0: %1; put braces around the case before"))
        << SWITCH_PASSES_VARIABLE << note;
  }

  bool is_plain_variable(SourceLocation location) const {
    return llvm::any_of(compiler.getSema().CurContext->decls(), [&](const Decl *declaration) {
      const auto *variable = dyn_cast<VarDecl>(declaration);
      return variable && variable->getLocation() == location && !variable->hasAttr<CleanupAttr>() &&
             !variable->getType()->isVariablyModifiedType() && !variable->getType().isDestructedType() &&
             !variable->getType()->isReferenceType();
    });
  }

  CompilerInstance &compiler;
  DiagnosticsEngine &engine;
  SourceLocation case_label; // Valid while the notes of its error arrive.
};

struct AdaptDiagnostics : PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    // -verify needs its own consumer to stay in place.
    if (compiler.getLangOpts().HIP && compiler.hasPreprocessor() && !compiler.getDiagnosticOpts().VerifyDiagnostics) {
      compiler.getDiagnostics().setClient(new Adapter(compiler));
      lower_recovered_errors(compiler.getDiagnostics());
      for (const char *name : NVCC_PRAGMAS) compiler.getPreprocessor().AddPragmaHandler(new EmptyPragmaHandler(name));
    }
    return std::make_unique<ASTConsumer>();
  }
};
const FrontendPluginRegistry::Add<AdaptDiagnostics> REGISTERED("crosswarp-diagnostics", "adapt errors to nvcc's");
} // namespace
