// Signals, for the rest of the runtime.
#pragma once
#include "sim/hsa/runtime.h"

bool signal_meets(hsa_signal_value_t value, hsa_signal_condition_t condition, hsa_signal_value_t bound);
void signal_await_zero(hsa_signal_t signal);
// Calls on the copy engine's thread.
void signal_call_at_zero(hsa_signal_t signal, hsa_amd_signal_handler call, void *data);
// Stamps the signal with the time that the work took, and counts it down.
void signal_complete(hsa_signal_t signal, U64 start);
// Wakes the threads whose signals a kernel has changed.
void signals_interrupt(void);
