"""The cases that hold Bazel, CMake and the C adapters to the same translations. Bazel's are checked as this loads."""

load("//toolchains/private:nvcc_options.bzl", "host_flags", "translate")

# The options, and clang's flags or words of the error.
_CASES = {
    "--default-stream per-thread": "-DCUDA_API_PER_THREAD_DEFAULT_STREAM",
    "--default-stream=sometimes": "error: 'sometimes' is not a value of",
    "--define-macro A,B=2": "-DA -DB=2",
    "--fmad=false -ftz true": "-ffp-contract=off -DCROSSWARP_FTZ=1",
    "--no-such-option": "error: unknown nvcc option '--no-such-option",
    "--std c++17 -O2": "-O2 -std=c++17",
    "-DX=1 -I include -U Y": "-DX=1 -I include -U Y",
    "-G -lineinfo": "-Xarch_device -O0 -Xarch_device -g -Xarch_device -gline-tables-only",
    "-Werror all-warnings,reorder": "-Werror -Werror=reorder",
    "-Werror=shadow -Wall": "-Werror=shadow -Wall",
    "-Xcompiler -fPIC,-Wall": "-Xarch_host -fPIC -Wall",
    "-Xcompiler=-m64,-fno-rtti -m64": "-m64 -fno-rtti",
    "-Xptxas -v -maxrregcount=32 -t 4 --extended-lambda": "",
    "-dlink": "error: unknown nvcc option '-dlink",
    "-gencode arch=compute_80,code=sm_80 -arch=sm_70": "",
    "-mllvm -print-changed -fno-common -pipe": "-mllvm -print-changed -fno-common -pipe",
    "-noeh --ftemplate-depth 99": "-fno-exceptions -ftemplate-depth=99",
    "-ptx": "error: unknown nvcc option '-ptx",
    "-rdc=true": "error: -rdc",
    "-use_slow_math": "error: unknown nvcc option '-use_slow_math",
}

def _option_cases_impl(ctx):
    for options, expected in _CASES.items():
        done = translate(options.split(" "), "amd", None)
        given = "\n".join(done.problems) or " ".join(host_flags(done.host) + done.flags)
        if not (done.problems and expected.removeprefix("error: ") in given if expected.startswith("error: ") else given == expected):
            fail("Bazel translates `%s` as `%s`, not `%s`" % (options, given, expected))
    cases = ctx.actions.declare_file(ctx.label.name + ".txt")
    ctx.actions.write(cases, "".join(["%s\t%s\n" % case for case in _CASES.items()]))
    return [DefaultInfo(files = depset([cases]))]

option_cases = rule(_option_cases_impl, doc = "Writes a line for each case, with a tab after its options.")
