// Lists of words, for command lines. Nothing is freed, since these programs end soon or become a compiler.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

// The items end with a null, as a program's arguments do.
typedef struct {
  const char **items;
  size_t count, capacity;
} Words;

// A constant list, which ends with a null.
typedef const char *const *List;
#define LIST(...) ((const char *const[]){__VA_ARGS__})

__attribute__((format(printf, 1, 2))) _Noreturn void die(const char *form, ...);
__attribute__((format(printf, 1, 2))) char *format(const char *form, ...);

void add(Words *words, const char *word);
void add_list(Words *words, List list);
void add_words(Words *words, Words others);
#define ADD(words, ...) add_list(words, LIST(__VA_ARGS__, NULL))
Words words_of(List list);
// Leaves out the empty ones.
Words split(const char *text, const char *separators);
// These die if they can't read. The first also closes the file, and the last leaves out empty lines.
char *read_all(FILE *file, const char *name);
char *read_text(const char *path);
Words read_lines(const char *path);

static inline bool equals(const char *text, const char *other) { return strcmp(text, other) == 0; }
static inline bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}
// What follows the prefix, or null if the text does not start with it.
static inline const char *after(const char *text, const char *prefix) {
  return starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}
bool ends_with(const char *text, const char *suffix);
bool is_in(const char *text, List list);
bool starts_with_any(const char *text, List prefixes);
#define IS_ONE_OF(text, ...) is_in(text, LIST(__VA_ARGS__, NULL))
#define STARTS_WITH_ONE_OF(text, ...) starts_with_any(text, LIST(__VA_ARGS__, NULL))

// Replaces this process.
_Noreturn void become(Words command);
