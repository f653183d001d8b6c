// Makes the parts of a function from a row of a table: its parameters, their checks, and the call of AMD's function.
//
// A signature lists the parameters after the handle, each as (type, name) or (type, name, translation). A translation
// is a function `how(&status, value)` that gives AMD's value, or sets the status if there is none. The function that
// uses these macros declares `__status`.
#pragma once

// What a signature's (type, name) or (type, name, translation) becomes in each part of the function.
#define __CROSSWARP_ONE_PARAMETER(type, name, ...) , type __##name
#define __CROSSWARP_ONE_GIVEN(type, name, ...) , __##name
#define __CROSSWARP_ONE_CHECK(type, name, how, ...) how(&__status, __##name);
#define __CROSSWARP_ONE_HIP_TYPE(type, name, how, ...) , __typeof__(how(&__status, __##name))
#define __CROSSWARP_ONE_ARGUMENT(type, name, how, ...) , how(&__status, __##name)

// Calls a function of AMD's, which gives its status, with the translated arguments.
#define __CROSSWARP_CALL_VENDOR(function, handle, signature)                                                           \
  ((int (*)(void *__CROSSWARP_EACH(HIP_TYPE, signature)))(function))(handle __CROSSWARP_EACH(ARGUMENT, signature))

// Gives __CROSSWARP_ONE_part(type, name, translation, ...) for each parameter. Two macros take turns, since a macro
// cannot call itself.
#define __CROSSWARP_EACH(part, signature) __CROSSWARP_EACH_CLOSE(__CROSSWARP_##part##_ODD signature)
#define __CROSSWARP_EACH_CLOSE(...) __CROSSWARP_EACH_PASTE(__VA_ARGS__)
#define __CROSSWARP_EACH_PASTE(...) __VA_ARGS__##_END
#define __CROSSWARP_AS_IS(status, value) value
#define __CROSSWARP_UNCHECKED(status, value)

// clang-format off
#define __CROSSWARP_PARAMETER_ODD(...) \
  __CROSSWARP_ONE_PARAMETER(__VA_ARGS__, __CROSSWARP_AS_IS, ) __CROSSWARP_PARAMETER_EVEN
#define __CROSSWARP_PARAMETER_EVEN(...) \
  __CROSSWARP_ONE_PARAMETER(__VA_ARGS__, __CROSSWARP_AS_IS, ) __CROSSWARP_PARAMETER_ODD
#define __CROSSWARP_PARAMETER_ODD_END
#define __CROSSWARP_PARAMETER_EVEN_END
#define __CROSSWARP_GIVEN_ODD(...) __CROSSWARP_ONE_GIVEN(__VA_ARGS__, __CROSSWARP_AS_IS, ) __CROSSWARP_GIVEN_EVEN
#define __CROSSWARP_GIVEN_EVEN(...) __CROSSWARP_ONE_GIVEN(__VA_ARGS__, __CROSSWARP_AS_IS, ) __CROSSWARP_GIVEN_ODD
#define __CROSSWARP_GIVEN_ODD_END
#define __CROSSWARP_GIVEN_EVEN_END
#define __CROSSWARP_CHECK_ODD(...) __CROSSWARP_ONE_CHECK(__VA_ARGS__, __CROSSWARP_UNCHECKED, ) __CROSSWARP_CHECK_EVEN
#define __CROSSWARP_CHECK_EVEN(...) __CROSSWARP_ONE_CHECK(__VA_ARGS__, __CROSSWARP_UNCHECKED, ) __CROSSWARP_CHECK_ODD
#define __CROSSWARP_CHECK_ODD_END
#define __CROSSWARP_CHECK_EVEN_END
#define __CROSSWARP_HIP_TYPE_ODD(...) \
  __CROSSWARP_ONE_HIP_TYPE(__VA_ARGS__, __CROSSWARP_AS_IS, ) __CROSSWARP_HIP_TYPE_EVEN
#define __CROSSWARP_HIP_TYPE_EVEN(...) \
  __CROSSWARP_ONE_HIP_TYPE(__VA_ARGS__, __CROSSWARP_AS_IS, ) __CROSSWARP_HIP_TYPE_ODD
#define __CROSSWARP_HIP_TYPE_ODD_END
#define __CROSSWARP_HIP_TYPE_EVEN_END
#define __CROSSWARP_ARGUMENT_ODD(...) \
  __CROSSWARP_ONE_ARGUMENT(__VA_ARGS__, __CROSSWARP_AS_IS, ) __CROSSWARP_ARGUMENT_EVEN
#define __CROSSWARP_ARGUMENT_EVEN(...) \
  __CROSSWARP_ONE_ARGUMENT(__VA_ARGS__, __CROSSWARP_AS_IS, ) __CROSSWARP_ARGUMENT_ODD
#define __CROSSWARP_ARGUMENT_ODD_END
#define __CROSSWARP_ARGUMENT_EVEN_END
// clang-format on
