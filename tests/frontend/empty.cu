// A file may declare nothing, as when all of it is under an #if.
// RUN: %cuda --offload-arch=gfx942 -Werror -fsyntax-only %s
