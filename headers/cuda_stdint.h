// The toolkit's name for the standard integer types.
#pragma once
#ifndef __CUDACC_RTC__
#include <stdint.h>
#endif
