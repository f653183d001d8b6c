// The ways in which nvcc takes its options' values apart.
#pragma once
#include "toolchains/adapters/words.h"

// Commas outside double quotes part the items, a backslash makes the next character plain, and quotes stay.
Words split_list(const char *value);
// A path that exists is taken as it is. In others, commas outside double quotes part the items, and the quotes go.
Words split_paths(const char *value);
// For the options of another tool, which nvcc splits as a list and then hands to a shell. Nothing is expanded.
Words split_tool_options(const char *value);
// Spaces outside double quotes part the words, and the quotes go.
Words split_words(const char *text);
// Puts the words of each file of --options-file in the place of that option.
Words expand_option_files(Words arguments);
