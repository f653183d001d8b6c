// Words and modifiers.
#include "plugin/ptx/syntax/words.h"
#include <string.h>

int find_word(const char *words, size_t length, const char *word) {
  size_t wanted = strlen(word);
  int place = 0;
  for (const char *end = words + length; words < end; place++) {
    const char *bar = memchr(words, '|', (size_t)(end - words)), *stop = bar ? bar : end;
    if ((size_t)(stop - words) == wanted && !memcmp(words, word, wanted)) return place;
    if (!bar) break;
    words = bar + 1;
  }
  return -1;
}

int which_modifier(const Instruction *instruction, const char *words) {
  for (unsigned i = 0; i < instruction->modifier_count; i++) {
    int place = find_word(words, strlen(words), instruction->modifiers[i]);
    if (place >= 0) return place;
  }
  return -1;
}

bool has_modifier(const Instruction *instruction, const char *modifier) {
  return which_modifier(instruction, modifier) >= 0;
}
