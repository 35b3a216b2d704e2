#include "sim/cli/output.h"
#include "sim/export/schema/schema.h"

static wk_exit_status schema(const wk_arguments *) {
    g_autoptr(GString) text = g_string_new(nullptr);
    wk_schema_append(text);
    return wk_print(text->str);
}

const wk_command wk_schema_command = {
    .name = "schema",
    .summary = "Print the JSON Schema of scenario files, for editors",
    .details = "Prints a JSON Schema. Name it under \"$schema\" in a scenario, and an editor\n"
               "completes and explains the file's keys.",
    .example = "waken schema > scenario.schema.json",
    .takes_no_file = true,
    .run = schema,
};
