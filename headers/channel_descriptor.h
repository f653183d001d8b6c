// cudaCreateChannelDesc<T>, which describes the texels of a type.
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__
#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C++" {

// The type of one channel of a texel: the type itself, or that of a vector's x.
template <class T, class = void> struct __crosswarp_channel {
  typedef T type;
};
template <class T> struct __crosswarp_channel<T, decltype(void(T::x))> {
  typedef decltype(T::x) type;
};

template <class Channel> struct __crosswarp_channel_kind {
  static const cudaChannelFormatKind kind = cudaChannelFormatKindNone;
};
#define __CROSSWARP_CHANNEL(Channel, Kind)                                                                             \
  template <> struct __crosswarp_channel_kind<Channel> {                                                               \
    static const cudaChannelFormatKind kind = Kind;                                                                    \
  };
__CROSSWARP_CHANNEL(char, (char)-1 < 0 ? cudaChannelFormatKindSigned : cudaChannelFormatKindUnsigned)
__CROSSWARP_CHANNEL(signed char, cudaChannelFormatKindSigned)
__CROSSWARP_CHANNEL(short, cudaChannelFormatKindSigned)
__CROSSWARP_CHANNEL(int, cudaChannelFormatKindSigned)
__CROSSWARP_CHANNEL(unsigned char, cudaChannelFormatKindUnsigned)
__CROSSWARP_CHANNEL(unsigned short, cudaChannelFormatKindUnsigned)
__CROSSWARP_CHANNEL(unsigned int, cudaChannelFormatKindUnsigned)
__CROSSWARP_CHANNEL(float, cudaChannelFormatKindFloat)
#undef __CROSSWARP_CHANNEL

#ifndef __CUDACC_RTC__
// Any other type gets a format that no array accepts. Programs specialize this for their own types.
template <class T> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  typedef typename __crosswarp_channel<T>::type Channel;
  const cudaChannelFormatKind kind =
      sizeof(T) == 3 * sizeof(Channel) ? cudaChannelFormatKindNone : __crosswarp_channel_kind<Channel>::kind;
  return __crosswarp_uniform_format(kind == cudaChannelFormatKindNone ? 0 : 8 * (int)sizeof(Channel),
                                    (int)(sizeof(T) / sizeof(typename __crosswarp_channel<T>::type)), kind);
}

template <cudaChannelFormatKind kind> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
  static_assert(kind >= cudaChannelFormatKindUnsignedNormalized8X1 && kind <= cudaChannelFormatKindSignedNormalized16X4,
                "planar and block-compressed formats are not supported");
  const int index = kind - cudaChannelFormatKindUnsignedNormalized8X1;
  return __crosswarp_uniform_format(8 << index / 3 % 2, 1 << index % 3, kind);
}

__CROSSWARP_API cudaChannelFormatDesc cudaCreateChannelDescHalf() {
  return __crosswarp_uniform_format(16, 1, cudaChannelFormatKindFloat);
}
__CROSSWARP_API cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
__CROSSWARP_API cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
  return __crosswarp_uniform_format(16, 2, cudaChannelFormatKindFloat);
}
__CROSSWARP_API cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
  return __crosswarp_uniform_format(16, 4, cudaChannelFormatKindFloat);
}
#endif
}
#endif

#endif
