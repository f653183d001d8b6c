#!/bin/bash
# usage: run.sh LOADER DECODER RUNS
# Fuzzes both under ASan and UBSan from a fixed seed. The loader starts from a real code object.
corpus=$TEST_TMPDIR/corpus
mkdir "$corpus"
clang --no-default-config --target=amdgcn-amd-amdhsa -mcpu=gfx942 -nogpulib -O1 -x c - -o "$corpus/seed" <<'END'
int value, *pointer = &value;
__attribute__((amdgpu_kernel)) void kernel(int *out) { *out = *pointer; }
END
flags=(-seed=1 -runs="$3" -verbosity=0 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$TEST_UNDECLARED_OUTPUTS_DIR/")
"$1" "${flags[@]}" "$corpus"
CROSSWARP_SIM_CHECK=1 "$2" "${flags[@]}" -max_len=18 -len_control=0
