// What the runtime shares with the compiler of loadable/.
#pragma once

// The library through which a process starts the compiler. The number goes up when its functions change.
#define __CROSSWARP_JIT_LIBRARY "libcrosswarp-jit.so.1"
#define __CROSSWARP_JIT_FOLDER "/lib/crosswarp/loadable/"

// Starts the result of a link for which no GPU was named. Its whole size follows in 8 bytes, and then its inputs.
#define __CROSSWARP_UNLINKED "__CROSSWARP_UNLINKED_1__"
enum { __CROSSWARP_UNLINKED_SIZE_AT = 24, __CROSSWARP_UNLINKED_HEADER = 32 };
