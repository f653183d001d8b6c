// Wide shifts and division by zero as NVIDIA's instructions give them, in defined C++.
#pragma once

template <class T> INLINE T shift_left(T value, u32 count) { return count < 8 * sizeof(T) ? value << count : 0; }
template <class T> INLINE T shift_right(T value, u32 count) {
  return count < 8 * sizeof(T) ? value >> count : value < 0 ? (T)-1 : 0;
}
INLINE u32 rotate(u32 value, u32 count) { return value << count % 32 | value >> (32 - count) % 32; }
template <class T> INLINE T by_zero(T dividend) { return (u64)dividend >> 32 ? (T)-1 : (T)0xffffffff; }
template <class T, class U> INLINE T quotient(T a, U b) { return b ? a / (T)b : by_zero(a); }
template <class T, class U> INLINE T remainder_of(T a, U b) { return b ? a % (T)b : by_zero(a); }
