#pragma once

#define LAWFUL_FOR_EACH_CHARACTER(X) X(char) X(wchar_t) X(char8_t) X(char16_t) X(char32_t)

#define LAWFUL_FOR_EACH_INTEGER(X) \
  X(bool)                          \
  X(signed char)                   \
  X(unsigned char)                 \
  X(short)                         \
  X(unsigned short)                \
  X(int)                           \
  X(unsigned)                      \
  X(long) X(unsigned long) X(long long) X(unsigned long long) LAWFUL_FOR_EACH_CHARACTER(X)
