// Finds CUDA's spaces among the tokens, and respells the uses that mean nothing to nvcc: __host__ or __device__ on a
// deduction guide, and __device__ beside __shared__.
#pragma once
#include "plugin/frontend/token_editor.h"

namespace clang::crosswarp {
class SpaceWatcher {
public:
  SpaceWatcher(Preprocessor &preprocessor, TokenEditor &editor)
      : preprocessor(&preprocessor), editor(&editor), host(preprocessor.getIdentifierInfo("host")),
        device(preprocessor.getIdentifierInfo("device")), shared(preprocessor.getIdentifierInfo("shared")) {}

  enum class Space : uint8_t { NONE, HOST, DEVICE };

  Space operator()(Token &token) {
    const IdentifierInfo *attribute = opened == 2 && token.is(tok::identifier) ? token.getIdentifierInfo() : nullptr;
    opened = token.is(tok::kw___attribute) ? 0 : token.is(tok::l_paren) && opened >= 0 ? opened + 1 : -1;
    if (attribute == shared) follows_shared = true;
    if (token.isOneOf(tok::semi, tok::comma, tok::l_brace)) follows_shared = false;
    if (attribute != host && attribute != device) return Space::NONE;
    if (follows_shared || precedes_guide_or_shared(token.getLocation())) {
      editor->replace(token, "unused");
      return Space::NONE;
    }
    return attribute == host ? Space::HOST : Space::DEVICE;
  }

private:
  // Reads on in the source text, since the preprocessor must not be disturbed.
  Lexer read_from(SourceLocation location) const {
    const SourceManager &sources = preprocessor->getSourceManager();
    auto [file, offset] = sources.getDecomposedLoc(location);
    StringRef text = sources.getBufferData(file);
    return {sources.getLocForStartOfFile(file), preprocessor->getLangOpts(), text.begin(), text.begin() + offset,
            text.end()};
  }

  // A guide is `Name(...) -> Name<`. A function with `auto` before its spaces differs only in the last name.
  bool precedes_guide_or_shared(SourceLocation location) const {
    Lexer lexer = read_from(preprocessor->getSourceManager().getExpansionRange(location).getEnd());
    Token token;
    lexer.LexFromRawLexer(token);
    // After a macro that holds a whole declaration, what follows is another one.
    bool is_bare = token.is(tok::raw_identifier) && token.getRawIdentifier() == "__device__";
    for (lexer.LexFromRawLexer(token); token.is(tok::raw_identifier); lexer.LexFromRawLexer(token)) {
      StringRef word = token.getRawIdentifier();
      if (word == "__shared__") return is_bare;
      if (word != "explicit" && word != "volatile" && !preprocessor->isMacroDefined(word)) break;
    }
    if (!token.is(tok::raw_identifier)) return false;
    const StringRef name = token.getRawIdentifier();
    int depth = 0;
    do {
      lexer.LexFromRawLexer(token);
      depth += token.is(tok::l_paren) - token.is(tok::r_paren);
    } while (depth > 0 && !token.is(tok::eof));
    if (!token.is(tok::r_paren)) return false;
    lexer.LexFromRawLexer(token);
    if (!token.is(tok::arrow)) return false;
    StringRef result;
    for (lexer.LexFromRawLexer(token); token.isOneOf(tok::raw_identifier, tok::coloncolon);
         lexer.LexFromRawLexer(token))
      if (token.is(tok::raw_identifier)) result = token.getRawIdentifier();
    return result == name && token.is(tok::less);
  }

  Preprocessor *preprocessor;
  TokenEditor *editor;
  IdentifierInfo *host, *device, *shared;
  int opened = -1; // parentheses since __attribute__
  bool follows_shared = false;
};
} // namespace clang::crosswarp
