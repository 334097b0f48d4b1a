// Invariants of our own code. Bad input is never an assertion's business: it gets an Error.
#pragma once

#include <cstdio>
#include <cstdlib>

namespace spvs {

// Builds without NDEBUG check each assertion, and run the slow validators between passes.
#ifdef NDEBUG
inline constexpr bool kDebugChecks = false;
#else
inline constexpr bool kDebugChecks = true;
#endif

[[noreturn, gnu::cold, gnu::noinline]] inline void FailAssertion(const char* file, int line,
                                                                 const char* condition,
                                                                 const char* why = "") {
  std::fprintf(stderr, "%s:%d: assertion failed: %s\n%s\n", file, line, condition, why);
  std::abort();
}

}  // namespace spvs

// SPVS_ASSERT(condition) or SPVS_ASSERT(condition, "why it holds"). It is compiled in every build, so that it
// cannot rot, but evaluated only with kDebugChecks.
#define SPVS_ASSERT(condition, ...)                      \
  (!::spvs::kDebugChecks || static_cast<bool>(condition) \
       ? void()                                          \
       : ::spvs::FailAssertion(__FILE__, __LINE__, #condition, "" __VA_ARGS__))
