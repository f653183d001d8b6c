// A diagnostic of clang's, with what the parser was doing when it came.
#pragma once
#include "clang/AST/Decl.h"
#include "clang/Basic/Diagnostic.h"

namespace clang::crosswarp {
#define HINT(releases, start, hint)
#define RECOVERED(releases, start, severity)
#define JUDGED(releases, start, name) inline constexpr char name[] = start;
#include "plugin/frontend/clang_messages.def"
#undef HINT
#undef RECOVERED
#undef JUDGED

struct Finding {
  StoredDiagnostic diagnostic;
  const NamedDecl *named = nullptr; // The first declaration among its arguments.
  const DeclContext *context = nullptr;
  bool is_instantiating = false, is_unevaluated = false;

  StringRef text() const { return diagnostic.getMessage(); }
  SourceLocation location() const { return diagnostic.getLocation(); }
  bool is_error() const { return diagnostic.getLevel() >= DiagnosticsEngine::Error; }
  bool is_note() const { return diagnostic.getLevel() == DiagnosticsEngine::Note; }
};
} // namespace clang::crosswarp
