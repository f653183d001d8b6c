CUDA_TO_HIP_MAPPINGS = [
    {"CUstream": "hipStream_t", "cudaStream_t": "hipStream_t", "CUmodule": "hipModule_t", "nvtxRangeId_t": "int"},
    {"__CUDACC__": "__HIPCC__", "USE_CUDA": "USE_ROCM", "cuda_fp16.h": "hip/hip_fp16.h", "<nccl.h>": "<rccl/rccl.h>"},
]
