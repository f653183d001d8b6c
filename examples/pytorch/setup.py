"""An ordinary CUDA extension of PyTorch."""

from setuptools import setup  # type: ignore
from torch.utils.cpp_extension import BuildExtension, CUDAExtension  # type: ignore

setup(
    name="int8_matvec",
    version="0.1.0",
    py_modules=[],
    ext_modules=[CUDAExtension("int8_matvec", ["matvec.cu"])],
    cmdclass={"build_ext": BuildExtension},
)
