/* Version numbers. Valid C and C++. */
#pragma once

/* Changes whenever the same input and options may give other output bytes. Put it in a shader cache's key;
 * with a shared library, use spvs_output_version(), which speaks for the code that is running. */
#define SPVS_OUTPUT_VERSION 3

/* Changes whenever a declaration of the C API changes in a way that a compiled host would notice. */
#define SPVS_C_API_VERSION 3
