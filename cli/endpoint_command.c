/* fewest hint, verify, review, plan and redeal: one call of the API's endpoint for each board. */
#include "api/call.h"
#include "cli/commands.h"
#include "cli/input_file.h"
#include "cli/pipeline.h"
#include "server/print_error.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

constexpr size_t MAX_CALL_CHUNK_SIZE = 32;

typedef struct {
    api_call call;
    fewest_stop stop;
} board_call;

static fewest_stop run_call_task(struct job *job, size_t index, fewest_solver *solver,
                                 const fewest_budget *budget)
{
    board_call *current = job->context;
    current->stop = api_run_task(&current->call, index, solver, budget);
    return current->stop;
}

/* Returns false if the text of --moves is at fault. Without it, a plain board gets no moves. */
static bool read_played_moves(const chunk *boards, const board_item *item, api_call *call)
{
    const options *arguments = boards->arguments;
    const uint32_t fields =
        api_get_accepted_fields(arguments->fields.puzzle, arguments->endpoint_index);
    if (!(fields & BIT(FIELD_PLAYED_MOVES)) || (item->request && !boards->context))
        return true;
    /* A copy, because parsing may modify it. */
    char text[SMALL_BODY_LIMIT + 1];
    snprintf(text, sizeof text, "%s", boards->context ? (const char *)boards->context : "[]");
    return api_read_json_field(call, "moves", text);
}

static void write_problem_line(chunk *boards, const board_item *item, const problem *error,
                               bool has_valid_moves)
{
    string_buffer *out = &boards->error;
    if (!has_valid_moves)
        append_string(out, "--moves");
    else if (item->request)
        append_string(out, get_input_name(boards->arguments, item->input_index));
    else
        append_format(out, "board %" PRId64, item->index + 1);
    if (error->pointer[0] && (item->request || !has_valid_moves))
        append_format(out, ": %s", error->pointer);
    append_format(out, ": %s", error->cause.message);
}

static void write_reply(chunk *boards, board_call *current)
{
    while (api_write_reply_chunk(&current->call, &boards->output) && !boards->output.has_failed)
        continue;
    uint64_t counts[FEWEST_STATUS_COUNT] = {};
    api_count_results(&current->call, counts);
    for (int status = 0; status < FEWEST_STATUS_COUNT; status++)
        if (counts[status] > 0)
            count_outcome(boards->summary,
                          (fewest_outcome){(fewest_status)status, .reason = current->stop});
}

static void call_endpoint(chunk *boards, const board_item *item)
{
    const options *arguments = boards->arguments;
    board_call current = {};
    api_call *call = &current.call;
    api_begin_call(call, (api_config){boards->output.engine, NO_TIMEOUT}, arguments->fields.puzzle,
                   arguments->endpoint_index);
    api_set_fields(call, &arguments->fields, item->request ? nullptr : &item->board);
    const bool has_valid_moves = read_played_moves(boards, item, call);
    api_read_body(call, item->request, item->request ? strlen(item->request) : 0, nullptr);
    run_chunk_tasks(boards, api_get_task_count(call),
                    api_has_timeout(call) ? api_get_timeout_ms(call) : arguments->timeout_ms,
                    run_call_task, &current);
    if (api_finish_call(call).status == HTTP_OK)
        write_reply(boards, &current);
    else
        write_problem_line(boards, item, api_get_problem(call), has_valid_moves);
    api_end_call(call);
}

static void process_chunk(chunk *boards)
{
    for (const board_item *item = boards->items; item < boards->items + boards->count; item++) {
        if (boards->error.length == 0)
            call_endpoint(boards, item);
        free(item->request);
    }
}

/* Copies the value of --moves, or the file that it names after an @, to `text`. */
static bool load_moves(const char *value, char text[SMALL_BODY_LIMIT + 1])
{
    size_t length = strlen(value);
    if (*value != '@') {
        snprintf(text, SMALL_BODY_LIMIT + 1, "%s", value);
    } else {
        FILE *file = fopen(value + 1, "re");
        if (!file)
            return print_error("%s: %s", value + 1, strerror(errno));
        length = fread(text, 1, SMALL_BODY_LIMIT + 1, file);
        const int error = ferror(file) ? errno : 0;
        fclose(file);
        if (error)
            return print_error("%s: %s", value + 1, strerror(error));
    }
    if (length > SMALL_BODY_LIMIT)
        return print_error("--moves is limited to 64 KiB");
    text[length] = '\0';
    return true;
}

bool run_endpoint_command(const options *arguments)
{
    char moves[SMALL_BODY_LIMIT + 1];
    if (arguments->played_moves && !load_moves(arguments->played_moves, moves))
        return false;
    const pipeline_stages stages = {.accepts_requests = true,
                                    .max_chunk_size = MAX_CALL_CHUNK_SIZE,
                                    .process_chunk = process_chunk,
                                    .context = arguments->played_moves ? moves : nullptr};
    outcome_summary summary = {};
    return run_pipeline(arguments, &stages, &summary) &&
           (arguments->allows_undecided || check_all_decided(&summary));
}
