// Adapts clang's errors to someone who knows only nvcc. Those from which clang recovers just as nvcc does stop being
// errors, and others gain a cause and a way out. All are held back until the parse ends, since another may take its
// place.
#include "plugin/frontend/clang_versions.h"
#include "plugin/frontend/dialect.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/Pragma.h"
#include "clang/Sema/Sema.h"
#include "llvm/Config/abi-breaking.h"
#include "llvm/Support/Signals.h"

namespace clang::crosswarp {
namespace {
const char DYNAMIC_PARALLELISM[] = "dynamic parallelism has no AMD equivalent; launch the kernel from the host, or "
                                   "call its body as a __device__ function";

#define HINT(releases, start, hint)
#define RECOVERED(releases, start, severity)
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

const char REFERENCE_FORMAT[] = "reference to %select{__device__|__global__|__host__|__host__ __device__}0 "
                                "%select{function|variable}1 %2 in %select";

void lower_recovered_errors(DiagnosticsEngine &engine, bool tolerates_calls) {
  if (LLVM_ENABLE_ABI_BREAKING_CHECKS) return; // A clang with assertions insists that errors stay errors.
  std::vector<diag::kind> all;
  DiagnosticIDs::getAllDiagnostics(diag::Flavor::WarningOrError, all);
  for (diag::kind id : all) {
    StringRef words = engine.getDiagnosticIDs()->getDescription(id);
    auto lower = [&](StringRef start, diag::Severity severity) {
      if (!words.starts_with(start) || !engine.getDiagnosticIDs()->isDefaultMappingAsError(id)) return;
      engine.setSeverity(id, diag::Severity::Ignored, {}); // An error can't become a warning in one step.
      engine.setSeverity(id, severity, {});
    };
    for (const auto &row : RECOVERED_ERRORS) lower(row.start, row.severity);
    if (tolerates_calls) lower(REFERENCE_FORMAT, diag::Severity::Remark);
  }
}

class Adapter;
thread_local Adapter *holding; // Until the parse ends.

class Adapter : public ConsumerInFront {
public:
  explicit Adapter(CompilerInstance &compiler)
      : ConsumerInFront(compiler.getDiagnostics()), compiler(compiler), engine(compiler.getDiagnostics()),
        dialect(Dialect::of(compiler)) {
    lower_recovered_errors(engine, dialect->has_repair(Repair::TOLERATE_CALL));
    // Only the compiler itself may start its process again, and only on a file that can be read again.
    if (!compiler.getFrontendOpts().DisableFree || compiler.getFrontendOpts().Inputs[0].getFile() == "-") return;
    holding = this;
    engine.setErrorLimit(0);
    llvm::sys::AddSignalHandler([](void *) { holding ? holding->release() : void(); }, nullptr);
  }

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override {
    const Finding finding = describe(level, diagnostic);
    if (!finding.is_note()) case_label = {}, is_silent = false;
    if (is_silent) return;
    if (level == DiagnosticsEngine::Remark && finding.text() == SWITCH_PASSES_VARIABLE)
      case_label = diagnostic.getLocation();
    else if (case_label.isValid())
      judge_bypass(diagnostic.getLocation(), finding.text());
    else if (level == DiagnosticsEngine::Remark && finding.text().starts_with("reference to __"))
      judge_reference(finding);
    else
      pass_on(finding, diagnostic);
  }

  void EndSourceFile() override {
    release();
    ConsumerInFront::EndSourceFile();
  }

  void conclude() {
    dialect->repair(held);
    release();
  }

private:
  Finding describe(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) const {
    Finding finding{StoredDiagnostic(level, diagnostic)};
    for (unsigned i = 0; i < diagnostic.getNumArgs() && !finding.named; i++)
      if (diagnostic.getArgKind(i) == DiagnosticsEngine::ak_nameddecl) // NOLINTNEXTLINE(performance-no-int-to-ptr)
        finding.named = reinterpret_cast<const NamedDecl *>(diagnostic.getRawArg(i));
    if (holding != this || !compiler.hasSema()) return finding;
    const Sema &sema = compiler.getSema();
    finding.context = sema.CurContext;
    finding.is_instantiating = sema.inTemplateInstantiation();
    finding.is_unevaluated = sema.isUnevaluatedContext();
    return finding;
  }

  void pass_on(const Finding &finding, const Diagnostic &diagnostic) {
    DiagnosticConsumer::HandleDiagnostic(finding.diagnostic.getLevel(), diagnostic);
    if (holding == this) return held.push_back(finding);
    if (finding.is_error()) return show(finding);
    print(finding.diagnostic.getLevel(), diagnostic);
  }

  std::string explained(const Finding &finding) const {
    StringRef text = finding.text();
    std::string own;
    if (text.ends_with(" in __host__ __device__ function") && dialect->is_in_widened(finding.location())) {
      own = text.drop_back(strlen("__host__ __device__ function")).str();
      text = own += compiler.getLangOpts().CUDAIsDevice ? "__device__ function" : "__host__ function";
    }
    for (const auto &row : HINTS)
      if (finding.is_error() && text.starts_with(row.start)) return ("crosswarp: " + text + ": " + row.hint).str();
    return text.str();
  }

  void show(const Finding &finding) {
    const StoredDiagnostic &stored = finding.diagnostic;
    DiagnosticStorage storage;
    storage.DiagRanges.assign(stored.range_begin(), stored.range_end());
    storage.FixItHints.assign(stored.fixit_begin(), stored.fixit_end());
    print(stored.getLevel(), Diagnostic(&engine, finding.location(), stored.getID(), storage, explained(finding)));
  }

  void release() {
    if (holding != this) return;
    holding = nullptr;
    const unsigned limit = compiler.getDiagnosticOpts().ErrorLimit;
    unsigned errors = 0;
    for (const Finding &finding : std::exchange(held, {})) {
      if (finding.is_error() && ++errors > limit && limit) break;
      show(finding);
    }
    if (limit && errors > limit)
      engine.Report(
          engine.getCustomDiagID(DiagnosticsEngine::Fatal, "too many errors; -ferror-limit=0 shows the rest"));
    engine.setErrorLimit(limit);
  }

  void judge_reference(const Finding &reference) {
    if (reference.context && dialect->tolerate(reference)) {
      // Thrust names its host's path in dead code on the device, which is nothing that its user could mend.
      const SourceManager &sources = compiler.getSourceManager();
      is_silent =
          !tolerated.insert(reference.location()).second ||
          (sources.isInSystemHeader(reference.location()) && sources.isInSystemHeader(reference.named->getLocation()));
      if (is_silent) return;
      engine.Report(reference.location(),
                    engine.getCustomDiagID(DiagnosticsEngine::Warning, "%0; the call fails if it runs"))
          << reference.text();
    } else {
      engine.Report(reference.location(), engine.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
          << reference.text() << reference.named;
    }
  }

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
  std::shared_ptr<Dialect> dialect;
  std::vector<Finding> held;
  llvm::DenseSet<SourceLocation> tolerated;
  bool is_silent = false;    // While the notes of a call that gets no warning arrive.
  SourceLocation case_label; // Valid while the notes of its error arrive.
};

struct AdaptDiagnostics : PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    // -verify needs its own consumer to stay in place.
    if (compiler.getLangOpts().HIP && compiler.hasPreprocessor() && !compiler.getDiagnosticOpts().VerifyDiagnostics) {
      compiler.getDiagnostics().setClient(new Adapter(compiler));
      for (const char *name : NVCC_PRAGMAS) compiler.getPreprocessor().AddPragmaHandler(new EmptyPragmaHandler(name));
    }
    return std::make_unique<ASTConsumer>();
  }
};
const FrontendPluginRegistry::Add<AdaptDiagnostics> REGISTERED("crosswarp-diagnostics", "adapt errors to nvcc's");
} // namespace

void conclude_parse() {
  if (holding) holding->conclude();
}
} // namespace clang::crosswarp
