// MTGP32 is not provided. A use of its state is an error that says so.
#pragma once
#include <curand_kernel.h>
