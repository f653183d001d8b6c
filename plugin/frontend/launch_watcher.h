// Joins the brackets of `kernel << <grid, block >> > ()`, which code formatters split and nvcc still reads.
#pragma once
#include "clang/Lex/Preprocessor.h"

namespace clang::crosswarp {
class LaunchWatcher {
public:
  explicit LaunchWatcher(Preprocessor &preprocessor) : preprocessor(&preprocessor) {}

  void operator()(Token &token) {
    if (is_joining) return;
    bool names_operator = std::exchange(follows_operator, token.is(tok::kw_operator));
    if (token.is(tok::lesslessless) && !names_operator) {
      launch = {true, false};
    } else if (token.is(tok::lessless) && !names_operator && is_followed_by(token, "<")) {
      join(token, tok::lesslessless);
      launch = {true, true};
    } else if (launch.is_open) {
      watch_configuration(token);
    }
  }

private:
  struct Launch {
    bool is_open = false, is_split = false;
    bool may_hold_template = false;
    int depth = 0;
  };

  void watch_configuration(Token &token) {
    launch.depth += token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
    launch.depth -= token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    if (launch.depth > 0) return;
    launch.may_hold_template |= token.is(tok::less);
    if ((launch.is_split || !launch.may_hold_template) && token.is(tok::greatergreater) && is_followed_by(token, ">("))
      join(token, tok::greatergreatergreater);
    if (launch.depth < 0 || token.isOneOf(tok::greatergreatergreater, tok::semi)) launch = {};
  }

  // Reads on in the source text, since the preprocessor can't put a token back in all its states.
  bool is_followed_by(const Token &token, StringRef characters) const {
    const char *text = preprocessor->getSourceManager().getCharacterData(token.getLocation()) + token.getLength();
    for (char wanted : characters) {
      while (isWhitespace(*text) || *text == '\\') text++;
      if (*text++ != wanted) return false;
    }
    return *text != '<' || characters != "<";
  }

  void join(Token &token, tok::TokenKind kind) {
    token.setKind(kind);
    const Token joined = token;
    // While the parser looks ahead it keeps copies of tokens, and will read those again.
    bool is_cached = preprocessor->isBacktrackEnabled();
    if (is_cached) preprocessor->ReplacePreviousCachedToken(joined);
    Token dropped;
    is_joining = true;
    preprocessor->Lex(dropped);
    is_joining = false;
    if (is_cached) preprocessor->ReplacePreviousCachedToken({});
  }

  Preprocessor *preprocessor;
  Launch launch;
  bool follows_operator = false, is_joining = false;
};
} // namespace clang::crosswarp
