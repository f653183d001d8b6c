// The toolkit's name for the standard integer types.
#pragma once
#include <stdint.h>
