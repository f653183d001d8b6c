// Bad and unsupported PTX is an error at its own line, that names the instruction and the cause.
// RUN: %device --offload-arch=gfx942 -O2 -Xclang -verify -Xclang -verify-ignore-unexpected=note -ferror-limit=0 %s
// RUN: %device --offload-arch=gfx1100 -O0 -Xclang -verify -Xclang -verify-ignore-unexpected=note -ferror-limit=0 %s
// clang-format off
#define KERNEL(name) __global__ void name(int *i, float *f, long long *l, short *s)

KERNEL(syntax) {
  asm("add.s32 %0, %0, 1" : "+r"(*i)); // expected-error {{'add.s32': expected ';' at the end of the text}}
  asm("add.s32 %0, , 1;" : "+r"(*i)); // expected-error {{expected an operand before ','}}
  asm("mov.u32 %0, 0x;" : "=r"(*i)); // expected-error {{malformed number}}
  asm("mov.u64 %0, 99999999999999999999;" : "=l"(*l)); // expected-error {{does not fit in 64 bits}}
  asm("mov.u32 %0, 1 / 0;" : "=r"(*i)); // expected-error {{divides by zero}}
  asm("mov.u32 %0, 1; /* open" : "=r"(*i)); // expected-error {{a comment has no end}}
  asm(".func helper();"); // expected-error {{the directive .func is not supported}}
  asm("{ .reg .u33 x; }"); // expected-error {{'.u33' is not a type}}
  asm("{ .reg .u32 x, x; }"); // expected-error {{'x' is declared twice}}
  asm("}"); // expected-error {{'}' closes no scope}}
}

KERNEL(unclosed) { asm("{ .reg .u32 x;"); } // expected-error {{is never closed}}

KERNEL(lines) {
  asm("add.s32 %0, %0, 1;\n"
      "add.s32 %0, %0, 2;\n"
      "sub.wide.s32 %0, %0, 3;\n" // expected-error {{'sub.wide.s32': '.wide' is not a modifier}}
      : "+r"(*i));
}

KERNEL(modifiers) {
  asm("add.sat.u32 %0, %0, 1;" : "+r"(*i)); // expected-error {{'add.sat.u32': no form has this set of modifiers}}
  asm("add.rn.rz.f32 %0, %0, %0;" : "+f"(*f)); // expected-error {{'add.rn.rz.f32'}}
  asm("fma.f32 %0, %0, %0, %0;" : "+f"(*f)); // expected-error {{the nearest is 'fma|mad rn|rz|rm|rp}}
  asm("cvt.s32.f32 %0, %1;" : "=r"(*i) : "f"(*f)); // expected-error {{'cvt.s32.f32'}}
  asm("ld.acquire.u32 %0, [%1];" : "=r"(*i) : "l"(i)); // expected-error {{'ld.acquire.u32'}}
}

KERNEL(operands) {
  asm("add.s32 %0, 1;" : "=r"(*i)); // expected-error {{it takes 3 operands, not 2}}
  asm("add.s32 %0, %1, 1;" : "=r"(*i) : "l"(*l)); // expected-error {{%1 has type .b64, where .s32 is needed}}
  asm("add.s32 %0, %1, 1;" : "=r"(*i) : "f"(*f)); // expected-error {{%1 has type .f32, where .s32 is needed}}
  asm("add.f32 %0, %0, 1;" : "+f"(*f)); // expected-error {{an integer can't be a .f32 operand}}
  asm("mov.u32 %0, %1;" : "=r"(*i) : "r"(*s)); // expected-error {{operand %1 has 16 bits, but its constraint "r" means 32}}
  asm("mov.u32 %0, %1;" : "=r"(*i) : "m"(*i)); // expected-error {{has a constraint that PTX lacks}}
  asm("mov.u32 %0, nothing;" : "=r"(*i)); // expected-error {{'nothing' is not declared}}
  asm("{ .reg .u32 r<2>; mov.u32 r2, 0; }"); // expected-error {{'r2' is not declared}}
  asm("mov.u32 %0, %%tid;" : "=r"(*i)); // expected-error {{has 4 elements, where 1 are needed}}
  asm("mov.u32 %%laneid, 1;"); // expected-error {{the result must go to a register}}
  asm("add.s32 %0, -%0, 1;" : "+r"(*i)); // expected-error {{can't be negated here}}
  asm("add.s32 %0, %0.b1, 1;" : "+r"(*i)); // expected-error {{can't have the selector '.b1'}}
  asm("vadd.u32.u32.u32 %0.b9, %0, %0, %0;" : "+r"(*i)); // expected-error {{can't have the selector '.b9'}}
  asm("vadd.u32.u32.u32 %0, {%0.b1}, %0;" : "+r"(*i)); // expected-error {{must be a single register}}
  asm("@%0 add.s32 %0, %0, 1;" : "+r"(*i)); // expected-error {{where .pred is needed}}
  asm("ld.global.u32 %0, [%0];" : "+r"(*i)); // expected-error {{can't hold this address}}
  asm("ld.v4.u32 {%0, %0}, [%1];" : "=r"(*i) : "l"(i)); // expected-error {{has 2 elements, where 4 are needed}}
  asm("lop3.b32 %0, %0, %0, %0, %0;" : "+r"(*i)); // expected-error {{must be a constant}}
  asm("bar.sync 16;"); // expected-error {{numbered 0 to 15}}
  asm("bar.sync 1, 33;"); // expected-error {{a multiple of 32}}
  asm("cp.async.cg.shared.global [%0], [%1], 8;" ::"r"(*i), "l"(i)); // expected-error {{the size must be 16}}
  asm("bra ELSEWHERE;"); // expected-error {{a branch can't leave its statement}}
  asm("ELSEWHERE:");
}

KERNEL(unsupported) {
  asm("mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %0}, {%0, %0}, {%0, %0}, {%0, %0}, %0, 4;" : "+r"(*i)); // expected-error {{the sparsity selector must be less than 4}}
  asm("txq.width.b32 %0, [%1];" : "=r"(*i) : "l"(*l)); // expected-error {{texture or surface is not supported in PTX}}
  asm("tex.2d.v4.f32.f32 {%0, _, _, _}, [%1, {%0}];" : "+f"(*f) : "l"(*l)); // expected-error {{it takes 2 coordinates}}
  asm("barrier.cluster.arrive;"); // expected-error {{'barrier.cluster.arrive': it needs sm_90}}
  asm("cp.async.bulk.commit_group;"); // expected-error {{'cp.async.bulk.commit_group': it needs sm_90}}
  asm("call.uni (x), helper, (y);"); // expected-error {{make the call in C++}}
  asm("mov.u32 %0, %%envreg10;" : "=r"(*i)); // expected-error {{%envreg10 is not supported}}
}

#define FOUR(x) x x x x
#define MANY(x) FOUR(FOUR(FOUR(FOUR(FOUR(x)))))

KERNEL(limits) {
  asm(MANY("{") MANY("}")); // expected-error {{braces nest deeper than the limit of 256}}
  asm("mov.u32 %0, " MANY("(") "1" MANY(")") ";" : "=r"(*i)); // expected-error {{nests deeper than the limit of 256}}
  asm("add" MANY(".rn") ";"); // expected-error {{more modifiers than the limit of 16}}
  asm(MANY(FOUR(FOUR("abcde"))) ";"); // expected-error {{longer than the limit of 65536}}
  asm(MANY(FOUR(FOUR(FOUR("; ; ; ; ; ; ; ; ; "))))); // expected-error {{longer than the limit of 1 MiB}}
}

KERNEL(lone_arrival) {
  __syncthreads();
}
