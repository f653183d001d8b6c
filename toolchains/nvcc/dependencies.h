// -M and -MM.
#pragma once
#include "toolchains/nvcc/toolkit.h"

void list_dependencies(const Request *request, const Toolkit *toolkit);
