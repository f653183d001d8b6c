// A header of the toolkit that programs include by habit. The one below has all that it offers here.
#pragma once
#include <cuda_fp6.h>
