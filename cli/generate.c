/* fewest generate: writes a judge's file of new boards, or a JSON line for each. */
#include "api/recipe.h"
#include "api/result_json.h"
#include "cli/commands.h"
#include "cli/pipeline.h"
#include "server/print_error.h"

#include <errno.h>
#include <inttypes.h>

constexpr size_t MAX_GENERATE_CHUNK_SIZE = 256;

typedef struct {
    fewest_recipe recipe; /* it records the progress, so a repeated run continues */
    fewest_board board;
    fewest_outcome outcome;
    search_stats stats;
} generate_result;

typedef struct {
    bool needs_stats;
    generate_result items[MAX_GENERATE_CHUNK_SIZE];
} chunk_results;

static fewest_stop generate_board(struct job *job, size_t index, fewest_solver *solver,
                                  const fewest_budget *budget)
{
    chunk_results *results = job->context;
    generate_result *result = &results->items[index];
    /* The output ends at the first board that failed, so the later ones are not needed. */
    if (index > 0 && result[-1].outcome.reason)
        return FEWEST_NOT_STOPPED;
    stats_meter meter;
    if (results->needs_stats)
        budget = start_stats_meter(&meter, solver, budget);
    result->outcome = fewest_generate(solver, &result->recipe, budget, &result->board);
    if (results->needs_stats)
        stop_stats_meter(&meter, &result->stats);
    return result->outcome.reason;
}

static void write_result(chunk *boards, const generate_result *result, bool needs_stats)
{
    string_buffer *out = &boards->output;
    if (boards->arguments->prints_json) {
        append_string(out, "{");
        write_generated_board(out, result->board, result->outcome);
        write_stats(out, needs_stats ? &result->stats : nullptr);
        append_string(out, "}\n");
        return;
    }
    char rows[FEWEST_TEXT_SIZE];
    if ((int64_t)result->recipe.index > get_field_value(&boards->arguments->fields, FIELD_START))
        append_string(out, "\n");
    append_bytes(out, rows, fewest_format(&result->board, '\n', rows));
    append_string(out, "\n");
}

static void write_failure(chunk *boards, const generate_result *result)
{
    append_format(&boards->error, "the board at index %" PRIu64 " was not found",
                  result->recipe.index);
    if (result->outcome.reason == FEWEST_MEMORY)
        append_string(&boards->error, " within the memory budget; increase --memory-mib");
    else
        append_format(&boards->error, " in %" PRId64 " ms; increase --timeout-ms%s",
                      boards->arguments->timeout_ms,
                      has_step_range(&boards->arguments->fields) ? " or widen the range of steps"
                                                                 : "");
}

static void generate_chunk(chunk *boards)
{
    const options *arguments = boards->arguments;
    const fewest_recipe recipe = make_recipe(&arguments->fields, 0);
    chunk_results results;
    results.needs_stats = get_field_value(&arguments->fields, FIELD_STATS);
    for (size_t i = 0; i < boards->count; i++) {
        generate_result *result = &results.items[i];
        *result = (generate_result){recipe, .outcome = {FEWEST_UNDECIDED}};
        result->recipe.index = (uint64_t)boards->items[i].index;
        if (arguments->is_shuffled)
            fewest_shuffle(&result->recipe, &result->board);
        else
            result->outcome.reason = FEWEST_CANCELLED;
    }
    if (!arguments->is_shuffled)
        run_chunk_tasks(boards, boards->count, arguments->timeout_ms, generate_board, &results);
    for (size_t i = 0; i < boards->count; i++) {
        if (results.items[i].outcome.reason) {
            write_failure(boards, &results.items[i]);
            return;
        }
        write_result(boards, &results.items[i], results.needs_stats);
    }
}

bool run_generate_command(const options *arguments)
{
    options seeded = *arguments;
    if (!ensure_seed(&seeded.fields))
        return print_error("cannot choose a seed: %s", strerror(errno));
    if (!has_field_value(&arguments->fields, FIELD_SEED))
        fprintf(stderr, "fewest: --seed %" PRId64 " gives these boards again\n",
                get_field_value(&seeded.fields, FIELD_SEED));
    if (!arguments->prints_json)
        printf("%" PRId64 "\n", get_field_value(&arguments->fields, FIELD_COUNT));
    const pipeline_stages stages = {.is_series = true,
                                    .max_chunk_size = MAX_GENERATE_CHUNK_SIZE,
                                    .process_chunk = generate_chunk};
    return run_pipeline(&seeded, &stages, &(outcome_summary){});
}
