# The BUILD file of @crosswarp_tools.
load("@crosswarp//toolchains/private:clang_toolchain.bzl", "clang_toolchain")
load("@crosswarp//toolchains/private:system_library.bzl", "system_library")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":facts.bzl", "CLANG_HEADERS", "LIBRARY_FOLDERS")

package(default_visibility = ["//visibility:public"])

[
    filegroup(
        name = name,
        srcs = glob(
            patterns,
            allow_empty = True,
        ),
    )
    for name, patterns in {
        "cccl": ["cccl/**"],
        "clang": ["llvm/bin/clang"],
        "clang++": ["llvm/bin/clang++"],
        "compiler": [
            "llvm/bin/*",
            "llvm/lib/*",
            CLANG_HEADERS + "/**",
        ],
        "cuda_wrappers": [CLANG_HEADERS + "/cuda_wrappers/**"],
        "device_libraries": ["rocm/bitcode/*"],
        "llvm-link": ["llvm/bin/llvm-link"],
    }.items()
]

clang_toolchain(
    name = "clang_toolchain",
    files = ":compiler",
)

[
    cc_library(
        name = name,
        hdrs = glob(
            [folder + "/" + pattern for pattern in patterns],
            allow_empty = True,
        ),
        includes = [folder],
    )
    for name, folder, patterns in [
        (
            "llvm_headers",
            "llvm/include",
            [
                "llvm-c/**",
                "llvm/Config/**",
            ],
        ),
        (
            "clang_headers",
            "llvm/include",
            ["**"],
        ),
        (
            "hsa_headers",
            "rocm/include",
            ["**"],
        ),
    ]
]

[
    system_library(
        name = name,
        folder = LIBRARY_FOLDERS[library],
        library = glob(
            ["lib/lib%s.so" % library],
            allow_empty = True,
        ),
        deps = deps,
    )
    for name, library, deps in [
        ("hip_runtime", "amdhip64", []),
        (
            "llvm",
            "LLVM",
            [":llvm_headers"],
        ),
        (
            "libclang",
            "clang-cpp",
            [":llvm"],
        ),
        ("gtest", "gtest", []),
        ("gmp", "gmp", []),
        (
            "mpfr",
            "mpfr",
            [":gmp"],
        ),
    ]
]
