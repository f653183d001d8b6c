// Splits values as nvcc does.
#include "toolchains/nvcc/quoting.h"
#include <unistd.h>

enum { DEEPEST_OPTION_FILE = 16, MOST_OPTION_FILES = 1000 };

typedef struct {
  const char *separators, *quotes;
  const char *escaped; // The characters that a backslash makes plain. Null for all.
  bool keeps_quotes, keeps_backslashes;
} Syntax;

static const char SPACES[] = " \t\r\n";

static Words split_by(const char *text, Syntax syntax) {
  Words words = {0};
  char *word = format("%s", text), *end = word, quote = 0;
  for (const char *at = text; *at; at++) {
    if (*at == '\\' && at[1] && quote != '\'' && (!syntax.escaped || strchr(syntax.escaped, at[1]))) {
      if (syntax.keeps_backslashes) *end++ = *at;
      *end++ = *++at;
    } else if (quote ? *at == quote : strchr(syntax.quotes, *at) != NULL) {
      quote = (char)(quote ? 0 : *at);
      if (syntax.keeps_quotes) *end++ = *at;
    } else if (quote || !strchr(syntax.separators, *at)) {
      *end++ = *at;
    } else if (end > word) {
      *end++ = 0;
      add(&words, word);
      word = end;
    }
  }
  if (quote) die("a quote is not closed in %.200s", text);
  *end = 0;
  if (end > word) add(&words, word);
  return words;
}

Words split_list(const char *value) { return split_by(value, (Syntax){",", "\"", .keeps_quotes = true}); }

Words split_paths(const char *value) {
  return access(value, F_OK) == 0 ? words_of(LIST(value, NULL)) : split_by(value, (Syntax){",", "\"", .escaped = ","});
}

Words split_tool_options(const char *value) {
  Words words = {0};
  const Words items = split_list(value);
  for (size_t i = 0; i < items.count; i++)
    add_words(&words, split_by(items.items[i], (Syntax){SPACES, .quotes = "\"'"}));
  return words;
}

Words split_words(const char *text) { return split_by(text, (Syntax){SPACES, "\"", .keeps_backslashes = true}); }

static void add_expanded(Words *expanded, Words arguments, unsigned depth, unsigned *files_read) {
  for (size_t i = 0; i < arguments.count; i++) {
    const char *word = arguments.items[i];
    if (!IS_ONE_OF(word, "-optf", "--options-file") && !STARTS_WITH_ONE_OF(word, "-optf=", "--options-file=")) {
      add(expanded, word);
      continue;
    }
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : arguments.items[++i];
    if (!value) die("%s needs a value", word);
    const Words files = split_paths(value);
    for (size_t j = 0; j < files.count; j++) {
      if (depth == DEEPEST_OPTION_FILE || ++*files_read > MOST_OPTION_FILES)
        die("%s: there may be %d option files, nested %d deep", files.items[j], MOST_OPTION_FILES, DEEPEST_OPTION_FILE);
      const char *text = read_text(files.items[j]), *unmarked = after(text, "\xEF\xBB\xBF");
      add_expanded(expanded, split_words(unmarked ? unmarked : text), depth + 1, files_read);
    }
  }
}

Words expand_option_files(Words arguments) {
  Words expanded = {0};
  add_expanded(&expanded, arguments, 0, &(unsigned){0});
  return expanded;
}
