// Sets up the states of MTGP32 for the device API.
#pragma once
#include <curand_mtgp32dc_p_11213.h>

// Frees `from`.
__CROSSWARP_API curandStatus_t __crosswarp_send_twisters(void *to, void *from, size_t size) {
  if (!from) return CURAND_STATUS_ALLOCATION_FAILED;
  const cudaError_t error = cudaMemcpy(to, from, size, cudaMemcpyHostToDevice);
  free(from);
  return error ? CURAND_STATUS_INITIALIZATION_FAILED : CURAND_STATUS_SUCCESS;
}

__CROSSWARP_API curandStatus_t curandMakeMTGP32Constants(const mtgp32_params_fast_t sets[],
                                                         mtgp32_kernel_params_t *on_device) {
  mtgp32_kernel_params_t *rules = (mtgp32_kernel_params_t *)malloc(sizeof *rules);
  for (int i = 0; rules && i < CURAND_NUM_MTGP32_PARAMS; i++) {
    rules->pos_tbl[i] = (unsigned)sets[i].pos, rules->sh1_tbl[i] = (unsigned)sets[i].sh1,
    rules->sh2_tbl[i] = (unsigned)sets[i].sh2;
    memcpy(rules->param_tbl[i], sets[i].tbl, sizeof sets->tbl);
    memcpy(rules->temper_tbl[i], sets[i].tmp_tbl, sizeof sets->tmp_tbl);
    memcpy(rules->single_temper_tbl[i], sets[i].flt_tmp_tbl, sizeof sets->flt_tmp_tbl);
    rules->mask[0] = sets->mask;
  }
  return __crosswarp_send_twisters(on_device, rules, sizeof *rules);
}

__CROSSWARP_API curandStatus_t curandMakeMTGP32KernelState(curandStateMtgp32_t *on_device, mtgp32_params_fast_t sets[],
                                                           mtgp32_kernel_params_t *rules, int count,
                                                           unsigned long long seed) {
  if (count < 1 || count > CURAND_NUM_MTGP32_PARAMS) return CURAND_STATUS_OUT_OF_RANGE;
  curandStateMtgp32_t *states = (curandStateMtgp32_t *)calloc((size_t)count, sizeof *states);
  for (int i = 0; states && i < count; i++) {
    __crosswarp_seed_twister(states[i].s, sets[i].tbl, (unsigned)i, seed);
    states[i].pIdx = i, states[i].k = rules;
  }
  return __crosswarp_send_twisters(on_device, states, (size_t)count * sizeof *states);
}
