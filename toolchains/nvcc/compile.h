// The step that takes one source file.
#pragma once
#include "toolchains/nvcc/toolkit.h"

// c, c++ or cu. Null for an object or a library.
const char *language_of(const Request *request, const char *input);
// The file's name with another suffix, and without its folder.
const char *renamed(const char *path, const char *suffix);
// For a name that the request does not give itself.
const char *in_output_folder(const Request *request, const char *name);
// What gcc needs of the request's options.
Words flags_for_host_compiler(const Request *request);
// The compiler and its flags, with no mode and no file.
Words compiler_for(const Request *request, const Toolkit *toolkit, const char *source, Words offload);
// Does the request's phase, or makes an object for a later one. A null output is the standard one, or none.
void compile(const Request *request, const Toolkit *toolkit, const char *source, const char *output);
