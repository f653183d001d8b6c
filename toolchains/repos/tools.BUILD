# The BUILD file of @crosswarp_tools.
load("@crosswarp//toolchains/private:carried_library.bzl", "carried_library")
load("@crosswarp//toolchains/private:clang_toolchain.bzl", "clang_toolchain")
load("@crosswarp//toolchains/private:flags.bzl", "USUAL_ROCM_FOLDER")
load("@crosswarp//toolchains/private:system_library.bzl", "system_library")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":facts.bzl", "CLANG_HEADERS", "CLANG_LIBRARY_FOLDERS", "LIBRARY_FOLDERS", "LLVM_IS_CARRIED", "ROCM_IS_CARRIED")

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
        "cccl_2": ["cccl-2/**"],
        "cccl_packages": ["cccl-packages/**"],
        "clang": ["llvm/bin/clang"],
        "clang++": ["llvm/bin/clang++"],
        "compiler": [
            "llvm/bin/*",
            "llvm/lib/*",
            CLANG_HEADERS + "/**",
        ],
        "coverage_reader": [
            "llvm/cov/llvm-cov",
            "llvm/lib/*",
        ],
        "device_libraries": ["rocm/bitcode/*"],
        "llvm-link": ["llvm/bin/llvm-link"],
        "standard_libraries": [
            folder + pattern
            for folder in CLANG_LIBRARY_FOLDERS.values()
            for pattern in [
                "/*",
                "/include/**",
                "/lib*/*",
                "/usr/include/**",
                "/usr/lib*/*",
            ]
        ],
        "symbolizer": [
            "llvm/bin/llvm-symbolizer",
            "llvm/lib/*",
        ] if LLVM_IS_CARRIED else [],
    }.items()
]

clang_toolchain(
    name = "clang_toolchain",
    files = [
        ":compiler",
        ":standard_libraries",
    ],
)

[cc_library(
    name = name,
    srcs = glob(
        [pattern],
        allow_empty = True,
    ),
    linkstatic = True,
    tags = ["LINKABLE_MORE_THAN_ONCE"],
) for name, pattern in {
    "coverage_runtime": "llvm/profile/*.a",
    "disassembler": "llvm/static/*.a",
    "missing_objects": "llvm/objects/*.o",
}.items()]

[carried_library(
    name = "carried_" + part,
    srcs = glob(
        ["rocm/%s/**" % part],
        allow_empty = True,
    ),
    folder = "rocm/" + part,
    linked = linked,
    run_folder = select({
        "@crosswarp//:is_release": USUAL_ROCM_FOLDER,
        "//conditions:default": "",
    }),
    tags = ["LINKABLE_MORE_THAN_ONCE"],
) for part, linked in {
    "blas": [],
    "fft": [],
    "nccl": [],
    "rand": [],
    "sparse": [],
    "hip": [
        "libamdhip64",
        "libstdc++",
    ],
}.items()]

alias(
    name = "hip_runtime",
    actual = ":carried_hip" if ROCM_IS_CARRIED else ":installed_hip",
)

[
    cc_library(
        name = name,
        includes = [folder],
        textual_hdrs = glob(
            [folder + "/" + pattern for pattern in patterns],
            allow_empty = True,
        ),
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
            "cccl_headers",
            "cccl",
            ["**"],
        ),
        (
            "cccl_2_headers",
            "cccl-2/include",
            ["**"],
        ),
        (
            "hsa_headers",
            "rocm/include",
            ["hsa/*.h"],  # Debian's folder holds a link to itself.
        ),
    ]
]

# A HIP runtime that comes with a libstdc++ of its own needs that one, which may be newer than the host compiler's.
[
    system_library(
        name = name,
        folder = LIBRARY_FOLDERS[library],
        library = glob(
            ["lib/lib%s.so" % library] + ([] if name != "installed_hip" else ["lib/libstdc++.so.*"]),
            allow_empty = True,
        ),
        run_folder = select({
            "@crosswarp//:is_release": USUAL_ROCM_FOLDER,
            "//conditions:default": "",
        }) if name == "installed_hip" else "",
        tags = ["LINKABLE_MORE_THAN_ONCE"],
        deps = deps,
    )
    for name, library, deps in [
        ("installed_hip", "amdhip64", []),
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
