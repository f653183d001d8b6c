#!/usr/bin/env bash
# Our headers compile with no warning as a user's own would, on the host and the device.
source tests/support/shell.sh
source toolchains/dev/headers.sh
copy_as_user_headers "$CROSSWARP_PREFIX/include" "$TEST_TMPDIR"
cd "$TEST_TMPDIR" || exit
cuda -I headers --offload-arch=gfx942 -fsyntax-only -Wall -Wextra -Werror all_headers.cu
