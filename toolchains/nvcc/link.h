// The steps that take objects.
#pragma once
#include "toolchains/nvcc/toolkit.h"

// What ends each link line. CMake looks for it there, word for word.
Words toolkit_folder_flags(const Toolkit *toolkit);
// Its output is an object, which is empty if no input has relocatable device code.
void link_device_code(const Request *request, const Toolkit *toolkit, Words objects, const char *output);
void link_program(const Request *request, const Toolkit *toolkit, Words objects, const char *output);
void archive(const Request *request, Words objects, const char *output);
