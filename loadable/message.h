// What a process and its compiler send each other: a row of parts. Each is a tag, a size in 8 bytes, that many bytes
// and a zero.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef enum {
  // A request holds a source with what belongs to it, or inputs to link.
  PART_RELEASE = 1, // As CROSSWARP_CUDA_VERSION
  PART_NAME,        // Of the source, header or input that follows
  PART_SOURCE,
  PART_HEADER,
  PART_OPTION,
  PART_EXPRESSION,
  PART_INPUT,
  PART_GPUS,       // With commas between
  PART_CHECK_ONLY, // Asks for the inputs' errors, and no code.
  // An answer.
  PART_LOG,
  PART_PTX,
  PART_CUBIN,
  PART_LTO,
  PART_LOWERED_NAME,
  PART_OUTCOME, // One byte. It comes last, so an answer without it was cut short.
  // An entry of the cache.
  PART_KEY,
  PART_STAMP,
  PART_ANSWER,
} Tag;

typedef enum {
  OUTCOME_SUCCESS,
  OUTCOME_BAD_OPTION,
  OUTCOME_BAD_INPUT,
  OUTCOME_WRONG_GPU,
  OUTCOME_ERRORS,
  OUTCOME_BROKEN
} Outcome;

enum { LARGEST_TEXT = 1 << 28, LARGEST_MESSAGE = 1 << 30 };

typedef struct {
  char *bytes;
  size_t size, capacity;
  bool lacks_part; // For want of memory, or beyond the limit
} Message;

typedef struct {
  Tag tag;
  const char *bytes;
  size_t size;
} Part;

void add_bytes(Message *message, const void *bytes, size_t size);
void add_part(Message *message, Tag tag, const void *bytes, size_t size);
void add_text(Message *message, Tag tag, const char *text);
void free_message(Message *message);

// Steps from `part`, which starts as {0}, to the next. False at the end, and at a part that is cut short.
bool next_part(const Message *message, Part *part);
// The first with this tag. Its bytes are null if there is none.
Part find_part(const Message *message, Tag tag);

// These give false, and set errno, if they fail. The first adds all the rest of a file.
bool read_message(Message *message, int file);
bool write_bytes(int file, const void *bytes, size_t size);
