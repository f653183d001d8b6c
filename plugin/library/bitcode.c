// Embeds the bitcode of intrinsics/, ocml and ockl, so that the plugin is one file that needs no paths.
#include "plugin/library/bitcode.h"

__asm__(".pushsection .rodata\n"
        ".balign 16\n"
        ".globl library_start, library_end\n"
        ".hidden library_start, library_end\n"
        "library_start: .incbin \"" CROSSWARP_LIBRARY_PATH "\"\n"
        "library_end:\n"
        ".popsection");
