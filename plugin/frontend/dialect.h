// nvcc's dialect of C++ in clang's front end: what nvcc takes and clang would refuse.
//
// Nothing here changes the meaning of a program that clang takes on its own. docs/nvcc-differences.md lists the cases.
#pragma once
#include "plugin/frontend/finding.h"
#include "plugin/frontend/repairs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Token.h"

namespace clang::crosswarp {
class Dialect {
public:
  // The one of this file, which the first call makes.
  static std::shared_ptr<Dialect> of(CompilerInstance &compiler);
  virtual ~Dialect() = default;

  // A preprocessor has only one token watcher, which must call this.
  virtual void watch(Token &token) = 0;
  // It must come before the code generator.
  virtual std::unique_ptr<ASTConsumer> consumer() = 0;

  virtual bool has_repair(Repair repair) const = 0;
  // Whether a call of the other side's function may stay, with a body that fails.
  virtual bool tolerate(const Finding &call) = 0;
  // Whether a repair, and not the source, makes the function there __host__ __device__.
  virtual bool is_in_widened(SourceLocation location) const = 0;
  // Does not return if another parse would do better.
  virtual void repair(ArrayRef<Finding> findings) = 0;
};

// Parses again, or else prints the diagnostics that have been held back. Nothing that outlasts a parse may come before.
void conclude_parse();
} // namespace clang::crosswarp
