// Adds the cause and a way out to those of clang's errors that would puzzle someone who knows only nvcc.
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/Diagnostic.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"

namespace {
using namespace clang;

const char DYNAMIC_PARALLELISM[] = "dynamic parallelism has no AMD equivalent; launch the kernel from the host, or "
                                   "call its body as a __device__ function";

// Clang's words are steadier across its releases than the names of its diagnostics.
const struct {
  const char *start, *hint;
} HINTS[] = {
    {"device-side kernel call", DYNAMIC_PARALLELISM},
    {"reference to __global__ function", DYNAMIC_PARALLELISM},
};

class Hinter : public DiagnosticConsumer {
  DiagnosticsEngine &engine;
  DiagnosticConsumer *printer;
  std::unique_ptr<DiagnosticConsumer> owned_printer;

public:
  explicit Hinter(DiagnosticsEngine &engine)
      : engine(engine), printer(engine.getClient()), owned_printer(engine.takeClient()) {
    NumErrors = printer->getNumErrors();
    NumWarnings = printer->getNumWarnings();
  }

  void BeginSourceFile(const LangOptions &options, const Preprocessor *preprocessor) override {
    printer->BeginSourceFile(options, preprocessor);
  }
  void EndSourceFile() override { printer->EndSourceFile(); }
  void finish() override { printer->finish(); }

  void HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) override {
    SmallString<128> text;
    if (level == DiagnosticsEngine::Error) diagnostic.FormatDiagnostic(text);
    for (const auto &row : HINTS) {
      if (!text.starts_with(row.start)) continue;
      engine.Report(diagnostic.getLocation(), engine.getCustomDiagID(DiagnosticsEngine::Error, "crosswarp: %0: %1"))
          << text << row.hint;
      return;
    }
    DiagnosticConsumer::HandleDiagnostic(level, diagnostic);
    printer->HandleDiagnostic(level, diagnostic);
  }
};

struct AddHints : PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }
  bool ParseArgs(const CompilerInstance &, const std::vector<std::string> &) override { return true; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef) override {
    // -verify needs its own consumer to stay in place.
    if (compiler.getLangOpts().HIP && !compiler.getDiagnosticOpts().VerifyDiagnostics)
      compiler.getDiagnostics().setClient(new Hinter(compiler.getDiagnostics()));
    return std::make_unique<ASTConsumer>();
  }
};
const FrontendPluginRegistry::Add<AddHints> REGISTERED("crosswarp-hints", "explain errors that differ from nvcc's");
} // namespace
