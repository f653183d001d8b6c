// nvcc's options in clang's words. It follows `translate` of toolchains/private/nvcc_options.bzl, from the same table.
#pragma once
#include "toolchains/adapters/words.h"

typedef enum { AMD, NVIDIA } Vendor;

typedef struct {
  Words flags;    // For clang.
  Words host;     // For the host compiler; see add_host_flags.
  Words archs;    // The values of the options that name compute capabilities.
  Words problems; // What could not be translated.
} Translation;

Translation translate(Words options, Vendor vendor);

// How many words an option takes, if the table or the list of clang's flags with a value has it. Else 0.
size_t words_of_option(const char *word, const char *following);

// Adds a host compiler's flags in a form that keeps them from changing device code.
void add_host_flags(Words *command, Words flags);

// Adds the macro that gives AMD code the __CUDA_ARCH__ of the newest portable one of `archs`, unless the command has
// it.
void add_cuda_arch(Words *command, Words archs);

// Drops the include folders of NVIDIA's toolkit, whose headers would hide ours.
Words without_toolkit_headers(Words flags);
