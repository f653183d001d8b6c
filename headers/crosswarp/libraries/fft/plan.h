// A plan of cuFFT, and the plans of rocFFT that stand behind it: one for each direction, in place and not.
#pragma once
#include <crosswarp/libraries/blas/scratch.h>
#include <crosswarp/libraries/common/invoke.h>
#include <crosswarp/libraries/common/numbers.h>
#include <crosswarp/libraries/common/scope.h>
#include <crosswarp/libraries/fft/callbacks.h>

__CROSSWARP_API const struct __crosswarp_vendor_library *__crosswarp_rocfft(void) {
  static const struct __crosswarp_vendor_library library = {
      "CROSSWARP_ROCFFT", "librocfft.so.0", "librocfft.so.0",
      "cuFFT needs AMD's rocFFT (the package rocfft, or Debian's librocfft-dev), which could not be loaded"};
  return &library;
}
#define __CROSSWARP_ROCFFT(name, ...) __CROSSWARP_INVOKE(__crosswarp_rocfft(), "rocfft_" #name, __VA_ARGS__)

__CROSSWARP_COLD cufftResult __crosswarp_fft_refuse(const char *what) {
  __crosswarp_say_once(what, "not supported with AMD's rocFFT");
  return CUFFT_NOT_SUPPORTED;
}

// The input or the output, in the terms of cufftPlanMany. With no `embed` the data is packed.
struct __crosswarp_fft_side {
  const long long *embed;
  long long stride, distance;
  int type;
};

struct __crosswarp_fft_shape {
  int rank;
  const long long *lengths;
  long long batch;
  struct __crosswarp_fft_side in, out;
};

struct __crosswarp_fft_plan {
  void *info;           // Null until the plan is made.
  void *variants[2][2]; // By whether it is in place, and whether it is inverse.
  int in_type, out_type, device, allocates;
  unsigned long long life; // That of the device's memory, which a reset ends.
  size_t work_size;
  void *work, *own_work;
  cudaStream_t stream;
  struct __crosswarp_fft_callback load, store; // rocFFT keeps their addresses.
};

// rocFFT shares its tables among a device's plans, and does not learn that a reset has freed them.
struct __crosswarp_fft_device {
  unsigned long long life;
  int plans;
};

__CROSSWARP_API struct __crosswarp_fft_device *__crosswarp_fft_device_of(int device) {
  const struct __crosswarp_fft_device fresh = {0, 0};
  return (struct __crosswarp_fft_device *)__crosswarp_essential(__crosswarp_remember(
      __CROSSWARP_FFT_DEVICE, __crosswarp_device_key(device), __CROSSWARP_NO_DEVICE, &fresh, sizeof fresh));
}

__CROSSWARP_API unsigned long long __crosswarp_fft_life(int device) { return __crosswarp_blas_pool_of(device)->id; }

__CROSSWARP_API struct __crosswarp_fft_plan *__crosswarp_fft_find(cufftHandle handle) {
  return (struct __crosswarp_fft_plan *)__crosswarp_find(__CROSSWARP_FFT_PLAN, (const void *)(size_t)handle);
}

__CROSSWARP_COLD cufftResult __crosswarp_fft_check(const struct __crosswarp_fft_shape *shape) {
  const struct __crosswarp_fft_side *sides[] = {&shape->in, &shape->out};
  if (shape->rank < 1 || shape->rank > 3 || !shape->lengths) return CUFFT_INVALID_VALUE;
  if (shape->batch < 1) return CUFFT_INVALID_SIZE;
  double elements = (double)shape->batch;
  for (int i = 0; i < shape->rank; elements *= (double)shape->lengths[i++])
    if (shape->lengths[i] < 1) return CUFFT_INVALID_SIZE;
  if (elements > 1e15) return CUFFT_INVALID_SIZE;
  for (int side = 0; shape->in.embed && shape->out.embed && side < 2; side++) {
    if (sides[side]->stride < 1 || sides[side]->distance < 0) return CUFFT_INVALID_VALUE;
    for (int i = 1; i < shape->rank; i++)
      if (sides[side]->embed[i] < 1) return CUFFT_INVALID_VALUE;
    // rocFFT would take zero for the packed distance.
    if (!sides[side]->distance && shape->batch > 1) return __crosswarp_fft_refuse("a distance of zero within a batch");
  }
  return CUFFT_SUCCESS;
}

// Fills the strides of the dimensions, the fastest first, and then that of the batch. Of a real transform's complex
// side only half is stored, and in place the real side is padded to match.
__CROSSWARP_COLD void __crosswarp_fft_lay_out(size_t *strides, const struct __crosswarp_fft_shape *shape,
                                              const struct __crosswarp_fft_side *side, int is_in_place) {
  const int is_packed = !shape->in.embed || !shape->out.embed, last = shape->rank - 1;
  strides[0] = is_packed ? 1 : (size_t)side->stride;
  for (int i = 0; i <= last; i++) {
    long long extent = is_packed || i == last ? shape->lengths[last - i] : side->embed[last - i];
    if (is_packed && !i && shape->in.type != shape->out.type) {
      if (__crosswarp_is_complex(side->type))
        extent = extent / 2 + 1;
      else if (is_in_place)
        extent = 2 * (extent / 2 + 1);
    }
    strides[i + 1] = strides[i] * (size_t)extent;
  }
  if (!is_packed && side->distance) strides[shape->rank] = (size_t)side->distance;
}

// Gives rocFFT's status.
__CROSSWARP_COLD int __crosswarp_fft_make_variant(void **made, const struct __crosswarp_fft_shape *shape,
                                                  int is_in_place, int is_inverse) {
  enum { __interleaved = 0, __reals = 2, __hermitian = 3 };
  const int is_real = shape->in.type != shape->out.type, complex_kind = is_real ? __hermitian : __interleaved;
  const int in_kind = __crosswarp_is_complex(shape->in.type) ? complex_kind : (int)__reals;
  const int out_kind = __crosswarp_is_complex(shape->out.type) ? complex_kind : (int)__reals;
  const int is_half = shape->in.type == CUDA_C_16F || shape->out.type == CUDA_C_16F;
  const int precision = is_half ? 2 : __crosswarp_is_double(shape->in.type);
  const size_t rank = (size_t)shape->rank, *no_offset = NULL;
  size_t lengths[3], in[4], out[4];
  void *description = NULL;
  for (size_t i = 0; i < rank; i++) lengths[i] = (size_t)shape->lengths[rank - 1 - i];
  __crosswarp_fft_lay_out(in, shape, &shape->in, is_in_place);
  __crosswarp_fft_lay_out(out, shape, &shape->out, is_in_place);
  int error = __CROSSWARP_ROCFFT(plan_description_create, &description);
  if (error) return error;
  error = __CROSSWARP_ROCFFT(plan_description_set_data_layout, description, in_kind, out_kind, no_offset, no_offset,
                             rank, in, in[rank], rank, out, out[rank]);
  if (!error)
    error = __CROSSWARP_ROCFFT(plan_create, made, 1 - is_in_place, 2 * is_real + is_inverse, precision, rank, lengths,
                               (size_t)shape->batch, description);
  __CROSSWARP_ROCFFT(plan_description_destroy, description);
  return error;
}

// After a reset, rocFFT would free addresses that others have been given since.
__CROSSWARP_COLD void __crosswarp_fft_unmake(struct __crosswarp_fft_plan *plan) {
  if (!plan->info || plan->life != __crosswarp_fft_life(plan->device)) return;
  const int current = __crosswarp_enter_device(plan->device);
  if (plan->own_work) cudaFree(plan->own_work);
  for (int i = 0; i < 4; i++)
    if (plan->variants[i / 2][i % 2]) __CROSSWARP_ROCFFT(plan_destroy, plan->variants[i / 2][i % 2]);
  __CROSSWARP_ROCFFT(execution_info_destroy, plan->info);
  __atomic_sub_fetch(&__crosswarp_fft_device_of(plan->device)->plans, 1, __ATOMIC_RELAXED);
  __crosswarp_enter_device(current);
  __CROSSWARP_CLEAR(plan->variants);
  plan->info = plan->work = plan->own_work = NULL, plan->work_size = 0;
}

__CROSSWARP_COLD cufftResult __crosswarp_fft_start(struct __crosswarp_fft_plan *plan) {
  if (__crosswarp_ready() || __CROSSWARP_INVOKE_BARE(__crosswarp_rocfft(), "rocfft_setup")) return CUFFT_SETUP_FAILED;
  plan->device = __crosswarp_current_device(), plan->life = __crosswarp_fft_life(plan->device);
  struct __crosswarp_fft_device *device = __crosswarp_fft_device_of(plan->device);
  if (__atomic_exchange_n(&device->life, plan->life, __ATOMIC_RELAXED) != plan->life &&
      __atomic_load_n(&device->plans, __ATOMIC_RELAXED)) {
    __atomic_store_n(&device->life, 0, __ATOMIC_RELAXED);
    return __crosswarp_fft_refuse("a new plan on a device that was reset before its plans were destroyed");
  }
  if (__CROSSWARP_ROCFFT(execution_info_create, &plan->info)) return CUFFT_INTERNAL_ERROR;
  __atomic_add_fetch(&device->plans, 1, __ATOMIC_RELAXED);
  return CUFFT_SUCCESS;
}

// Many layouts can't be transformed in place. That is an error only if the program tries.
__CROSSWARP_COLD cufftResult __crosswarp_fft_make_variants(struct __crosswarp_fft_plan *plan,
                                                           const struct __crosswarp_fft_shape *shape) {
  for (int i = 0; i < 4; i++) {
    const int is_in_place = i / 2, is_inverse = i % 2;
    void **variant = &plan->variants[is_in_place][is_inverse];
    size_t size = 0;
    if (!__crosswarp_is_complex(is_inverse ? shape->in.type : shape->out.type)) continue;
    if (__crosswarp_fft_make_variant(variant, shape, is_in_place, is_inverse)) {
      if (*variant) __CROSSWARP_ROCFFT(plan_destroy, *variant);
      *variant = NULL;
      if (!is_in_place) return __crosswarp_fft_refuse("a plan of this size and layout");
    } else if (__CROSSWARP_ROCFFT(plan_get_work_buffer_size, *variant, &size)) {
      return CUFFT_INTERNAL_ERROR;
    }
    if (size > plan->work_size) plan->work_size = size;
  }
  return CUFFT_SUCCESS;
}

// Tells rocFFT of one of the plan's callbacks, or that it has none.
__CROSSWARP_COLD cufftResult __crosswarp_fft_attach(struct __crosswarp_fft_plan *plan,
                                                    struct __crosswarp_fft_callback *callback) {
  void **functions = callback->function ? &callback->function : NULL, **data = functions ? &callback->data : NULL;
  const int error = callback == &plan->store
                        ? __CROSSWARP_ROCFFT(execution_info_set_store_callback, plan->info, functions, data, (size_t)0)
                        : __CROSSWARP_ROCFFT(execution_info_set_load_callback, plan->info, functions, data, (size_t)0);
  return error ? CUFFT_INTERNAL_ERROR : CUFFT_SUCCESS;
}

// Only now are the plan's device and types known.
__CROSSWARP_COLD cufftResult __crosswarp_fft_attach_named(struct __crosswarp_fft_plan *plan,
                                                          struct __crosswarp_fft_callback *callback, int type) {
  if (!callback->library) return CUFFT_SUCCESS;
  const cufftResult result = callback->type == type ? __crosswarp_fft_find_function(callback) : CUFFT_INVALID_TYPE;
  return result ? result : __crosswarp_fft_attach(plan, callback);
}

__CROSSWARP_COLD cufftResult __crosswarp_fft_make(struct __crosswarp_fft_plan *plan,
                                                  const struct __crosswarp_fft_shape *shape, size_t *work_size) {
  if (!plan || plan->info) return CUFFT_INVALID_PLAN;
  cufftResult result = __crosswarp_fft_check(shape);
  if (result) return result;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(NULL);
  plan->in_type = shape->in.type, plan->out_type = shape->out.type;
  result = __crosswarp_fft_start(plan);
  if (!result) result = __crosswarp_fft_attach_named(plan, &plan->load, plan->in_type);
  if (!result) result = __crosswarp_fft_attach_named(plan, &plan->store, plan->out_type);
  if (!result) result = __crosswarp_fft_make_variants(plan, shape);
  if (!result && plan->allocates && plan->work_size && cudaMalloc(&plan->own_work, plan->work_size))
    result = CUFFT_ALLOC_FAILED;
  plan->work = plan->own_work;
  if (result)
    __crosswarp_fft_unmake(plan);
  else if (work_size)
    *work_size = plan->work_size;
  __crosswarp_leave_vendor(scope);
  return result;
}

__CROSSWARP_COLD cufftResult __crosswarp_fft_measure(const struct __crosswarp_fft_shape *shape, size_t *work_size) {
  struct __crosswarp_fft_plan plan;
  __CROSSWARP_CLEAR(plan);
  const cufftResult result = work_size ? __crosswarp_fft_make(&plan, shape, work_size) : CUFFT_INVALID_VALUE;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(NULL);
  __crosswarp_fft_unmake(&plan);
  __crosswarp_leave_vendor(scope);
  return result;
}

// A real transform has one direction, whatever the caller says.
__CROSSWARP_API cufftResult __crosswarp_fft_execute(struct __crosswarp_fft_plan *plan, void *in, void *out,
                                                    int direction) {
  if (!plan || !plan->info) return CUFFT_INVALID_PLAN;
  const int is_real = plan->in_type != plan->out_type;
  if (!in || !out || (!is_real && direction != CUFFT_FORWARD && direction != CUFFT_INVERSE)) return CUFFT_INVALID_VALUE;
  void *variant =
      plan->variants[in == out][is_real ? __crosswarp_is_complex(plan->in_type) : direction == CUFFT_INVERSE];
  if (!variant) return __crosswarp_fft_refuse("a transform in place with this layout");
  if (plan->work_size && !plan->work) return CUFFT_NO_WORKSPACE;
  if (!__crosswarp_usable() || plan->life != __crosswarp_fft_life(plan->device)) return CUFFT_EXEC_FAILED;
  const struct __crosswarp_vendor_scope scope = __crosswarp_enter_vendor(plan->stream);
  const int current = __crosswarp_enter_device(plan->device);
  const int error =
      __CROSSWARP_ROCFFT(execution_info_set_stream, plan->info, __crosswarp_vendor_stream(plan->stream)) ||
      (plan->work_size &&
       __CROSSWARP_ROCFFT(execution_info_set_work_buffer, plan->info, plan->work, plan->work_size)) ||
      __CROSSWARP_ROCFFT(execute, variant, &in, &out, plan->info);
  if (current != plan->device) __crosswarp_enter_device(current);
  __crosswarp_leave_vendor(scope);
  return error ? CUFFT_EXEC_FAILED : CUFFT_SUCCESS;
}
