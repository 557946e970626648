/* generate: boards from a seed, each with its status and optimum. */
#include "api/endpoint.h"
#include "api/recipe.h"
#include "api/request_limits.h"
#include "api/result_json.h"

typedef struct {
    api_task task;
    fewest_recipe recipe; /* it records the progress, so a repeated run continues */
    fewest_board board;
} generate_task;

static bool prepare_request(api_request *request, const fewest_budget *budget)
{
    if (!check_recipe_fields(&request->fields, &request->error) || !prepare_seed(request))
        return false;
    const size_t count = (size_t)get_field_value(&request->fields, FIELD_COUNT);
    for (size_t i = 0; i < count; i++) {
        generate_task *generate = append_task(request, budget);
        if (!generate)
            return false;
        generate->recipe = make_recipe(&request->fields, i);
    }
    return true;
}

static fewest_stop run_task(api_request *request, size_t index, fewest_solver *solver,
                            const fewest_budget *budget)
{
    generate_task *generate = get_task(request, index);
    api_task *task = &generate->task;
    task->outcome = fewest_generate(solver, &generate->recipe, budget, &generate->board);
    task->has_result = !task->outcome.reason;
    return task->outcome.reason;
}

static bool write_reply_part(const api_request *request, size_t index, string_buffer *out)
{
    const generate_task *generate = get_task(request, index);
    if (index == 0) {
        append_string(out, "{\"seed\":");
        append_integer(out, generate->recipe.seed);
        append_string(out, ",\"boards\":[");
    }
    append_string(out, "{");
    write_generated_board(out, generate->board, generate->task.outcome);
    write_stats(out, get_requested_stats(request, &generate->task));
    const bool has_more = index + 1 < request->task_count;
    append_string(out, has_more ? "}," : "}]}\n");
    return has_more;
}

static const char *get_timeout_advice(const api_request *request)
{
    return has_step_range(&request->fields)
               ? "increase timeout_ms, reduce count or widen the range of steps"
               : "increase timeout_ms or reduce count";
}

const api_endpoint generate_endpoint = {
    .route = {"generate", SMALL_BODY_LIMIT, .allows_get = true},
    .fields = BIT(FIELD_COUNT) | BIT(FIELD_SEED) | BIT(FIELD_START) | BIT(FIELD_STEPS) |
              BIT(FIELD_MIN_OPTIMUM) | BIT(FIELD_MAX_OPTIMUM) | BIT(FIELD_STATUS) | SEARCH_FIELDS,
    .scopes = BIT(FEWEST_SIZE_SCOPE) | BIT(FEWEST_RULES_SCOPE),
    .get_timeout_advice = get_timeout_advice,
    .task_size = sizeof(generate_task),
    .prepare_request = prepare_request,
    .run_task = run_task,
    .write_reply_part = write_reply_part,
};
