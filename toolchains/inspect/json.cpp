// LLVM's JSON writer, for C.
#include "toolchains/inspect/json.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace {
raw_fd_ostream *file;
json::OStream *out;

const char *reason(std::error_code error) { return error ? strdup(error.message().c_str()) : nullptr; }

void write(const char *key, const json::Value &value) { key ? out->attribute(key, value) : out->value(value); }
} // namespace

const char *json_open(const char *path) {
  std::error_code error;
  file = new raw_fd_ostream(path, error);
  out = new json::OStream(*file, 2);
  return reason(error);
}

const char *json_close(void) {
  *file << "\n";
  file->close();
  return reason(file->error());
}

void json_begin_object(void) { out->objectBegin(); }
void json_end_object(void) { out->objectEnd(); }

void json_begin_array(const char *key) {
  if (key) out->attributeBegin(key);
  out->arrayBegin();
}

void json_end_array(const char *key) {
  out->arrayEnd();
  if (key) out->attributeEnd();
}

void json_text(const char *key, const char *text) { write(key, json::isUTF8(text) ? text : json::fixUTF8(text)); }
void json_number(const char *key, size_t number) { write(key, number); }
void json_truth(const char *key, bool truth) { write(key, truth); }
