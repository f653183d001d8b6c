// One short program for each behaviour that compiled code seldom shows. The values come from AMD's ISA manuals.
#include "sim/isa/decode.h"
#include "sim/state/block.h"
#include "sim/support/support.h"
#include "tests/sim/harness.h"
#include "tests/support/test.h"
#include <llvm-c/Core.h>
#include <llvm-c/Object.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

// A program starts with its lane's number in v0, `inputs` in v1 to v3, and the address of 4 KB of
// zeros in s[0:1]. It leaves its result in v4.
typedef struct {
  const char *gpu, *program;
  U32 inputs[3];
  unsigned lane;
  U32 want;
} Case;

enum { MEMORY_BYTES = 4096, RESULT = 4 };

static size_t assemble(const Case *c, U8 *text, size_t capacity) {
  static const char TRIPLE[] = "amdgcn-amd-amdhsa";
  LLVMInitializeAMDGPUTargetInfo(), LLVMInitializeAMDGPUTarget(), LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeAMDGPUAsmParser(), LLVMInitializeAMDGPUAsmPrinter();
  char source[1024], *error = NULL;
  snprintf(source, sizeof source, ".section .program\n%s;s_endpgm\n", c->program);
  for (char *at = source; (at = strchr(at, ';'));) *at = '\n';
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("case", context);
  LLVMSetTarget(module, TRIPLE);
  LLVMSetModuleInlineAsm2(module, source, strlen(source));
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(LLVMGetTargetFromName("amdgcn"), TRIPLE, c->gpu, "",
                                                         LLVMCodeGenLevelNone, LLVMRelocPIC, LLVMCodeModelDefault);
  LLVMMemoryBufferRef object = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &error, &object)) fail("%s", error);
  LLVMBinaryRef binary = LLVMCreateBinary(object, context, &error);
  LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(binary);
  while (!LLVMGetSectionName(section) || strncmp(LLVMGetSectionName(section), ".program", 8) != 0)
    LLVMMoveToNextSection(section);
  size_t size = LLVMGetSectionSize(section);
  if (size > capacity) fail("the program is too long");
  memcpy(text, LLVMGetSectionContents(section), size);
  LLVMDisposeSectionIterator(section), LLVMDisposeBinary(binary), LLVMDisposeMemoryBuffer(object);
  LLVMDisposeTargetMachine(machine), LLVMContextDispose(context);
  return size;
}

static U32 run(const Case *c) {
  static U8 *memory;
  if (!memory) memory = device_memory(MEMORY_BYTES);
  memset(memory, 0, MEMORY_BYTES);
  Bench *bench = bench_create(gpu_named(c->gpu));
  bench->code.text_size = assemble(c, bench->text, sizeof bench->text);
  Wave *wave = bench->resident->block.waves[0];
  write_pair(wave, 0, (uintptr_t)memory);
  for (unsigned i = 0; i < 3; i++)
    for (unsigned lane = 0; lane < MAX_LANES; lane++) wave->vgpr[1 + i][lane] = c->inputs[i];
  while (resident_run(bench->resident) == BLOCK_YIELDED) {
  }
  U32 result = wave->vgpr[RESULT][c->lane];
  bench_destroy(bench);
  return result;
}

// LLVM's disassembler would crash on each of these.
TEST(Instructions, DamagedOnesAreRefused) {
  const struct {
    const char *gpu;
    U32 words[3];
    size_t size;
  } DAMAGED[] = {{"gfx1030", {0x06010ef9, 0x470200d8}, 8},
                 {"gfx90a", {0xd1e2208d, 0xc281ffb5}, 12},
                 {"gfx1151", {0x8d0ffffe, 0x7b}, 7}};
  for (size_t i = 0; i < COUNT(DAMAGED); i++) {
    char text[MAX_INSTRUCTION_TEXT];
    EXPECT_EQ(decode_instruction(gpu_named(DAMAGED[i].gpu), (const U8 *)DAMAGED[i].words, DAMAGED[i].size, text), NULL);
    EXPECT_STREQ(text, "");
  }
}

static Instruction decoded(const char *gpu, const char *program) {
  U8 bytes[64];
  char text[MAX_INSTRUCTION_TEXT];
  const size_t size = assemble(&(Case){.gpu = gpu, .program = program}, bytes, sizeof bytes);
  Instruction *in = decode_instruction(gpu_named(gpu), bytes, size, text);
  if (!in) fail("%s is unknown", program);
  const Instruction copy = *in;
  instruction_free(in);
  return copy;
}

TEST(Instructions, DecodeInBoundedMemory) {
  const U8 literal_zero[] = {0xff, 0x00, 0x80, 0xbe, 0, 0, 0, 0}; // s_mov_b32 s0, with a literal that could be inline
  char text[MAX_INSTRUCTION_TEXT];
  size_t before = 0;
  for (int i = 0; i < 50000; i++) {
    instruction_free(decode_instruction(gpu_named("gfx942"), literal_zero, sizeof literal_zero, text));
    if (i == 0) before = mallinfo2().uordblks;
  }
  const size_t after = mallinfo2().uordblks;
  EXPECT_THAT(after < before + (1 << 20), "the heap grew from %zu to %zu bytes", before, after);
}

TEST(Instructions, KeepTheirCachePolicy) {
  const struct {
    const char *gpu, *program;
    CachePolicy want;
  } CASES[] = {
      {"gfx90a", "global_load_dword v0, v1, s[0:1]", {0}},
      {"gfx90a", "global_load_dword v0, v1, s[0:1] glc slc", {.bits = CACHE_GLC | CACHE_SLC}},
      {"gfx90a", "s_load_dword s0, s[0:1], 0 glc", {.bits = CACHE_GLC}},
      {"gfx942", "global_store_dword v0, v1, s[0:1] sc1 nt", {.bits = CACHE_SC1 | CACHE_NT}},
      {"gfx942", "buffer_inv sc0 sc1", {.bits = CACHE_SC0 | CACHE_SC1}},
      {"gfx1100", "flat_load_b32 v0, v[0:1] glc dlc", {.bits = CACHE_GLC | CACHE_DLC}},
      {"gfx1201", "global_inv scope:SCOPE_SE", {.scope = SCOPE_SHADER_ENGINE}},
      {"gfx1201", "global_load_b32 v0, v1, s[0:1] th:TH_LOAD_NT_HT scope:SCOPE_DEV", {0, SCOPE_DEVICE, 6}},
      {"gfx1201", "global_atomic_add_u32 v0, v1, v2, s[0:1] th:TH_ATOMIC_RETURN scope:SCOPE_SYS", {0, SCOPE_SYSTEM, 1}},
  };
  for (size_t i = 0; i < COUNT(CASES); i++) {
    const CachePolicy got = decoded(CASES[i].gpu, CASES[i].program).cache;
    EXPECT_THAT(memcmp(&got, &CASES[i].want, sizeof got) == 0, "%s: %#x, %u, %u", CASES[i].program, got.bits, got.scope,
                got.temporal_hint);
  }
}

TEST(Instructions, KeepTheirWaitCounts) {
  const struct {
    const char *gpu, *program;
    Counter counter;
    unsigned want;
  } CASES[] = {
      {"gfx942", "s_waitcnt vmcnt(33) lgkmcnt(2)", COUNTER_VM, 33},
      {"gfx942", "s_waitcnt vmcnt(33) lgkmcnt(2)", COUNTER_LGKM, 2},
      {"gfx942", "s_waitcnt vmcnt(33) lgkmcnt(2)", COUNTER_KM, NOT_AWAITED},
      {"gfx942", "s_waitcnt lgkmcnt(0)", COUNTER_VM, NOT_AWAITED},
      {"gfx942", "s_nop 0", COUNTER_VM, NOT_AWAITED},
      {"gfx1100", "s_waitcnt_vscnt null, 3", COUNTER_VS, 3},
      {"gfx1201", "s_wait_kmcnt 1", COUNTER_KM, 1},
      {"gfx1201", "s_wait_loadcnt_dscnt 0x502", COUNTER_VM, 5},
      {"gfx1201", "s_wait_storecnt_dscnt 0x502", COUNTER_DS, 2},
      {"gfx1201", "s_wait_idle", COUNTER_VS, 0},
  };
  for (size_t i = 0; i < COUNT(CASES); i++) {
    const unsigned got = decoded(CASES[i].gpu, CASES[i].program).wait_counts[CASES[i].counter];
    EXPECT_THAT(got == CASES[i].want, "%s: counter %u is %u", CASES[i].program, CASES[i].counter, got);
  }
}

TEST(Instructions, GiveTheManualsValues) {
  const Case CASES[] = {
#include "tests/sim/instruction_cases.def"
  };
  for (const Case *c = CASES; c < CASES + COUNT(CASES); c++) {
    U32 got = run(c);
    EXPECT_THAT(got == c->want, "%s on %s: lane %u has %#x, not %#x", c->program, c->gpu, c->lane, got, c->want);
  }
}
