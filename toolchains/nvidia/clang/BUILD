# A package of its own, so that a build with nvcc fetches no LLVM.
load("@crosswarp_nvidia//:facts.bzl", "NVIDIA_PROBLEM")
load("@crosswarp_tools//:facts.bzl", "CLANG_FLAGS", "CLANG_INCLUDE_FOLDERS", "LLVM")
load("//toolchains/private:nvidia_toolchain.bzl", "nvidia_toolchain")
load("//toolchains/private:toolchain.bzl", "cuda_toolchain")

cuda_toolchain(
    name = "clang",
    clang = "@crosswarp_tools//:clang++",
    clang_files = "@crosswarp_tools//:compiler",
    clang_flags = CLANG_FLAGS,
    clang_include_folders = CLANG_INCLUDE_FOLDERS,
    problem = NVIDIA_PROBLEM if LLVM else "needs LLVM 20 to 23 for compiler=clang; set llvm, llvm_path or $CROSSWARP_LLVM_PATH",
    visibility = ["//visibility:public"],
    implementation = nvidia_toolchain,
)
