// Every compiler extension that Lawful's portable code uses, with a standard or MSVC form of each.
// MSVC has `__builtin_addressof`, `__builtin_bit_cast`, `__builtin_is_constant_evaluated` and
// `__COUNTER__` too, so those are used as they are. They save heavy headers.
#pragma once

#include <cstdint>

#ifndef __SIZEOF_INT128__
#include <absl/numeric/int128.h>
#endif

#define LAWFUL_DETAIL_PRAGMA(text) _Pragma(#text)

#ifdef __GNUC__

#define LAWFUL_DETAIL_SIGNATURE __PRETTY_FUNCTION__
#define LAWFUL_DETAIL_UNREACHABLE __builtin_unreachable()
#define LAWFUL_DETAIL_IS_CONSTANT(...) __builtin_constant_p(__VA_ARGS__)
#define LAWFUL_DETAIL_IS_NAN(real) __builtin_isnan(real)
#define LAWFUL_DETAIL_FRAME __builtin_frame_address(0)

#define LAWFUL_DETAIL_ALWAYS_INLINE [[gnu::always_inline]]
#define LAWFUL_DETAIL_NEVER_INLINE [[gnu::noinline]]
// Inlines all that a function calls. It may also follow a lambda's parameters.
#define LAWFUL_DETAIL_FLATTEN __attribute__((flatten))
#define LAWFUL_DETAIL_UNSANITIZED __attribute__((no_sanitize("address", "thread", "undefined")))
// Calls a function before the program's own initialisers.
#define LAWFUL_DETAIL_BEFORE_MAIN(function) \
  [[gnu::constructor(101)]] static void function##_first() { function(); }

// Templates that repeat the user's own operations must not warn of them a second time.
#define LAWFUL_DETAIL_IGNORE(warning) LAWFUL_DETAIL_PRAGMA(GCC diagnostic ignored warning)
#define LAWFUL_DETAIL_BEGIN_NO_WARNINGS                                                      \
  _Pragma("GCC diagnostic push") LAWFUL_DETAIL_IGNORE("-Wpragmas")                           \
      LAWFUL_DETAIL_IGNORE("-Wunknown-warning-option") LAWFUL_DETAIL_IGNORE("-Wconversion")  \
          LAWFUL_DETAIL_IGNORE("-Wsign-conversion") LAWFUL_DETAIL_IGNORE("-Wsign-compare")   \
              LAWFUL_DETAIL_IGNORE("-Wfloat-equal") LAWFUL_DETAIL_IGNORE("-Wmissing-braces") \
                  LAWFUL_DETAIL_IGNORE("-Wmissing-field-initializers")                       \
                      LAWFUL_DETAIL_IGNORE("-Wenum-constexpr-conversion")
#define LAWFUL_DETAIL_END_NO_WARNINGS _Pragma("GCC diagnostic pop")

#else

#include <intrin.h>

#include <cmath>

#define LAWFUL_DETAIL_SIGNATURE __FUNCSIG__
#define LAWFUL_DETAIL_UNREACHABLE __assume(false)
#define LAWFUL_DETAIL_IS_CONSTANT(...) false
#define LAWFUL_DETAIL_IS_NAN(real) std::isnan(real)
#define LAWFUL_DETAIL_FRAME _AddressOfReturnAddress()

#define LAWFUL_DETAIL_ALWAYS_INLINE [[msvc::forceinline]]
#define LAWFUL_DETAIL_NEVER_INLINE __declspec(noinline)
#define LAWFUL_DETAIL_FLATTEN
#define LAWFUL_DETAIL_UNSANITIZED __declspec(no_sanitize_address)
#define LAWFUL_DETAIL_BEFORE_MAIN(function) \
  __pragma(init_seg(lib)) static const bool function##_first = (function(), true);

#define LAWFUL_DETAIL_BEGIN_NO_WARNINGS __pragma(warning(push, 0))
#define LAWFUL_DETAIL_END_NO_WARNINGS __pragma(warning(pop))

#endif

#ifdef __ELF__
// For a thread-local variable that is read in every case.
#define LAWFUL_DETAIL_FAST_THREAD_LOCAL [[gnu::tls_model("initial-exec")]]
// For a variable of which a program and its shared libraries must have one between them,
#define LAWFUL_DETAIL_SHARED [[gnu::visibility("default")]]
// and for a function of which each must have its own.
#define LAWFUL_DETAIL_UNSHARED [[gnu::visibility("hidden")]]
#else
#define LAWFUL_DETAIL_FAST_THREAD_LOCAL
#define LAWFUL_DETAIL_SHARED
#define LAWFUL_DETAIL_UNSHARED
#endif

// Defines `name()`, which gives a `Type*` to something that the program may not have, or null. The
// strings are what the linker calls it, with GCC and Clang, and with MSVC.
#if defined(__APPLE__)
#define LAWFUL_DETAIL_IF_LINKED(name, symbol, msvc_symbol, ...)        \
  inline auto* name() {                                                \
    static void* const address = ::dlsym(RTLD_DEFAULT, symbol);        \
    return reinterpret_cast<std::add_pointer_t<__VA_ARGS__>>(address); \
  }
#elif defined(__GNUC__)
// On Windows, a direct call of something that is absent would not link.
#define LAWFUL_DETAIL_IF_LINKED(name, symbol, msvc_symbol, ...)                         \
  [[gnu::weak]] extern std::type_identity_t<__VA_ARGS__> name##_symbol __asm__(symbol); \
  inline auto* name() {                                                                 \
    static auto* const volatile address = &name##_symbol;                               \
    return address;                                                                     \
  }
#else
extern "C" __declspec(selectany) char lawful_absent = 0;
#define LAWFUL_DETAIL_IF_LINKED(name, symbol, msvc_symbol, ...)                                    \
  extern "C" char __identifier(msvc_symbol);                                                       \
  __pragma(comment(linker, "/alternatename:" msvc_symbol "=lawful_absent")) inline auto* name() {  \
    char* const volatile address = &__identifier(msvc_symbol);                                     \
    return reinterpret_cast<std::add_pointer_t<__VA_ARGS__>>(address == &lawful_absent ? nullptr   \
                                                                                       : address); \
  }
#endif

namespace lawful::detail {

// Abseil's are made of the compiler's where it has them, and their header is slow to compile.
#ifdef __SIZEOF_INT128__
__extension__ using Int128 = __int128;
__extension__ using Uint128 = unsigned __int128;
#else
using Int128 = absl::int128;
using Uint128 = absl::uint128;
#endif

template <class... Ts>
struct Types {};

// Only g++ can list the bases of a class.
template <class T>
struct BasesOf {
#if defined(__GNUC__) && !defined(__clang__)
#define LAWFUL_DETAIL_LISTS_BASES
  using Type = Types<__bases(T)...>;
#else
  using Type = Types<>;
#endif
};

}  // namespace lawful::detail
