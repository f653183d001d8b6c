// Changes the token that the preprocessor has just given to a watcher, and that the parser has yet to see.
#pragma once
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::crosswarp {
class TokenEditor {
public:
  explicit TokenEditor(Preprocessor &preprocessor) : preprocessor(preprocessor) {}

  // For each token, once: whether it comes from an edit, and so has been seen before or was never in the file.
  bool is_from_edit() { return std::exchange(pending, pending ? pending - 1 : 0) != 0; }

  // The watchers see each of the new tokens in turn. With none, `token` becomes the next one, which they have seen.
  void replace(Token &token, ArrayRef<Token> tokens) {
    // While the parser looks ahead it keeps copies of tokens, and will read those again.
    if (preprocessor.IsPreviousCachedToken(token)) preprocessor.ReplacePreviousCachedToken(tokens.take_front());
    if (tokens.empty()) return preprocessor.Lex(token);
    const size_t count = tokens.size() - 1;
    auto later = std::make_unique<Token[]>(count);
    llvm::copy(tokens.drop_front(), later.get());
    token = tokens.front();
    pending += count;
    if (count)
      preprocessor.EnterTokenStream(std::move(later), count, /*DisableMacroExpansion=*/true, /*IsReinject=*/false);
  }

  // Spaces part the words of `text`, which has no literal. @ stands for `old`.
  SmallVector<Token> tokens_of(StringRef text, ArrayRef<Token> old, SourceLocation location) const {
    SmallVector<Token> tokens;
    for (StringRef word : llvm::split(text, ' ')) {
      if (word == "@")
        tokens.append(old.begin(), old.end());
      else if (!word.empty())
        tokens.push_back(token_of(word, location));
    }
    return tokens;
  }

  void replace(Token &token, StringRef text) { replace(token, tokens_of(text, token, token.getLocation())); }

private:
  Token token_of(StringRef word, SourceLocation location) const {
    Token token;
    token.startToken();
    token.setLocation(location);
    token.setLength(word.size());
    for (unsigned kind = 0; kind < tok::NUM_TOKENS; kind++)
      if (const char *spelling = tok::getPunctuatorSpelling(tok::TokenKind(kind)); spelling && word == spelling)
        token.setKind(tok::TokenKind(kind));
    if (token.isNot(tok::unknown)) return token;
    token.setIdentifierInfo(preprocessor.getIdentifierInfo(word));
    token.setKind(token.getIdentifierInfo()->getTokenID());
    return token;
  }

  Preprocessor &preprocessor;
  size_t pending = 0;
};
} // namespace clang::crosswarp
