// Streams that write a word of memory, or wait for one.
#pragma once
#include <crosswarp/runtime/cudart/own_kernels.h>
#include <crosswarp/runtime/driver/memory.h>

__CROSSWARP_IMPORT(StreamWaitValue32, CUstream, CUdeviceptr, cuuint32_t, unsigned, cuuint32_t);
__CROSSWARP_IMPORT(StreamWaitValue64, CUstream, CUdeviceptr, cuuint64_t, unsigned, cuuint64_t);
__CROSSWARP_IMPORT(StreamWriteValue64, CUstream, CUdeviceptr, cuuint64_t, unsigned);

// CUDA's "greater or equal" is cyclic, and no row of HIP's waits amounts to that. HIP waits in a kernel too.
// The current device is the stream's.
__CROSSWARP_API cudaError_t __crosswarp_launch_waiter(CUstream resolved, CUdeviceptr address, cuuint64_t value,
                                                      size_t size) {
  static const char source[] =
      "#define LOAD(type) __scoped_atomic_load_n((volatile global type *)word, __ATOMIC_ACQUIRE, "
      "__MEMORY_SCOPE_SYSTEM)\n"
      "kernel void crosswarp_wait(global void *word, unsigned long value, unsigned long size) {\n"
      "  while (size == 4 ? (int)(LOAD(unsigned) - (unsigned)value) < 0 : (long)(LOAD(unsigned long) - value) < 0)\n"
      "    __builtin_amdgcn_s_sleep(1);\n"
      "}\n";
  cudaFunction_t waiter = __crosswarp_own_kernel(__CROSSWARP_WAITER, source, "crosswarp_wait");
  void *arguments[] = {&address, &value, &size};
  if (!waiter) {
    __crosswarp_dprintf(2, "crosswarp: CU_STREAM_WAIT_VALUE_GEQ needs a kernel, which ROCm's libamd_comgr could not "
                           "compile. The other comparisons need none.\n");
    return cudaErrorNotSupported;
  }
  return __CROSSWARP_QUEUE(resolved, ExtModuleLaunchKernel, waiter, 1, 1, 1, 1, 1, 1, 0, resolved, arguments, NULL,
                           NULL, NULL, 0);
}

__CROSSWARP_API cudaError_t __crosswarp_wait_cyclically(CUstream resolved, CUdeviceptr address, cuuint64_t value,
                                                        size_t size) {
  const struct __crosswarp_pointer found = __crosswarp_classify(__crosswarp_at(address));
  int device = 0;
  cudaError_t error = found.on_device ? __CROSSWARP_HIP(StreamGetDevice, resolved, &device) : cudaErrorInvalidValue;
  if (error) return error;
  const struct __crosswarp_visit before = __crosswarp_enter_context(__crosswarp_context_on(device));
  error = __crosswarp_launch_waiter(resolved, (size_t)found.on_device, value, size);
  __crosswarp_leave_context(before);
  return error;
}

__CROSSWARP_API int __crosswarp_is_value_operation(CUdeviceptr address, unsigned flags, size_t size, int wait) {
  return address && address % size == 0 && flags <= (wait ? 3U : 1U);
}

// HIP numbers the comparisons as CUDA does. A write always comes after a barrier, which the one flag merely waives.
__CROSSWARP_API cudaError_t __crosswarp_stream_value(CUstream stream, CUdeviceptr address, cuuint64_t value,
                                                     unsigned flags, size_t size, int wait) {
  stream = __crosswarp_stream(stream);
  const cudaError_t error = __crosswarp_is_value_operation(address, flags, size, wait) ? __crosswarp_check_queue(stream)
                                                                                       : cudaErrorInvalidValue;
  if (error) return __crosswarp_fail(error);
  const struct __crosswarp_value_operation operation = {__crosswarp_stream_value, address, value, flags, size, wait};
  if (__crosswarp_is_capturing(stream)) return __crosswarp_result(__crosswarp_capture_value(&operation, stream));
  if (wait && flags == CU_STREAM_WAIT_VALUE_GEQ)
    return __crosswarp_result(__crosswarp_wait_cyclically(stream, address, value, size));
  __crosswarp_flush_deferred();
  if (size == 4)
    return wait ? __CROSSWARP_FORWARD(StreamWaitValue32, stream, address, (cuuint32_t)value, flags, UINT32_MAX)
                : __CROSSWARP_FORWARD(StreamWriteValue32, stream, address, (cuuint32_t)value, 0);
  return wait ? __CROSSWARP_FORWARD(StreamWaitValue64, stream, address, value, flags, UINT64_MAX)
              : __CROSSWARP_FORWARD(StreamWriteValue64, stream, address, value, 0);
}

// With `is_trial` it only checks the operation. A barrier has nothing to add, since each write comes after one.
__CROSSWARP_API cudaError_t __crosswarp_batch_operation(CUstream stream, const CUstreamBatchMemOpParams *operation,
                                                        int is_trial) {
  const CUstreamBatchMemOpType type = operation->operation;
  const int wait = type == CU_STREAM_MEM_OP_WAIT_VALUE_32 || type == CU_STREAM_MEM_OP_WAIT_VALUE_64;
  const size_t size = type < CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES ? 4 : 8;
  if (type == CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES) return __crosswarp_fail(cudaErrorNotSupported);
  if (type == CU_STREAM_MEM_OP_BARRIER)
    return operation->memoryBarrier.flags > CU_STREAM_MEMORY_BARRIER_TYPE_GPU ? __crosswarp_invalid() : cudaSuccess;
  const CUdeviceptr address = operation->waitValue.address; // A write has the same fields.
  const unsigned flags = operation->waitValue.flags;
  if ((unsigned)type - 1 >= CU_STREAM_MEM_OP_BARRIER || !__crosswarp_is_value_operation(address, flags, size, wait))
    return __crosswarp_invalid();
  const cuuint64_t value = size == 4 ? operation->waitValue.value : operation->waitValue.value64;
  return is_trial ? cudaSuccess : __crosswarp_stream_value(stream, address, value, flags, size, wait);
}

__CROSSWARP_API cudaError_t __crosswarp_value_batch(CUstream stream, unsigned count,
                                                    const CUstreamBatchMemOpParams *operations, unsigned flags) {
  cudaError_t error = flags || count > 256 || (count && !operations) ? __crosswarp_invalid() : cudaSuccess;
  for (unsigned i = 0; i < count && !error; i++) error = __crosswarp_batch_operation(stream, &operations[i], 1);
  for (unsigned i = 0; i < count && !error; i++) error = __crosswarp_batch_operation(stream, &operations[i], 0);
  return error;
}
