/* Marks what a shared build exports. Valid C and C++. */
#pragma once

#if !defined(SPVS_SHARED)
#define SPVS_API
#elif !defined(_WIN32)
#define SPVS_API __attribute__((visibility("default")))
#elif defined(SPVS_BUILDING)
#define SPVS_API __declspec(dllexport)
#else
#define SPVS_API __declspec(dllimport)
#endif
