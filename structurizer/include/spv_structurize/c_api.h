/* The structurizer for C99, and for hosts that bind to C. The C++ headers say more of what each call does.
 *
 * - A context owns all that its calls return, until the next call on it. Use one for each thread.
 * - A call that can fail returns a status. On failure it leaves its outputs as they were, and the context
 * holds a message that names the place and the cause.
 * - A pointer may be NULL only where that is said, or where its count is 0.
 * - Words are in the host's byte order. Enumerations travel as uint32_t, so that their size is fixed.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "spv_structurize/export.h"
#include "spv_structurize/version.h"

#ifdef __cplusplus
extern "C" {
#endif
/* NOLINTBEGIN(readability-identifier-naming) */

typedef uint32_t spvs_status;
enum {
  SPVS_OK = 0,
  SPVS_ERROR_MALFORMED = 1,       /* The input breaks the rules of its format. */
  SPVS_ERROR_UNSUPPORTED = 2,     /* The input may be well formed, but cannot be handled. */
  SPVS_ERROR_LIMIT_EXCEEDED = 3,  /* The input is past a documented limit. */
  SPVS_ERROR_CHECK_FAILED = 4,    /* A checked module breaks a rule, or differs from its source. */
  SPVS_ERROR_INVALID_ARGUMENT = 5 /* The call itself is wrong: a NULL pointer, say. */
};

typedef struct spvs_words {
  const uint32_t* data;
  size_t count;
} spvs_words;

/* The running library's SPVS_OUTPUT_VERSION. */
SPVS_API uint32_t spvs_output_version(void);

typedef struct spvs_context spvs_context;

/* Pass SPVS_C_API_VERSION. Returns NULL if the library does not serve that version. */
SPVS_API spvs_context* spvs_context_create(uint32_t api_version);
/* `context` may be NULL. */
SPVS_API void spvs_context_destroy(spvs_context* context);
/* The last call's error, or "" if it succeeded. */
SPVS_API const char* spvs_context_error(const spvs_context* context);

/* NOLINTEND(readability-identifier-naming) */
#ifdef __cplusplus
}
#endif
