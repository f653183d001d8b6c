#!/usr/bin/env bash
# Every action and test of an example runs on a BuildBox server, in a Debian system that sees nothing else of this machine.
source tests/toolchains/workspace.sh
system=$CROSSWARP_ROCM_SYSTEMS/7.2 server=$TEST_TMPDIR/server
[[ -e $system/.has-buildbox && -e $system/.has-python3 ]] ||
  fail "this test needs './dev rocm 7.2 --with buildbox --with python3 true'"
enter_example xla_style
take_archives

# The path of a socket must be short.
mkdir "$server" && socket=$(mktemp -u /tmp/socket.XXXXXX) && ln -s "$server/socket" "$socket"
(cd "$server" && exec bash "$checkout/toolchains/dev/enter_system.sh" --clean "$system" \
  buildbox-casd --bind=unix:socket --buildbox-run=/usr/bin/buildbox-run-hosttools --jobs=2 cache) >"$server/log" 2>&1 &
trap 'bazel shutdown; kill $!; rm "$socket"' EXIT
until [[ -S $socket ]]; do kill -0 $! && sleep 0.2 || fail "the server did not start: $(<"$server/log")"; done

# That system's gcc is not this machine's, so the archive's clang is the C++ toolchain too.
bazel test //... "--remote_executor=unix:$socket" --spawn_strategy=remote --jobs=2 \
  --extra_toolchains=@{crosswarp_tools//:clang_toolchain,local_config_cuda//crosstool:toolchain-linux-x86_64} 2>&1 | tee log
grep -E 'processes:.* remote' log | grep -v -E 'local|sandbox' || fail "not every action ran remotely"
