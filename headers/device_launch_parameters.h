// threadIdx and its kin, which every CUDA file has already. Other files get only their types.
#pragma once
#include <vector_types.h>
