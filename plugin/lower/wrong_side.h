// The variable in which the front end lists the other side's functions that a module calls. Spaces part their names.
#pragma once

#define WRONG_SIDE_LIST "__crosswarp_wrong_side"
#define MANGLED_WRONG_SIDE_LIST "_ZL22" WRONG_SIDE_LIST
