// Lists of words, and tests of text.
#include "toolchains/adapters/words.h"
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void die(const char *form, ...) {
  va_list values;
  va_start(values, form);
  fputs("crosswarp: error: ", stderr);
  vfprintf(stderr, form, values);
  fputs("\n", stderr);
  va_end(values);
  exit(1);
}

char *format(const char *form, ...) {
  char *text = NULL;
  va_list values;
  va_start(values, form);
  const int length = vasprintf(&text, form, values);
  va_end(values);
  if (length < 0) die("out of memory");
  return text;
}

void add(Words *words, const char *word) {
  if (words->count + 2 > words->capacity) {
    words->capacity = 2 * words->capacity + 8;
    void *larger = realloc((void *)words->items, words->capacity * sizeof *words->items);
    if (!larger) die("out of memory");
    words->items = (const char **)larger;
  }
  words->items[words->count++] = word;
  words->items[words->count] = NULL;
}

void add_list(Words *words, List list) {
  while (list && *list) add(words, *list++);
}

void add_words(Words *words, Words others) {
  for (size_t i = 0; i < others.count; i++) add(words, others.items[i]);
}

Words words_of(List list) {
  Words words = {0};
  add_list(&words, list);
  return words;
}

Words split(const char *text, const char *separators) {
  Words words = {0};
  for (size_t length; *(text += strspn(text, separators)); text += length) {
    length = strcspn(text, separators);
    add(&words, format("%.*s", (int)length, text));
  }
  return words;
}

char *read_all(FILE *file, const char *name) {
  char *text = NULL;
  const bool has_text = file && getdelim(&text, &(size_t){0}, 0, file) >= 0;
  if (!file || ferror(file)) die("can't read %s: %s", name, strerror(errno));
  fclose(file);
  if (has_text) return text;
  free(text);
  return format("%s", "");
}

char *read_text(const char *path) { return read_all(fopen(path, "r"), path); }

Words read_lines(const char *path) {
  char *text = read_text(path);
  const Words lines = split(text, "\r\n");
  free(text);
  return lines;
}

bool ends_with(const char *text, const char *suffix) {
  return strlen(text) >= strlen(suffix) && equals(text + strlen(text) - strlen(suffix), suffix);
}

bool is_in(const char *text, List list) {
  while (list && *list && !equals(text, *list)) list++;
  return list && *list;
}

bool starts_with_any(const char *text, List prefixes) {
  while (*prefixes && !starts_with(text, *prefixes)) prefixes++;
  return *prefixes != NULL;
}

void become(Words command) {
  execvp(command.items[0], (char *const *)command.items);
  die("can't run %s: %s", command.items[0], strerror(errno));
}
