// What a command line of nvcc's asks for.
#pragma once
#include "toolchains/adapters/translate.h"
#include "toolchains/nvcc/steps.h"

// Of those that a command line names, the latest in this list runs.
typedef enum {
  PHASE_LINK,
  PHASE_RUN,
  PHASE_LIBRARY,
  PHASE_DEVICE_LINK,
  PHASE_OBJECT,
  PHASE_FATBIN,
  PHASE_CUBIN,
  PHASE_PTX,
  PHASE_SYNTAX,
  PHASE_PREPROCESS,
  PHASE_DEPENDENCIES,
  PHASE_LIST_ARCHS,
  PHASE_LIST_CODES,
  PHASE_VERSION,
  PHASE_HELP
} Phase;

typedef struct {
  Phase phase;
  Words inputs;
  Translation translated; // With the values of -Xcompiler among its flags for the host.
  Words linker_flags, folders, libraries, archiver_flags, run_arguments;
  const char *output, *output_folder, *language, *host_compiler, *archiver, *runtime;
  const char *dependencies; // -M, -MM, -MD or -MMD.
  const char *dependency_file, *dependency_target;
  bool adds_phony_targets, is_relocatable, is_shared, skips_device_link;
  Manner manner;
} Request;

// Dies with the first problem.
Request parse_request(Words arguments);
