// Reads launches as nvcc does. It joins the brackets of `kernel << <grid, block >> > ()`, which code formatters split,
// and gives a list in braces the type of its place.
#pragma once
#include "plugin/frontend/token_editor.h"

namespace clang::crosswarp {
class LaunchWatcher {
public:
  LaunchWatcher(Preprocessor &preprocessor, TokenEditor &editor) : preprocessor(&preprocessor), editor(&editor) {}

  // Says whether the token is still there to be watched.
  bool operator()(Token &token) {
    if (std::exchange(drops_next, false)) {
      editor->replace(token, "");
      return false;
    }
    const bool names_operator = previous == tok::kw_operator;
    if (token.is(tok::lesslessless) && !names_operator) {
      launch = {true, false};
    } else if (token.is(tok::lessless) && !names_operator && is_followed_by(token, "<")) {
      join(token, "<<<");
      launch = {true, true};
    } else if (launch.is_open) {
      watch_configuration(token);
    }
    previous = token.getKind();
    return true;
  }

private:
  struct Launch {
    bool is_open = false, is_split = false;
    bool may_hold_template = false;
    int depth = 0;
    unsigned commas = 0;
  };

  void watch_configuration(Token &token) {
    static constexpr const char *TYPED[] = {":: dim3 @", ":: dim3 @", ":: size_t @", ":: cudaStream_t @"};
    const bool starts_argument = launch.depth == 0 && (previous == tok::lesslessless || previous == tok::comma);
    if (token.is(tok::l_brace) && starts_argument && launch.commas < std::size(TYPED))
      editor->replace(token, TYPED[launch.commas]);
    launch.depth += token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
    launch.depth -= token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
    if (launch.depth > 0) return;
    launch.may_hold_template |= token.is(tok::less);
    launch.commas += token.is(tok::comma) && !(launch.may_hold_template && launch.commas);
    if ((launch.is_split || !launch.may_hold_template) && token.is(tok::greatergreater) && is_followed_by(token, ">("))
      join(token, ">>>");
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

  void join(Token &token, StringRef brackets) {
    editor->replace(token, brackets);
    drops_next = true;
  }

  Preprocessor *preprocessor;
  TokenEditor *editor;
  Launch launch;
  tok::TokenKind previous = tok::unknown;
  bool drops_next = false;
};
} // namespace clang::crosswarp
