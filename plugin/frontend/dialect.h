// nvcc's dialect of C++ in clang's front end: what nvcc takes and clang would refuse.
//
// Nothing here changes the meaning of a program that clang takes on its own. docs/nvcc-differences.md lists the cases.
#pragma once
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Token.h"
#include <functional>

namespace clang::crosswarp {
// A preprocessor has only one token watcher, which must call this one.
std::function<void(Token &)> watch_dialect(CompilerInstance &compiler);

} // namespace clang::crosswarp
