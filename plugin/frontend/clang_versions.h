// The one file that knows how clang's releases differ.
#pragma once
#include "clang/AST/Decl.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Diagnostic.h"
#include "llvm/Config/llvm-config.h"

namespace clang::crosswarp {
inline bool is_explicit_specialisation(const FunctionDecl &function) {
#if LLVM_VERSION_MAJOR >= 23
  const auto lists = function.getTemplateParameterLists();
  return !lists.empty() && lists.back()->size() == 0;
#else
  unsigned lists = function.getNumTemplateParameterLists();
  return lists && function.getTemplateParameterList(lists - 1)->size() == 0;
#endif
}

// Takes the place of an engine's consumer, and passes on to it all but the diagnostics themselves.
class ConsumerInFront : public DiagnosticConsumer {
public:
  explicit ConsumerInFront(DiagnosticsEngine &engine)
      : printer(engine.getClient()), owned_printer(engine.takeClient()) {
    NumErrors = printer->getNumErrors();
    NumWarnings = printer->getNumWarnings();
  }

  void BeginSourceFile(const LangOptions &options, const Preprocessor *preprocessor) override {
    printer->BeginSourceFile(options, preprocessor);
  }
  void EndSourceFile() override { printer->EndSourceFile(); }
#if LLVM_VERSION_MAJOR < 23
  void finish() override { printer->finish(); }
#endif

protected:
  void print(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) {
    printer->HandleDiagnostic(level, diagnostic);
  }

private:
  DiagnosticConsumer *printer;
  std::unique_ptr<DiagnosticConsumer> owned_printer;
};
} // namespace clang::crosswarp
