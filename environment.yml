# The tools that ./dev sets up. A change to this file makes a new environment.
name: crosswarp
channels:
  - conda-forge
dependencies:
  # The compiler, and what the plugin is built against.
  - clangxx=22.1.0
  - clangdev=22.1.0
  - llvmdev=22.1.0
  - lld=22.1.0
  - compiler-rt=22.1.0
  - libstdcxx-devel_linux-64=14.4.0
  - libgcc-devel_linux-64=14.4.0
  - sysroot_linux-64=2.34
  # What CUDA programs compile and run on.
  - rocm-device-libs=6.4.3
  - hip-runtime-amd=6.3.3
  - rocr-runtime=6.3.3
  - cccl=3.2.0
  - cuda-cccl_linux-64=12.9.27
  # Build, lint and test.
  - bazel=7.7.1
  - buildifier=8.5.1
  - clang-tools=22.1.0
  - cmake=4.4.4
  - gtest=1.18.0
  - mpfr=4.2.2
  - mypy=1.20
  - ninja=1.13
  - pkgconf=2
  - python=3.13
  - ruff=0.16
  - shellcheck=0.11.0
