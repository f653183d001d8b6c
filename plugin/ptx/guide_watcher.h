// Lets CUDA's execution spaces on deduction guides through clang. Part of accept_asm.cpp, since a preprocessor has
// only one token watcher.
#pragma once
#include "clang/Lex/Preprocessor.h"

namespace clang {
// nvcc takes __host__ or __device__ alone on a deduction guide, and CCCL has such guides. Clang 22 refuses them, though
// a guide is never called. So before `Name(...) ->` the attribute becomes one without effect.
class GuideWatcher {
public:
  explicit GuideWatcher(Preprocessor &preprocessor)
      : preprocessor(&preprocessor), host(preprocessor.getIdentifierInfo("host")),
        device(preprocessor.getIdentifierInfo("device")) {}

  void operator()(const Token &token) {
    bool is_space = opened == 2 && token.is(tok::identifier) &&
                    (token.getIdentifierInfo() == host || token.getIdentifierInfo() == device);
    opened = token.is(tok::kw___attribute) ? 0 : token.is(tok::l_paren) && opened >= 0 ? opened + 1 : -1;
    if (is_space && precedes_guide(token.getLocation()))
      const_cast<Token &>(token).setIdentifierInfo(preprocessor->getIdentifierInfo("unused"));
  }

private:
  // Reads on in the source text, since the preprocessor must not be disturbed.
  bool precedes_guide(SourceLocation location) const {
    const SourceManager &sources = preprocessor->getSourceManager();
    auto [file, offset] = sources.getDecomposedLoc(sources.getExpansionRange(location).getEnd());
    StringRef text = sources.getBufferData(file);
    Lexer lexer(sources.getLocForStartOfFile(file), preprocessor->getLangOpts(), text.begin(), text.begin() + offset,
                text.end());
    Token token;
    lexer.LexFromRawLexer(token);
    do lexer.LexFromRawLexer(token);
    while (token.is(tok::raw_identifier) &&
           (token.getRawIdentifier() == "explicit" || preprocessor->isMacroDefined(token.getRawIdentifier())));
    if (!token.is(tok::raw_identifier)) return false;
    int depth = 0;
    do {
      lexer.LexFromRawLexer(token);
      depth += token.is(tok::l_paren) - token.is(tok::r_paren);
    } while (depth > 0 && !token.is(tok::eof));
    if (!token.is(tok::r_paren)) return false;
    lexer.LexFromRawLexer(token);
    return token.is(tok::arrow);
  }

  Preprocessor *preprocessor;
  IdentifierInfo *host, *device;
  int opened = -1; // parentheses since __attribute__
};

} // namespace clang
