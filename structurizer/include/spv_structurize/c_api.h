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

/* ---- Words to words: see structurize.h and check.h ---- */

typedef struct spvs_statistics {
  uint32_t functions;
  uint32_t changed_functions;
  uint32_t blocks;
  uint32_t loops;
  uint32_t irreducible_loops;
  uint32_t added_blocks;
  uint32_t removed_blocks;
  uint32_t selectors;
  uint32_t added_phis;
  uint32_t depth;
  uint32_t reconvergence_choices;
} spvs_statistics;

/* `input` may be an earlier output of this context. `statistics` may be NULL. */
SPVS_API spvs_status spvs_structurize(spvs_context* context, spvs_words input, spvs_words* output,
                                      spvs_statistics* statistics);

enum { SPVS_OPTION_NORMALIZE = 1 };

/* Later versions add members at the end, with 0 as their default. A library refuses a flag or a member that
 * it does not know, unless that is 0. */
typedef struct spvs_options {
  uint32_t size;  /* Set this to sizeof(spvs_options). */
  uint32_t flags; /* SPVS_OPTION_* */
} spvs_options;

/* The same with options. `options` may be NULL, for the defaults. */
SPVS_API spvs_status spvs_structurize_with_options(spvs_context* context, spvs_words input,
                                                   const spvs_options* options, spvs_words* output,
                                                   spvs_statistics* statistics);

/* These two leave the context's earlier output in place, so that it can be passed to them. */
SPVS_API spvs_status spvs_check(spvs_context* context, spvs_words module);
/* Checks `output`, and proves that it does what `input` does. */
SPVS_API spvs_status spvs_verify(spvs_context* context, spvs_words input, spvs_words output);

/* ---- Graph to plan: see plan.h ---- */

#define SPVS_NONE UINT32_MAX

enum { SPVS_BLOCK_IS_SWITCH = 1, SPVS_BLOCK_CONVERGENT = 2 };

typedef struct spvs_graph_block {
  uint32_t first_successor;
  uint32_t successor_count;
  uint32_t merge;           /* SPVS_NONE if the block declares no structure. */
  uint32_t continue_target; /* Likewise. */
  uint32_t cost;
  uint32_t flags; /* SPVS_BLOCK_* */
} spvs_graph_block;

typedef struct spvs_graph {
  const spvs_graph_block* blocks;
  size_t block_count;
  const uint32_t* successors;
  size_t successor_count;
} spvs_graph;

enum { SPVS_NODE_BLOCK = 0, SPVS_NODE_JUMP = 1, SPVS_NODE_TEST = 2, SPVS_NODE_UNREACHABLE = 3 };

typedef struct spvs_plan_node {
  uint32_t kind;           /* SPVS_NODE_* */
  uint32_t needs_selector; /* 0 or 1. */
  uint32_t block;
  uint32_t first_edge;
  uint32_t edge_count;
  uint32_t merge;
  uint32_t continue_target;
  uint32_t loop_entry;
  uint32_t low;
  uint32_t high;
} spvs_plan_node;

typedef struct spvs_plan_edge {
  uint32_t target;
  uint32_t destination;
  uint32_t selector;
  uint32_t restarts;
} spvs_plan_edge;

typedef struct spvs_plan {
  const spvs_plan_node* nodes;
  size_t node_count;
  const spvs_plan_edge* edges;
  size_t edge_count;
  uint32_t loops;
  uint32_t irreducible_loops;
  uint32_t tests;
  uint32_t depth;
  uint32_t reconvergence_choices;
} spvs_plan;

SPVS_API spvs_status spvs_plan_graph(spvs_context* context, const spvs_graph* graph, spvs_plan* plan);

enum {
  SPVS_EDGE_NEXT = 0,
  SPVS_EDGE_TO_MERGE = 1,
  SPVS_EDGE_BREAK_SWITCH = 2,
  SPVS_EDGE_BREAK_LOOP = 3,
  SPVS_EDGE_CONTINUE = 4,
  SPVS_EDGE_BACK_EDGE = 5,
  SPVS_EDGE_FALL_THROUGH = 6
};

typedef struct spvs_edge_role {
  uint32_t kind; /* SPVS_EDGE_* */
  uint32_t successor;
} spvs_edge_role;

/* As spvs_plan_graph, and points `*roles` at one role for each of the plan's edges. */
SPVS_API spvs_status spvs_plan_graph_with_roles(spvs_context* context, const spvs_graph* graph,
                                                spvs_plan* plan, const spvs_edge_role** roles);

/* ---- Graph to statements: see statements.h ---- */

enum {
  SPVS_STATEMENT_BLOCK = 0,
  SPVS_STATEMENT_IF = 1,
  SPVS_STATEMENT_IF_SELECTOR = 2,
  SPVS_STATEMENT_ELSE = 3,
  SPVS_STATEMENT_SWITCH = 4,
  SPVS_STATEMENT_CASE = 5,
  SPVS_STATEMENT_LOOP = 6,
  SPVS_STATEMENT_END = 7,
  SPVS_STATEMENT_BREAK = 8,
  SPVS_STATEMENT_CONTINUE = 9,
  SPVS_STATEMENT_SET_SELECTOR = 10
};

typedef struct spvs_statement {
  uint32_t kind; /* SPVS_STATEMENT_* */
  uint32_t block;
  uint32_t successor;
  uint32_t first_label;
  uint32_t label_count;
  uint32_t selector;
  uint32_t low;
  uint32_t high;
} spvs_statement;

typedef struct spvs_statement_list {
  const spvs_statement* statements;
  size_t statement_count;
  const uint32_t* labels;
  size_t label_count;
  uint32_t uses_selector; /* 0 or 1. */
} spvs_statement_list;

SPVS_API spvs_status spvs_plan_statements(spvs_context* context, const spvs_graph* graph,
                                          spvs_statement_list* list);

/* NOLINTEND(readability-identifier-naming) */
#ifdef __cplusplus
}
#endif
