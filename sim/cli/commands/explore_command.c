#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "sim/cli/output.h"
#include "sim/explore/crew.h"
#include "sim/explore/replay_file.h"

enum { RUNS, SEED, JOBS, SHARD, FIRST, SAVE, REPORT };

constexpr int MOST_JOBS = 1024;
constexpr int MOST_SHARDS = 1'000'000;
constexpr uint64_t MOST_RUNS = 1'000'000'000'000'000;

typedef struct {
    const wk_arguments *arguments;
    uint64_t runs, jobs, shard, shard_count;
    wk_explorer *explorer;
    wk_search search;
    wk_search_result result;
    gint64 microseconds;
    wk_output text, save, report;
} session;

static bool read_between(const wk_arguments *arguments, int option, uint64_t most,
                         uint64_t *number) {
    if (!wk_option_read_number(arguments, option, number)) return false;
    if (!arguments->values[option] || (*number >= 1 && *number <= most)) return true;
    wk_complain("--%s: \"%s\" is not from 1 to %" G_GUINT64_FORMAT,
                arguments->command->options[option].name, arguments->values[option], most);
    return false;
}

static bool read_shard(session *self, const char *text) {
    g_auto(GStrv) parts = g_strsplit(text ? text : "1/1", "/", 2);
    if (g_strv_length(parts) == 2 &&
        g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &self->shard_count, nullptr) &&
        g_ascii_string_to_unsigned(parts[0], 10, 1, self->shard_count, &self->shard, nullptr)) {
        return true;
    }
    wk_complain("--shard: \"%s\" is not I/N with I from 1 to N, such as 2/4", text);
    return false;
}

// The files are opened at the end, so that a search that finds nothing leaves an old replay alone.
// A wrong folder should not have to wait until then.
static bool can_be_written(const char *path) {
    if (!path || strcmp(path, "-") == 0) return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (access(path, W_OK) == 0 || (errno == ENOENT && access(folder, W_OK) == 0)) return true;
    wk_complain("cannot write %s: %s", path, g_strerror(errno));
    return false;
}

static void show_progress(uint64_t done, uint64_t count, uint64_t failures) {
    static const char full[] = "##############################";
    const int width = (int)strlen(full);
    (void)fprintf(stderr,
                  "\r[%-*.*s] %" G_GUINT64_FORMAT " of %" G_GUINT64_FORMAT
                  " runs, %" G_GUINT64_FORMAT " failed\033[K",
                  width, (int)(done * (uint64_t)width / count), full, done, count, failures);
}

static bool search(session *self, const wk_search *wanted, wk_search_result *result) {
    const bool has_run = wk_search_run(self->explorer, wanted, result);
    if (!has_run) wk_complain("cannot start the jobs: %s; try fewer --jobs", g_strerror(errno));
    if (wanted->show_progress) (void)fputs("\r\033[K", stderr);
    return has_run;
}

static bool has_stopped_early(const session *self) {
    return self->search.stops_at_failure && self->result.failures && !self->result.was_interrupted;
}

// Other jobs may have got past the failure, and what they saw there is not to count.
static bool recount_extremes(session *self) {
    wk_search again = self->search;
    wk_search_result exact;
    again.count = self->result.runs;
    if (!search(self, &again, &exact)) return false;
    g_free(self->result.extremes);
    self->result.extremes = exact.extremes;
    return true;
}

static wk_worst worst_of(const session *self) {
    return (wk_worst){self->explorer->scenario, self->search.figures, self->result.extremes,
                      self->search.first_seed};
}

static void put_seconds(GString *out, gint64 microseconds, int places) {
    g_string_append_printf(out, "%.*f", places, (double)microseconds / G_USEC_PER_SEC);
}

static void put_report(const session *self, GString *out) {
    const wk_search_result *result = &self->result;
    g_string_append_printf(out,
                           "{\n  \"runs\": %" G_GUINT64_FORMAT
                           ",\n  \"failures\": %" G_GUINT64_FORMAT ",\n  \"seconds\": ",
                           result->runs, result->failures);
    put_seconds(out, self->microseconds, 6);
    if (result->failures) {
        g_string_append_printf(out, ",\n  \"first_failure_seed\": %" G_GUINT64_FORMAT,
                               self->search.first_seed + result->first_failure);
    }
    g_autoptr(GString) figures = g_string_new(result->runs ? "" : "{}\n");
    const wk_worst worst = worst_of(self);
    if (result->runs) wk_worst_append_json(&worst, figures);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(figures->str), "\n", -1);
    g_autofree char *indented = g_strjoinv("\n  ", lines);
    g_string_append_printf(out, ",\n  \"worst\": %s\n}\n", indented);
}

static void put_word(GString *out, const char *word) {
    const bool is_plain = g_regex_match_simple("^[\\w./=+-]+$", word, G_REGEX_RAW, 0);
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    g_autofree char *valid = g_utf8_make_valid(quoted, -1);
    wk_put(out, " ");
    wk_put_text(out, valid);
}

static void put_replay_command(const session *self, const char *which, GString *out) {
    const wk_arguments *arguments = self->arguments;
    wk_put(out, "  waken run");
    if (arguments->files->len) put_word(out, arguments->files->pdata[0]);
    for (guint i = 0; i < arguments->sources->len; i++) put_word(out, arguments->sources->pdata[i]);
    wk_put(out, " --replay");
    put_word(out, which);
    wk_put(out, "\n");
}

static void put_seed_command(const session *self, uint64_t run, GString *out) {
    g_autofree char *which =
        g_strdup_printf("seed=%" G_GUINT64_FORMAT, self->search.first_seed + run);
    put_replay_command(self, which, out);
}

static void put_overview(const session *self, GString *out) {
    const wk_scenario *scenario = self->explorer->scenario;
    for (uint32_t i = 0; i < scenario->expectation_count; i++) {
        if (!wk_expectation_names_exact_time(&scenario->expectations[i])) continue;
        g_string_append_printf(out, "skipped expect[%u] ", i);
        wk_put_text(out, scenario->expectations[i].source);
        wk_put(out, ", since it names an exact time\n");
    }
    if (has_stopped_early(self)) return;
    g_autoptr(GString) lines = g_string_new(nullptr);
    const wk_worst worst = worst_of(self);
    wk_worst_append_lines(&worst, lines);
    if (lines->len)
        g_string_append_printf(out, "The worst seen (to see one, run it with --replay seed=N):\n%s",
                               lines->str);
}

static void put_failure(session *self, wk_style style, GString *out) {
    if (out->len) wk_put(out, "\n");
    g_string_append_printf(out,
                           "Seed %" G_GUINT64_FORMAT
                           " fails. This is the simplest run found that fails like it.\n",
                           self->search.first_seed + self->result.first_failure);
    wk_explorer_append_failure(self->explorer, style, out);
    if (self->save.pending) {
        const wk_sources sources = {self->explorer->scenario, self->explorer->firmware};
        wk_replay_file_append(&self->explorer->navigator.taken, &sources, self->save.pending);
        wk_put(out, "\nTo see it, with `run` or `lab`:\n");
        put_replay_command(self, self->save.path, out);
    } else {
        wk_put(out,
               "\nTo keep it, add --save FILE. To see it as it was found, with `run` or `lab`:\n");
        put_seed_command(self, self->result.first_failure, out);
    }
}

static bool has_failed(const session *self) {
    return self->result.failures || self->result.fatal_run != WK_NO_RUN;
}

static void put_verdict(const session *self, wk_style style, GString *out) {
    if (out->len) wk_put(out, "\n");
    wk_put_ink(out, style, has_failed(self) ? WK_INK_RED : WK_INK_GREEN);
    if (self->result.failures) {
        wk_put_count(out, self->result.failures, "failure");
    } else {
        wk_put(out, has_failed(self) ? "A job was lost" : "No failure");
    }
    wk_put_ink(out, style, WK_INK_OFF);
    wk_put(out, " in ");
    wk_put_count(out, self->result.runs, "run");
    wk_put(out, ", which took ");
    put_seconds(out, self->microseconds, 2);
    wk_put(out, self->result.was_interrupted ? " s and were interrupted.\n" : " s.\n");
}

// Gives false if the run does not fail a second time.
static bool shrink_first_failure(session *self) {
    const uint64_t seed = self->search.first_seed + self->result.first_failure;
    return !wk_judge_ok(wk_explorer_record(self->explorer, seed)) &&
           !wk_judge_ok(wk_explorer_shrink(self->explorer));
}

static wk_exit_status conclude(session *self) {
    const wk_search_result *result = &self->result;
    const bool is_fatal = result->fatal_run < result->first_failure;
    const bool has_route = result->failures && !is_fatal && shrink_first_failure(self);
    self->save.path = has_route ? self->arguments->values[SAVE] : nullptr;
    self->report.path = self->arguments->values[REPORT];
    if (!wk_outputs_open((wk_output *[]){&self->save, &self->report}, 2, self->arguments))
        return WK_EXIT_BAD_INPUT;
    const bool is_taken = self->save.is_borrowed || self->report.is_borrowed;
    wk_output_borrow(&self->text, is_taken ? STDERR_FILENO : STDOUT_FILENO);
    GString *const out = self->text.pending;
    const wk_style style = wk_output_style(&self->text);

    put_overview(self, out);
    if (has_route) {
        put_failure(self, style, out);
    } else if (has_failed(self)) {
        wk_put(out, is_fatal ? "A job died in this run. It was killed, or firmware wrote where it "
                               "should not; try CFLAGS=-fsanitize=address with:\n"
                             : "This run failed once and then passed, so the firmware depends on "
                               "something outside it, such as a file or the host's clock:\n");
        put_seed_command(self, MIN(result->fatal_run, result->first_failure), out);
    }
    put_verdict(self, style, out);
    if (self->report.pending) put_report(self, self->report.pending);
    bool is_written = wk_output_close(&self->save);
    is_written &= wk_output_close(&self->report);
    is_written &= wk_output_close(&self->text);
    if (!is_written) return WK_EXIT_BAD_INPUT;
    return has_failed(self) ? WK_EXIT_FAILED : WK_EXIT_OK;
}

static wk_exit_status explore_loaded(session *self) {
    const char *const *values = self->arguments->values;
    const wk_scenario *scenario = self->explorer->scenario;
    g_autoptr(GArray) figures = wk_worst_list_figures(scenario, values[REPORT] != nullptr);
    if (!values[RUNS]) self->runs = wk_explorer_default_runs(self->explorer);
    if (!values[SEED]) self->search.first_seed = scenario->seed;
    self->search.first_run = self->shard - 1;
    self->search.stride = self->shard_count;
    self->search.count = (self->runs + self->shard_count - self->shard) / self->shard_count;
    self->search.jobs = (uint32_t)CLAMP(self->search.count, 1, self->jobs);
    self->search.stops_at_failure = !values[RUNS] || values[FIRST];
    self->search.figures = figures;
    self->search.show_progress = isatty(STDERR_FILENO) ? show_progress : nullptr;

    const gint64 began = g_get_monotonic_time();
    if (!search(self, &self->search, &self->result)) return WK_EXIT_BAD_INPUT;
    self->microseconds = g_get_monotonic_time() - began;
    const bool needs_recount = values[REPORT] && has_stopped_early(self) && self->search.jobs > 1;
    const wk_exit_status status =
        !needs_recount || recount_extremes(self) ? conclude(self) : WK_EXIT_BAD_INPUT;
    g_free(self->result.extremes);
    return status;
}

static wk_exit_status explore(const wk_arguments *arguments) {
    session self = {.arguments = arguments, .jobs = g_get_num_processors()};
    wk_firmware *firmware = nullptr;
    if (!read_between(arguments, RUNS, MOST_RUNS, &self.runs) ||
        !read_between(arguments, JOBS, MOST_JOBS, &self.jobs) ||
        !wk_option_read_number(arguments, SEED, &self.search.first_seed) ||
        !read_shard(&self, arguments->values[SHARD]) || !can_be_written(arguments->values[SAVE]) ||
        !can_be_written(arguments->values[REPORT]) ||
        !wk_compile_or_complain(arguments, WK_FIRMWARE_VIRTUAL, &firmware)) {
        return WK_EXIT_BAD_INPUT;
    }
    wk_exit_status status = WK_EXIT_BAD_INPUT;
    wk_scenario *scenario = wk_load_or_complain(firmware, wk_scenario_argument(arguments));
    if (scenario) {
        self.explorer = wk_explorer_new(scenario, firmware);
        status = explore_loaded(&self);
        wk_explorer_free(self.explorer);
        wk_scenario_free(scenario);
    }
    wk_firmware_free(firmware);
    return status;
}

const wk_command wk_explore_command = {
    .name = "explore",
    .summary = "Run a scenario in many ways, and shrink the first run that fails",
    .details =
        "Repeats the run with other numbers from its ranges, ties broken other ways, and C\n"
        "preempted at its shared accesses. Expectations that name an exact time are skipped.\n"
        "Without --runs, it makes up to 100,000 and stops at the first failure. Exit status:\n"
        "0 if no run failed; 1 if one did; 2 for bad input or usage.",
    .takes_firmware = true,
    .example = "waken explore app.json app.c --save bug.json",
    .options =
        {
            [RUNS] = {"runs", "N", "Make this many runs, and count all that fail"},
            [SEED] = {"seed", "N", "Give the first run this seed, the next N+1, and so on"},
            [JOBS] = {"jobs", "N", "Use this many processes, and not one for each host core"},
            [SHARD] = {"shard", "I/N", "Make only every Nth run, starting with the Ith"},
            [FIRST] = {"first", nullptr, "Stop at the first failure, even with --runs"},
            [SAVE] = {"save", "FILE", "Write the first failure, shrunk, for --replay"},
            [REPORT] = {"report", "OUT.json", "Write the counts, and each figure's extremes"},
        },
    .run = explore,
};
