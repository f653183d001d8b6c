// Finds CUDA's spaces among the tokens, and respells the uses that only nvcc takes:
//  - __host__ or __device__ on a deduction guide, and __device__ beside __shared__, mean nothing;
//  - an extern __shared__ array with a size is a static one, unless device code is relocatable.
#pragma once
#include "clang/Lex/Preprocessor.h"

namespace clang::crosswarp {
class SpaceWatcher {
public:
  explicit SpaceWatcher(Preprocessor &preprocessor)
      : preprocessor(&preprocessor), host(preprocessor.getIdentifierInfo("host")),
        device(preprocessor.getIdentifierInfo("device")), shared(preprocessor.getIdentifierInfo("shared")) {}

  enum class Space : uint8_t { NONE, HOST, DEVICE };

  Space operator()(Token &token) {
    const IdentifierInfo *attribute = opened == 2 && token.is(tok::identifier) ? token.getIdentifierInfo() : nullptr;
    opened = token.is(tok::kw___attribute) ? 0 : token.is(tok::l_paren) && opened >= 0 ? opened + 1 : -1;
    if (token.is(tok::kw_extern) && declares_sized_shared_array(token)) respell(token, "static");
    if (attribute == shared) follows_shared = true;
    if (token.isOneOf(tok::semi, tok::comma, tok::l_brace)) follows_shared = false;
    if (attribute != host && attribute != device) return Space::NONE;
    if (follows_shared || precedes_guide_or_shared(token.getLocation())) {
      respell(token, "unused");
      return Space::NONE;
    }
    return attribute == host ? Space::HOST : Space::DEVICE;
  }

private:
  void respell(Token &token, StringRef word) const {
    token.setIdentifierInfo(preprocessor->getIdentifierInfo(word));
    token.setKind(token.getIdentifierInfo()->getTokenID());
    // While the parser looks ahead it keeps copies of tokens, and will read those again.
    if (preprocessor->isBacktrackEnabled()) preprocessor->ReplacePreviousCachedToken(token);
  }

  // Reads on in the source text, since the preprocessor must not be disturbed.
  Lexer read_from(SourceLocation location) const {
    const SourceManager &sources = preprocessor->getSourceManager();
    auto [file, offset] = sources.getDecomposedLoc(location);
    StringRef text = sources.getBufferData(file);
    return {sources.getLocForStartOfFile(file), preprocessor->getLangOpts(), text.begin(), text.begin() + offset,
            text.end()};
  }

  bool declares_sized_shared_array(const Token &keyword) const {
    if (preprocessor->getLangOpts().GPURelocatableDeviceCode) return false;
    Lexer lexer = read_from(preprocessor->getSourceManager().getSpellingLoc(keyword.getLocation()));
    Token token;
    lexer.LexFromRawLexer(token);
    bool is_shared = false;
    do {
      lexer.LexFromRawLexer(token);
      is_shared |= token.is(tok::raw_identifier) && token.getRawIdentifier() == "__shared__";
    } while (!token.isOneOf(tok::l_square, tok::semi, tok::l_brace, tok::eof) && !token.isAtStartOfLine());
    if (!is_shared || !token.is(tok::l_square)) return false;
    lexer.LexFromRawLexer(token);
    return !token.isOneOf(tok::r_square, tok::l_square);
  }

  // A guide is `Name(...) ->`.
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
  IdentifierInfo *host, *device, *shared;
  int opened = -1; // parentheses since __attribute__
  bool follows_shared = false;
};
} // namespace clang::crosswarp
