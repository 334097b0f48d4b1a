/* structurize-words-c < IN.spv > OUT.spv: words to words through the C API, for modules of up to 4 MiB. */
#include <spv_structurize/c_api.h>
#include <stdio.h>

static uint32_t buffer[1 << 20];

int main(void) {
  const spvs_words input = {buffer, fread(buffer, sizeof *buffer, sizeof buffer / sizeof *buffer, stdin)};
  spvs_context* const context = feof(stdin) ? spvs_context_create(SPVS_C_API_VERSION) : NULL;
  if (!context) {
    fputs("the input is too large, or the library is of another version\n", stderr);
    return 1;
  }

  spvs_words output;
  int done = spvs_structurize(context, input, &output, NULL) == SPVS_OK;
  if (done) {
    done = fwrite(output.data, sizeof *output.data, output.count, stdout) == output.count && !fflush(stdout);
  } else {
    fprintf(stderr, "%s\n", spvs_context_error(context));
  }
  spvs_context_destroy(context); /* This frees `output`. */
  return done ? 0 : 1;
}
