// A header of the toolkit that programs include by habit. The one below has all that it offers here.
#pragma once
#include <curand_kernel.h>
