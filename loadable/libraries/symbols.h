// Gives a function of the headers another symbol, or takes its own away. A name here may be a macro of the headers,
// which must not be expanded.
#pragma once

#define ALIAS(function, symbol) __asm__(".globl " symbol "\n.type " symbol ", @function\n.set " symbol ", " function);
#define HIDE(function) __asm__(".hidden " function);
