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

// Adds an argument to the hash `__shape`, unless it is a pointer, whose class is 5.
#define __CROSSWARP_ONE_SHAPE(type, name, ...)                                                                         \
  __shape = __builtin_classify_type(__##name) == 5 ? __shape : (__shape + (size_t)__##name) * 0x9e3779b97f4a7c15U;

// Where the third part is a rule that the argument must satisfy, this gives whether it does.
#define __CROSSWARP_ONE_RULE(type, name, rule, ...) , (char)((void)__##name, (rule) != 0)

// Calls a function of AMD's, which gives its status, with the translated arguments.
#define __CROSSWARP_CALL_VENDOR(function, handle, signature)                                                           \
  ((int (*)(void *__CROSSWARP_EACH(HIP_TYPE, signature)))(function))(handle __CROSSWARP_EACH(ARGUMENT, signature))

// The parts for a function that has nothing before its signature.
#define __CROSSWARP_PARAMETERS(signature) __CROSSWARP_WITHOUT_COMMA(__CROSSWARP_EACH(PARAMETER, signature))
#define __CROSSWARP_ARGUMENTS(signature) __CROSSWARP_WITHOUT_COMMA(__CROSSWARP_EACH(ARGUMENT, signature))
#define __CROSSWARP_WITHOUT_COMMA(...) __CROSSWARP_AFTER_FIRST(__VA_ARGS__)
#define __CROSSWARP_AFTER_FIRST(nothing, ...) __VA_ARGS__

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
#define __CROSSWARP_SHAPE_ODD(...) __CROSSWARP_ONE_SHAPE(__VA_ARGS__, ) __CROSSWARP_SHAPE_EVEN
#define __CROSSWARP_SHAPE_EVEN(...) __CROSSWARP_ONE_SHAPE(__VA_ARGS__, ) __CROSSWARP_SHAPE_ODD
#define __CROSSWARP_SHAPE_ODD_END
#define __CROSSWARP_SHAPE_EVEN_END
#define __CROSSWARP_RULE_ODD(...) __CROSSWARP_ONE_RULE(__VA_ARGS__, 1, ) __CROSSWARP_RULE_EVEN
#define __CROSSWARP_RULE_EVEN(...) __CROSSWARP_ONE_RULE(__VA_ARGS__, 1, ) __CROSSWARP_RULE_ODD
#define __CROSSWARP_RULE_ODD_END
#define __CROSSWARP_RULE_EVEN_END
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
