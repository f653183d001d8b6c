"""Compiles C to AMD bitcode that suits every GPU, and links it with ROCm's device libraries."""

load(":flags.bzl", "WARNING_FLAGS")

# Not -ffreestanding: its "no-builtins" attribute would keep these functions from being inlined.
_FLAGS = [
    "--no-default-config",
    "--target=amdgcn-amd-amdhsa",
    "-nogpulib",
    "-nostdlibinc",
    "-Xclang",
    "-mcode-object-version=none",
    "-std=gnu11",
    "-O2",
    "-fconvergent-functions",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-strict-aliasing",
    "-emit-llvm",
    "-c",
]

def _bitcode_library_impl(ctx):
    root = ctx.label.workspace_root or "."
    flags = _FLAGS + ["-I" + root, "-I%s/headers" % root] + (WARNING_FLAGS if "fatal_warnings" in ctx.features else [])
    modules = []
    for source in ctx.files.srcs:
        module = ctx.actions.declare_file("_objs/%s/%s.bc" % (ctx.label.name, source.path.removeprefix(root + "/")))
        ctx.actions.run(
            executable = ctx.file._clang,
            arguments = flags + [source.path, "-o", module.path],
            inputs = [source] + ctx.files.hdrs + ctx.files._compiler,
            outputs = [module],
            mnemonic = "BitcodeCompile",
            progress_message = "Compiling %{input} to bitcode",
        )
        modules.append(module)

    # ROCm's libraries may come from an older LLVM, which spells the same data layout another way.
    # Their functions are linkonce, and only --override keeps those that nothing here calls.
    inputs = modules + ctx.files._device_libraries
    library = ctx.actions.declare_file(ctx.label.name + ".bc")
    ctx.actions.run(
        executable = ctx.file._llvm_link,
        arguments = ["--suppress-warnings", "-o", library.path] + [file.path for file in modules] + ["--override=" + file.path for file in ctx.files._device_libraries],
        inputs = inputs + ctx.files._compiler,
        outputs = [library],
        mnemonic = "BitcodeLink",
    )
    return [DefaultInfo(files = depset([library]))]

bitcode_library = rule(
    _bitcode_library_impl,
    attrs = {
        "hdrs": attr.label_list(allow_files = True),
        "srcs": attr.label_list(allow_files = [".c"]),
        "_clang": attr.label(default = "@crosswarp_tools//:clang", allow_single_file = True),
        "_compiler": attr.label(default = "@crosswarp_tools//:compiler"),
        "_device_libraries": attr.label(default = "@crosswarp_tools//:device_libraries"),
        "_llvm_link": attr.label(default = "@crosswarp_tools//:llvm-link", allow_single_file = True),
    },
)
