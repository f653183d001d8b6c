// Builds and reads messages. Nothing here ends the process, since it runs in the user's too.
#include "loadable/message.h"
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PART_HEAD = 1 + sizeof(uint64_t) };

static bool reserve(Message *message, size_t size) {
  message->lacks_part |= size > LARGEST_MESSAGE - message->size;
  if (!message->lacks_part && size > message->capacity - message->size) {
    const size_t capacity = message->size + size + message->size / 2;
    char *larger = realloc(message->bytes, capacity);
    if (larger) message->bytes = larger, message->capacity = capacity;
    message->lacks_part = !larger;
  }
  return !message->lacks_part;
}

void add_bytes(Message *message, const void *bytes, size_t size) {
  if (!size || !reserve(message, size)) return;
  memcpy(message->bytes + message->size, bytes, size);
  message->size += size;
}

void add_part(Message *message, Tag tag, const void *bytes, size_t size) {
  add_bytes(message, &(char){(char)tag}, 1);
  add_bytes(message, &(uint64_t){size}, sizeof(uint64_t));
  add_bytes(message, bytes, size);
  add_bytes(message, "", 1);
}

void add_text(Message *message, Tag tag, const char *text) { add_part(message, tag, text, strlen(text)); }

void free_message(Message *message) {
  free(message->bytes);
  *message = (Message){0};
}

bool next_part(const Message *message, Part *part) {
  const size_t at = part->bytes ? (size_t)(part->bytes - message->bytes) + part->size + 1 : 0;
  uint64_t size;
  if (message->size - at <= PART_HEAD) return false;
  memcpy(&size, message->bytes + at + 1, sizeof size);
  if (size >= message->size - at - PART_HEAD || message->bytes[at + PART_HEAD + size]) return false;
  *part = (Part){(Tag)message->bytes[at], message->bytes + at + PART_HEAD, size};
  return true;
}

Part find_part(const Message *message, Tag tag) {
  for (Part part = {0}; next_part(message, &part);)
    if (part.tag == tag) return part;
  return (Part){0};
}

bool read_message(Message *message, int file) {
  enum { CHUNK = 1 << 16 };
  while (reserve(message, CHUNK)) {
    const ssize_t count = read(file, message->bytes + message->size, message->capacity - message->size);
    if (count > 0) message->size += (size_t)count;
    if (!count) message->bytes[message->size] = 0;
    if (!count || (count < 0 && errno != EINTR)) return !count;
    if (message->size > LARGEST_MESSAGE) break;
  }
  errno = EFBIG;
  return false;
}

bool write_bytes(int file, const void *bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t count = write(file, (const char *)bytes + done, size - done);
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) done += (size_t)count;
  }
  return true;
}
