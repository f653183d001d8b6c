// NVTX's marks and ranges. They speak only to an attached NVIDIA tool, so these do what NVTX does with none: nothing.
#pragma once
#include <stddef.h>
#include <stdint.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
#define NVTX_NO_PUSH_POP_TRACKING (-2)
#define NVTX_SUCCESS 0
#define NVTX_FAIL 1

typedef uint64_t nvtxRangeId_t;
typedef struct nvtxStringRegistration_st *nvtxStringHandle_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;

typedef enum nvtxColorType_t { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB } nvtxColorType_t;

typedef enum nvtxMessageType_t {
  NVTX_MESSAGE_UNKNOWN,
  NVTX_MESSAGE_TYPE_ASCII,
  NVTX_MESSAGE_TYPE_UNICODE,
  NVTX_MESSAGE_TYPE_REGISTERED
} nvtxMessageType_t;

typedef enum nvtxPayloadType_t {
  NVTX_PAYLOAD_UNKNOWN,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT64,
  NVTX_PAYLOAD_TYPE_INT64,
  NVTX_PAYLOAD_TYPE_DOUBLE,
  NVTX_PAYLOAD_TYPE_UNSIGNED_INT32,
  NVTX_PAYLOAD_TYPE_INT32,
  NVTX_PAYLOAD_TYPE_FLOAT
} nvtxPayloadType_t;

typedef union nvtxMessageValue_t {
  const char *ascii;
  const wchar_t *unicode;
  nvtxStringHandle_t registered;
} nvtxMessageValue_t;

typedef struct nvtxEventAttributes_v2 {
  uint16_t version, size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType, reserved0;
  union payload_t {
    uint64_t ullValue;
    int64_t llValue;
    double dValue;
    uint32_t uiValue;
    int32_t iValue;
    float fValue;
  } payload;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxEventAttributes_t;

#define NVTX_RESOURCE_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxResourceAttributes_t))
#define NVTX_RESOURCE_MAKE_TYPE(kind, index) ((uint32_t)NVTX_RESOURCE_CLASS_##kind << 16 | (uint32_t)(index))
#define NVTX_RESOURCE_CLASS_GENERIC 1

typedef struct nvtxResourceHandle *nvtxResourceHandle_t;

typedef enum nvtxResourceGenericType_t {
  NVTX_RESOURCE_TYPE_UNKNOWN,
  NVTX_RESOURCE_TYPE_GENERIC_POINTER = NVTX_RESOURCE_MAKE_TYPE(GENERIC, 1),
  NVTX_RESOURCE_TYPE_GENERIC_HANDLE,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_NATIVE,
  NVTX_RESOURCE_TYPE_GENERIC_THREAD_POSIX
} nvtxResourceGenericType_t;

typedef struct nvtxResourceAttributes_v0 {
  uint16_t version, size;
  int32_t identifierType;
  union identifier_t {
    const void *pValue;
    uint64_t ullValue;
  } identifier;
  int32_t messageType;
  nvtxMessageValue_t message;
} nvtxResourceAttributes_t;

#define __CROSSWARP_UNHEARD(result, name, answer, ...)                                                                 \
  static __inline__ __attribute__((unused)) result nvtx##name(__VA_ARGS__) { return answer; }
#define __CROSSWARP_UNHEARD_TEXT(result, name, answer, ...)                                                            \
  __CROSSWARP_UNHEARD(result, name##A, answer, __VA_ARGS__ const char *text)                                           \
  __CROSSWARP_UNHEARD(result, name##W, answer, __VA_ARGS__ const wchar_t *text)

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
// clang-format off
__CROSSWARP_UNHEARD(void, Initialize, , const void *reserved)
__CROSSWARP_UNHEARD(void, MarkEx, , const nvtxEventAttributes_t *event)
__CROSSWARP_UNHEARD(int, RangePushEx, NVTX_NO_PUSH_POP_TRACKING, const nvtxEventAttributes_t *event)
__CROSSWARP_UNHEARD(int, RangePop, NVTX_NO_PUSH_POP_TRACKING, void)
__CROSSWARP_UNHEARD(nvtxRangeId_t, RangeStartEx, 0, const nvtxEventAttributes_t *event)
__CROSSWARP_UNHEARD(void, RangeEnd, , nvtxRangeId_t range)
__CROSSWARP_UNHEARD(void, DomainDestroy, , nvtxDomainHandle_t domain)
__CROSSWARP_UNHEARD(void, DomainMarkEx, , nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event)
__CROSSWARP_UNHEARD(int, DomainRangePushEx, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainHandle_t domain,
                    const nvtxEventAttributes_t *event)
__CROSSWARP_UNHEARD(int, DomainRangePop, NVTX_NO_PUSH_POP_TRACKING, nvtxDomainHandle_t domain)
__CROSSWARP_UNHEARD(nvtxRangeId_t, DomainRangeStartEx, 0, nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event)
__CROSSWARP_UNHEARD(void, DomainRangeEnd, , nvtxDomainHandle_t domain, nvtxRangeId_t range)
__CROSSWARP_UNHEARD(nvtxResourceHandle_t, DomainResourceCreate, NULL, nvtxDomainHandle_t domain,
                    nvtxResourceAttributes_t *attributes)
__CROSSWARP_UNHEARD(void, DomainResourceDestroy, , nvtxResourceHandle_t resource)
__CROSSWARP_UNHEARD_TEXT(void, Mark, , )
__CROSSWARP_UNHEARD_TEXT(int, RangePush, NVTX_NO_PUSH_POP_TRACKING, )
__CROSSWARP_UNHEARD_TEXT(nvtxRangeId_t, RangeStart, 0, )
__CROSSWARP_UNHEARD_TEXT(nvtxDomainHandle_t, DomainCreate, NULL, )
__CROSSWARP_UNHEARD_TEXT(nvtxStringHandle_t, DomainRegisterString, NULL, nvtxDomainHandle_t domain,)
__CROSSWARP_UNHEARD_TEXT(void, DomainNameCategory, , nvtxDomainHandle_t domain, uint32_t category,)
__CROSSWARP_UNHEARD_TEXT(void, NameCategory, , uint32_t category,)
__CROSSWARP_UNHEARD_TEXT(void, NameOsThread, , uint32_t thread,)
// clang-format on
#pragma GCC diagnostic pop

#ifdef UNICODE
#define __CROSSWARP_NVTX_TEXT(name) name##W
#else
#define __CROSSWARP_NVTX_TEXT(name) name##A
#endif
#define nvtxMark __CROSSWARP_NVTX_TEXT(nvtxMark)
#define nvtxRangePush __CROSSWARP_NVTX_TEXT(nvtxRangePush)
#define nvtxRangeStart __CROSSWARP_NVTX_TEXT(nvtxRangeStart)
#define nvtxDomainCreate __CROSSWARP_NVTX_TEXT(nvtxDomainCreate)
#define nvtxDomainRegisterString __CROSSWARP_NVTX_TEXT(nvtxDomainRegisterString)
#define nvtxDomainNameCategory __CROSSWARP_NVTX_TEXT(nvtxDomainNameCategory)
#define nvtxNameCategory __CROSSWARP_NVTX_TEXT(nvtxNameCategory)
#define nvtxNameOsThread __CROSSWARP_NVTX_TEXT(nvtxNameOsThread)
