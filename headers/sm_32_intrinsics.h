// A header of the toolkit that programs include by habit. A CUDA file has all that it offers here already.
#pragma once
#include <cuda_runtime.h>
