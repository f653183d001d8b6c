// Writes one JSON file at a time, with LLVM's writer. A key is null inside an array.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// These two give the reason of a failure, or null.
const char *json_open(const char *path);
const char *json_close(void);

void json_begin_object(void);
void json_end_object(void);
void json_begin_array(const char *key);
void json_end_array(const char *key);
void json_text(const char *key, const char *text);
void json_number(const char *key, size_t number);
void json_truth(const char *key, bool truth);

#ifdef __cplusplus
}
#endif
