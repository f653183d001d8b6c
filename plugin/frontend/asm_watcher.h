// Lets PTX through clang's AMDGPU front end, which refuses NVIDIA's constraints and the single % of %laneid.
//
// It respells the strings of asm statements, and ptx/inline_asm/asm_statement.c undoes that. It does so only in the
// device compilation, which emits no host function, so host assembly reaches its assembler as it was written. In both
// it adds the comma that nvcc lets two operands do without.
#pragma once
#include "plugin/frontend/token_editor.h"
#include "plugin/ptx/inline_asm/respelling.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::crosswarp {
class AsmWatcher {
public:
  AsmWatcher(Preprocessor &preprocessor, TokenEditor &editor) : preprocessor(&preprocessor), editor(&editor) {}

  void operator()(Token &token) {
    if (token.is(tok::kw_asm)) statements.emplace_back();
    if (statements.empty()) return;
    Statement &statement = statements.back();
    const bool follows_operand = statement.depth == 1 &&
                                 (statement.section == OUTPUTS || statement.section == INPUTS) &&
                                 previous == tok::r_paren;
    if (follows_operand && token.isOneOf(tok::string_literal, tok::l_square)) editor->replace(token, ", @");
    previous = token.getKind();
    if (token.is(tok::l_paren)) {
      statement.depth++;
    } else if (token.is(tok::r_paren) || (token.is(tok::semi) && !statement.depth)) {
      if (--statement.depth <= 0) statements.pop_back();
    } else if (statement.depth == 1 && token.isOneOf(tok::colon, tok::coloncolon)) {
      statement.section += token.is(tok::colon) ? 1 : 2;
    } else if (statement.depth == 1 && statement.section < CLOBBERS && token.is(tok::string_literal)) {
      if (preprocessor->getLangOpts().CUDAIsDevice) respell(token, statement);
    }
  }

private:
  enum : uint8_t { TEXT, OUTPUTS, INPUTS, CLOBBERS };
  struct Statement {
    int depth = 0;
    int section = TEXT;
    bool ends_in_percent = false; // Macros paste "%" "0" and "%" "laneid".
  };

  // Clang reads %%, %0, %= and %[name]. Any other % is PTX's own.
  static void respell_text(std::string &text, size_t begin, size_t end, Statement &statement) {
    auto is_for_clang = [](char c) { return isDigit(c) || c == '%' || c == '=' || c == '['; };
    if (begin == end) return;
    if (std::exchange(statement.ends_in_percent, false)) {
      if (!is_for_clang(text[begin])) {
        text.insert(begin, "%");
        end++;
      }
      begin++;
    }
    for (size_t i = begin; i < end; i++) {
      if (text[i] != '%') continue;
      if (i + 1 == end)
        statement.ends_in_percent = true;
      else if (is_for_clang(text[i + 1]))
        i++;
      else
        text[i] = PTX_PERCENT;
    }
  }

  static void respell_constraint(std::string &text, size_t begin, size_t end) {
    size_t letter = text.find_first_not_of("=+&", begin);
    if (letter + 1 != end) return;
    for (const PtxConstraint &constraint : PTX_CONSTRAINTS)
      if (text[letter] == constraint.letter) {
        text.replace(letter, 1, constraint.respelled);
        return;
      }
  }

  void respell(Token &token, Statement &statement) {
    const std::string written = preprocessor->getSpelling(token);
    std::string text = written;
    size_t begin = text.find(text[0] == 'R' ? '(' : '"') + 1, end = text.rfind(text[0] == 'R' ? ')' : '"');
    if (statement.section == TEXT)
      respell_text(text, begin, end, statement);
    else
      respell_constraint(text, begin, end);
    if (text == written) return;

    Token respelled = token;
    SourceLocation location = token.getLocation();
    preprocessor->CreateString(text, respelled, location, location);
    respelled.clearFlag(Token::NeedsCleaning);
    // Clang finds the lines of the text by reading the source again, so only a text of equal length may point there.
    if (statement.section != TEXT || text.size() == written.size()) respelled.setLocation(location);
    editor->replace(token, respelled);
  }

  Preprocessor *preprocessor;
  TokenEditor *editor;
  tok::TokenKind previous = tok::unknown;
  std::vector<Statement> statements; // An operand may hold a lambda, with asm of its own.
};
} // namespace clang::crosswarp
